"""The tensor of whole tracks, from their velocity spectrum."""

from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import SIGNIFICANCE
from coarsefit.estimators.batches import FEWEST_BATCHES
from coarsefit.fields.ocean import checks
from coarsefit.fields.ocean.davis import at_least, gaussian_errors
from coarsefit.fields.ocean.scales import time_scale
from coarsefit.fields.ocean.spectrum import Runs
from coarsefit.fields.ocean.spreading import Spreading, Units, by_lag, positive_quantity
from coarsefit.fields.ocean.tensor import Band, bands_below, batched, batches_of, settled

FEWEST_FREQUENCIES = 10


@dataclass(frozen=True)
class Ladder:
    bands: list[Band]
    chosen: int
    own_means: bool  # each track had its own mean flow removed

    @property
    def band(self) -> Band:
        return self.bands[self.chosen]


def read_spectrum(runs: Runs, highest: float, lag: float | None) -> Ladder:
    def ladder(own_means: bool) -> Ladder:
        spectrum = runs.spectrum(own_means)
        if len(spectrum.frequencies) < FEWEST_FREQUENCIES or not spectrum.amplitudes.any(axis=1).all():
            cause = "The tracks are too short, or too straight, to tell eddies from the mean flow."
            raise Refusal("too_few_points", cause, "Give longer tracks.", "data")
        bands = bands_below(spectrum, highest if lag is None else min(np.pi / lag, highest))
        return Ladder(bands, settled(bands) if lag is None else 0, own_means)

    if runs.series.tracks > 1 and runs.durations.mean() > FEWEST_FREQUENCIES * runs.clock.step:
        own = ladder(own_means=True)
        # The tensor is taken at the top of its range, lest a low estimate make ordinary eddies look like currents.
        generous = own.band.tensor + np.linalg.norm(own.band.influence, axis=0)
        if checks.same_flow(runs, generous) < SIGNIFICANCE:
            return own
    return ladder(own_means=False)


def of_whole_tracks(runs: Runs, ladder: Ladder, noise: float, options: Options, units: Units) -> Spreading:
    bands, band = ladder.bands, ladder.band
    influence = batched(band.influence, batches_of(band.spectrum.tracks[: band.count]))
    scale = time_scale(band, bands[0], noise)
    least = float(runs.sharing.tensor * np.sqrt(2) * np.linalg.norm(band.weights))
    if runs.sharing.tensor > 1:  # the scatter between the tracks rests on fewer than it seems to
        (influence,) = at_least(influence[None], gaussian_errors(band.tensor[None], least))
    needed = ladder.chosen if options.lag is None else settled(bands)
    return Spreading(
        series=runs.series,
        method="velocity-spectrum",
        reason="The spectrum's level at frequency zero is the diffusivity, whatever tides and loops add further up.",
        mean_flow="by track" if ladder.own_means else "common",
        estimates=np.append(runs.flow, band.tensor),
        influence=np.hstack([runs.sharing.flow * _flow_influence(runs, band.tensor, ladder.own_means), influence]),
        lag=np.pi / band.edge,
        time_scale=scale and positive_quantity(*scale, options.level, units.time),
        by_lag=by_lag(runs, ladder.own_means, options.level),
        sharing=runs.sharing,
        findings=(
            checks.levels_off(bands, ladder.chosen),
            None if options.lag is None else checks.lag_suffices(np.pi / bands[needed].edge, needed > 0),
            checks.long_enough(bands, ladder.chosen),
            checks.precise_enough(band.tensor, influence, least),
        ),
    )


def _flow_influence(runs: Runs, tensor: Floats, own_means: bool) -> Floats:
    """From the tensor, which says how far eddies carry a drifter, or else from the tracks' own scatter."""
    total = runs.durations.sum()
    if own_means:
        shares = (runs.displacements - runs.flow[:, None] * runs.durations) / total
        return batched(shares.T, np.unique(runs.tracks, return_inverse=True)[1] % FEWEST_BATCHES)
    sizes, axes = np.linalg.eigh(tensor[[[0, 1], [1, 2]]])
    phases = 2 * np.pi * np.arange(FEWEST_BATCHES) / FEWEST_BATCHES
    spread = np.column_stack([np.cos(phases), np.sin(phases)]) * np.sqrt(2 / FEWEST_BATCHES)
    return np.asarray(spread * np.sqrt(2 * np.abs(sizes) / total) @ axes.T)
