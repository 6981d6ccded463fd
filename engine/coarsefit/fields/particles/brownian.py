"""`brownian`: free diffusion, with the tests of whether the tracks are alike and their motion is normal."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from coarsefit.analyses.section import Section, Solution
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.part_kinds import PartKind
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import SIGNIFICANCE
from coarsefit.data.series import Series
from coarsefit.diagnostics.jumps import jumps
from coarsefit.diagnostics.plateau import plateau
from coarsefit.diagnostics.residuals import stationarity
from coarsefit.estimators.batches import normal_score
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import fit_formulas
from coarsefit.fields.particles.answer import ParticleAnswer
from coarsefit.fields.particles.cage import in_a_cage
from coarsefit.fields.particles.displacement import displacement
from coarsefit.fields.particles.frames import BLOCKS_EACH, Frames, common_length
from coarsefit.fields.particles.mixture import FEWEST_TRACKS, Populations, may_differ, one_diffusivity
from coarsefit.fields.particles.own_estimates import own_estimates
from coarsefit.fields.particles.switching.screen import steadiness
from coarsefit.formulas.expression import ZERO
from coarsefit.models.presets import FORMULAS

Solver = Callable[[Series, Options, Control], Solution]

# What the steps of a few fast molecules look like.
LOOKALIKES: frozenset[PartKind] = frozenset(["jumps", "changing-volatility"])
OF_MIXTURES = "The tracks differ, and long lags would see only those that last, so D is the mixture's mean over steps."


def by_scan(series: Series, options: Options, control: Control) -> Fit:
    if series.has_mixed_units:
        cause = "States in different units cannot share one D."
        raise Refusal("mixed_units", cause, "Convert them with `scale`.", "scale")
    return fit_formulas(series, FORMULAS["brownian"](series.domain), options, control)


def solve(series: Series, options: Options, control: Control) -> Solution:
    fit = by_scan(series, options, control)
    if (options.populations or 1) > 1 and series.tracks < FEWEST_TRACKS:
        cause = f"Populations need {FEWEST_TRACKS} tracks, and the data has {series.tracks}."
        raise Refusal("too_few_points", cause, "Leave out `populations`, or give `model=switching`.", "populations")
    is_open = options.lag is None and options.method == "auto"
    found, section = _populations(fit)
    if found:
        fit = found.frames.answered(fit, found.mean, found.noise, OF_MIXTURES) if is_open else fit
        section |= displacement(fit, scanned=found.frames.even_scan) | Section(
            findings=[steadiness(found.frames.series)]
        )
        return Solution(
            fit, section | found.frames.isotropy() | Section(waived=[plateau] * is_open), explains=LOOKALIKES
        )
    curve = displacement(fit)
    if is_open and not any(each and each.failed for each in curve.findings) and (caged := in_a_cage(fit)):
        return replace(caged, section=section | curve | caged.section)
    steady = None if fit.noise.kind == "correlated" else steadiness(series)
    explained = LOOKALIKES if steady and steady.failed else frozenset()
    return Solution(fit, section | curve | Section(findings=[steady]), explains=explained)


def unless_defocused(choose: Solver, series: Series, options: Options, control: Control) -> Solution:
    """`choose`'s model, unless it has no force and the tracks are a mixture in which the fast ones end at once."""
    chosen = choose(series, options, control)
    is_brief = series.tracks >= FEWEST_TRACKS and np.ptp(np.diff(series.offsets)) and not series.has_mixed_units
    if not is_brief or _has_clear_force(chosen.fit) or common_length(series) >= 2 * BLOCKS_EACH:
        return chosen
    free = solve(series, options, control)
    return free if "mixture" in free.section.fields else chosen


def _has_clear_force(fit: Fit) -> bool:
    is_clear = np.abs(fit.theta) > normal_score(SIGNIFICANCE) * fit.errors
    return any(
        drift.states and is_clear[own].any() for drift, own in zip(fit.model.drift, fit.model.owned, strict=False)
    )


def _populations(fit: Fit) -> tuple[Populations | None, Section]:
    """None where one will do."""
    options, section, mixture = fit.options, Section(), None
    differ = (options.populations or 1) > 1 or may_differ(fit)
    found = None
    if differ or "tracks" in options.include:
        found = Populations.of(Frames.of(fit), options.populations if differ else 1)
        if "tracks" in options.include:
            section |= Section([ParticleAnswer(tracks=own_estimates(found))])
        if len(found.diffusivities) > 1:
            mixture = found.described()
            section |= Section([ParticleAnswer(mixture=mixture)], waived=[stationarity, jumps])
    tested = [one_diffusivity(mixture)] * (fit.series.tracks >= FEWEST_TRACKS)
    return found if mixture else None, section | Section(findings=tested)


def if_unconfined(fit: Fit) -> Section:
    """Without a restoring force, the tests of `brownian` apply: unlike tracks would pass for a varying variance."""
    if any(drift.states for drift in fit.model.drift) or fit.series.has_mixed_units or fit.model.parameters == ("D",):
        return Section()
    is_brownian = fit.model.is_plain and fit.model.is_free_diffusion and fit.model.drift[0] is ZERO
    free = fit if is_brownian else by_scan(fit.series, (fit.reference or fit).options, fit.control)
    section = _populations(free)[1]
    return replace(section if any(fit.model.owned[: fit.model.states]) else section | displacement(free), waived=())
