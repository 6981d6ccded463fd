"""Tests of whether the drifters have a diffusivity, and whether the record can show it."""

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats, or_zero
from coarsefit.core.verdict import Finding
from coarsefit.fields.ocean.spectrum import Runs
from coarsefit.fields.ocean.tensor import MOST_REACH, Band

VAGUEST = 0.2  # the relative error beyond which the tensor's error is too skewed for a symmetric interval
POWER_LAW = 6.0  # of deviance
FALL = 1.5  # standard errors of the tensor. Two estimates from one record differ by chance by less than one


def same_flow(runs: Runs, tensor: Floats) -> float:
    """The p-value that eddies of this diffusivity explain how the tracks' mean velocities differ."""
    durations = np.bincount(runs.tracks, runs.durations)
    sums = np.array([np.bincount(runs.tracks, row) for row in runs.displacements])[:, durations > 0]
    durations = durations[durations > 0]
    squares = (sums - runs.flow[:, None] * durations) ** 2 / (2 * durations * np.abs(tensor[[0, 2], None]))
    worth = runs.sharing.flow**-2
    return float(chdtrc(worth * (2 * len(durations) - 2), worth * squares.sum())) if len(durations) > 1 else 1.0


def levels_off(bands: list[Band], chosen: int) -> Finding:
    """Errors grow as the band narrows, so every ladder ends uncontradicted, even that of a power law."""
    exponent, margin = bands[0 if chosen < 6 else chosen - 6].power_law()
    return Finding(
        name="plateau",
        statistic=margin,
        measures="The deviance by which a power law fits the slow part of the velocity spectrum better than "
        f"any curve that levels off; at most {POWER_LAW:g}.",
        failed=margin > POWER_LAW,
        code="no_plateau",
        seen=f"The diffusivity keeps {'rising' if exponent < 0 else 'falling'} with the lag, like "
        f"lag^{-exponent:.2f}, for as long as it can be measured.",
        remedy="The mean flow may vary along the tracks, or a coast may confine them. Look at `dispersion.by_lag`, "
        "and take the flow out with `cells`.",
    )


def long_enough(bands: list[Band], chosen: int) -> Finding:
    band = bands[chosen]
    lowest = band.spectrum.frequencies[band.count // 50]
    reach = band.lorentzian[0] * lowest / band.edge
    return Finding(
        name="track length",
        statistic=reach,
        measures=f"The lowest frequency that the tracks hold, times the eddies' time scale; at most {MOST_REACH}.",
        failed=bool(reach > MOST_REACH or len(bands) == 1),
        code="short_tracks",
        seen="The tracks end before they show that the diffusivity has levelled off.",
        remedy="Use longer tracks: they should last fifteen Lagrangian time scales, and a few weeks.",
    )


def rise_ends(rise: float, least: float, is_measured: bool, is_mapped: bool) -> Finding:
    """For the displacements that start in a region."""
    return Finding(
        name="plateau",
        statistic=rise,
        measures=f"The lesser over the greater diffusivity, at a quarter and at half of the lag; at least {least}.",
        failed=rise < least or not is_measured,
        code="no_plateau",
        seen="The diffusivity changes with the lag for as long as it can be measured.",
        remedy="Look at `dispersion.by_lag`. The tracks may be too short, or a coast may confine them."
        + " If the mean flow varies, take it out with `cells`." * (not is_mapped),
    )


def flow_is_out(tensor: Floats, errors: Floats, mapped: Floats, cells: float) -> Finding:
    """`mapped` is the tensor that is left when a flow that varies from place to place is taken out."""
    scores = or_zero((tensor - mapped) / errors)[::2]
    worst = 2 * int(scores.argmax())
    return Finding(
        name="even flow",
        statistic=float(scores.max()),
        measures=f"The errors by which K_xx or K_yy falls under a mean flow that varies in space; at most {FALL:g}.",
        failed=bool(scores.max() > FALL),
        code="varying_flow",
        seen="The mean flow changes along the tracks, and that counts as diffusion: without it the diffusivity is "
        f"about {mapped[worst]:.2g}, not {tensor[worst]:.2g}.",
        remedy="Give `cells`, which takes that flow out.",
        attempt={"cells": cells},
    )


def lag_suffices(needed: float, is_short: bool) -> Finding:
    return Finding(
        name="given lag",
        statistic=needed,
        measures="The lag from which the diffusivity is level; at most the one given.",
        failed=is_short,
        code="short_lag",
        seen=f"The diffusivity still changes beyond the given lag, up to about {needed:.3g}.",
        remedy="Leave `lag` out.",
    )


def precise_enough(tensor: Floats, influence: Floats, least: float) -> Finding:
    """The error is taken as no less than Gaussian eddies would give, since one from scatter may be low by chance."""
    xx, xy, yy = tensor
    positive = xx > 0 and xx * yy > xy**2
    error = float(np.max(np.linalg.norm(influence, axis=0)[[0, 2]] / tensor[[0, 2]])) if positive else 99.0
    error = min(max(error, least), 99.0)
    return Finding(
        name="diffusion",
        statistic=error,
        measures=f"The larger relative error of K_xx and K_yy; at most {VAGUEST}.",
        failed=error > VAGUEST,
        code="short_record" if positive else "no_diffusion",
        seen=f"The record pins the diffusivity down only to {error:.0%}, and it may lie above the interval."
        if positive
        else "In some direction the diffusivity cannot be told from zero.",
        remedy="Use more drifters, or longer tracks.",
        fatal=error > 1,
    )
