"""When `model=auto` tries hidden states, and which: inertia, or a slow state beneath a fast one."""

from dataclasses import replace

import numpy as np
import scipy

from coarsefit.analyses.landscape import landscape
from coarsefit.core.arrays import spread_indices, typical_size
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import fit_formulas, unless_refused
from coarsefit.estimators.likelihood.estimator import NAME as LIKELIHOOD
from coarsefit.estimators.likelihood.search import excerpt
from coarsefit.models.presets import FORMULAS
from coarsefit.selection.proposals import inertial_wells, shared_inertia, sum_of_scales
from coarsefit.selection.survey.components import Survey

APART = 30  # times: a scale so much faster than the main one is its noise, and the simpler equation holds
SHORT_TRACKS = 200  # of a fast scale's reach: over longer ones, free motion is plain diffusion
LEAST_SHARE = 0.25  # of the main scale's spread, that another must have to be worth a state
FEWEST_PASSAGES = 8
GLIMPSE = 2000  # samples
MOST_COORDINATES = 3
DIP = 0.6  # of the lower peak, to which the density falls between two wells


def has_inertia(series: Series, survey: Survey) -> bool:
    turning, main = survey.oscillator, survey.main
    if turning is None or turning.stiffness is None or turning.rate_error > 0.5:
        return False
    if not turning.is_determined:
        lengths = np.diff(series.offsets)
        return main is None and turning.rate * typical_size(lengths) < SHORT_TRACKS
    is_weighty = main is not None and turning.spread > LEAST_SHARE * main.spread and main.time < APART * turning.time
    return is_weighty and turning.stiffness * APART > turning.rate**2


def has_slow_state(series: Series, survey: Survey) -> bool:
    """Two scales that are too near for the faster to pass as noise; or a record too short to look beyond the faster."""
    if survey.oscillator or len(survey.components) < 2:
        return False
    slow, fast, *_ = survey.components
    if slow.is_determined:
        return slow.time < APART * fast.time and fast.spread > LEAST_SHARE * slow.spread and fast.time_error < 0.5
    overtaken = max(2 * fast.spread**2 / slow.variance, fast.time)  # the lag from which the slower makes most moves
    return fast.time_error < 0.5 and overtaken > series.samples / SHORT_TRACKS


def has_two_wells(series: Series) -> bool:
    """Whether the one column's density has two clear peaks."""
    values = series.points[0, spread_indices(series.samples, 1 << 15)]
    counts, edges = np.histogram(values, 60, tuple(np.quantile(values, [0.002, 0.998])))
    density = scipy.ndimage.gaussian_filter1d(counts.astype(np.float64), 3, mode="constant")
    lower = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    depths = np.where(lower > 0.25 * density.max(), density / lower, 1)
    # A few long stays on either side are a change of level, and no evidence of wells.
    sides = np.sign(values - edges[depths.argmin()])[np.abs(values - edges[depths.argmin()]) > values.std() / 2]
    return bool(depths.min() < DIP and np.count_nonzero(np.diff(sides)) >= FEWEST_PASSAGES)


def fits_of_one(series: Series, survey: Survey, options: Options, control: Control) -> list[Fit]:
    """For one column. Two wells of the first order have two scales of their own, and need nothing hidden."""
    if has_two_wells(series):
        if not survey.oscillator:
            return []
        if wells := _fit_wells(series, survey, options, control):
            return [wells]
    surveys = [survey]
    if survey.oscillator and len(survey.components) > 1:
        surveys.append(replace(survey, components=(survey.oscillator,)))
    return list(filter(None, (sum_of_scales(series, each).fit(series, options, control) for each in surveys)))


def fits_of_several(series: Series, surveys: list[Survey], options: Options, control: Control) -> list[Fit]:
    """States that drive each other turn about as well as coordinates with inertia, and need nothing hidden."""
    if series.columns > MOST_COORDINATES or not (fit := shared_inertia(series, surveys).fit(series, options, control)):
        return []
    spec, exact = FORMULAS["linear"](series.domain), options.model_copy(update={"method": LIKELIHOOD})
    return list(filter(None, [fit, unless_refused(lambda: fit_formulas(series, spec, exact, control), control)]))


def _fit_wells(series: Series, survey: Survey, options: Options, control: Control) -> Fit | None:
    """Two wells with inertia. Single steps may show no barrier, as for a cell that pushes itself across. The equation
    is then that of steps as long as the velocity's memory."""
    proposal, glimpse = inertial_wells(series, survey), excerpt(series, GLIMPSE, 2)
    if (fit := proposal.fit(glimpse, options, control)) and _has_barrier(fit):
        return fit if glimpse.samples == series.samples else proposal.fit(series, options, control)
    fit = proposal.fit(series, options.model_copy(update={"lag": 1 / proposal.values["gamma"]}), control)
    return fit if fit and fit.converged and _has_barrier(fit) else None


def _has_barrier(fit: Fit) -> bool:
    found = landscape(fit)
    return found is not None and len(found.wells) > 1
