"""The frames that the likelihood of tracks reads: single ones, or means that outlast a memory.

Fast molecules leave the focus first, so each lag of a plain scan sees slower tracks than the lag before. A memory is
therefore sought only as far as the tracks that do the moving reach, and in pieces of one length.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats, Integers, ranges
from coarsefit.data.series import Series
from coarsefit.diagnostics.residuals import agreement
from coarsefit.estimators.batches import batch_count, batch_level
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import by_default, fit_model
from coarsefit.fields.particles.likelihood import Steps
from coarsefit.fields.particles.populations import Evaluation, MixtureLikelihood
from coarsefit.fields.particles.screen import squared_moves
from coarsefit.fields.particles.tracks import longest_exposure
from coarsefit.models.noise import Noise, known_noise

BLOCKS_EACH = 4  # that a track must still span when frames are averaged,
SHORTEST_SHARE = 0.1  # except for tracks that together make this share of the squared steps
FEWEST_MEANS = 100
AGREEMENT = 2  # standard errors of D


@dataclass(frozen=True)
class Frames:
    scanned: Fit  # in pieces of one length, if the tracks are long enough for that
    given: Series
    block: int

    @staticmethod
    def of(fit: Fit) -> "Frames":
        """Frames are averaged until one diffusivity, fitted to neighbouring steps, agrees with the scan's."""
        length = common_length(fit.series)
        if length < 2 * BLOCKS_EACH:
            return Frames(fit, fit.series, 1)
        pieces = _in_pieces(fit.series, length)
        scanned = (
            fit
            if pieces is fit.series
            else fit_model(replace(fit.problem, series=pieces, options=by_default(fit.options)))
        )
        # The whole record's scan has more power, and a false alarm of its own costs only precision.
        longest = max(1, min(length // BLOCKS_EACH, fit.series.samples // FEWEST_MEANS))
        block = min(longest, max(memory_in_frames(each, length) for each in (fit, scanned)))
        while block < longest and not Frames(scanned, scanned.series, block).agrees:
            block = min(2 * block, longest)
        return Frames(scanned, fit.series, block)

    @cached_property
    def series(self) -> Series:
        return self.given if self.block == 1 else replace(self.given.coarsened(self.block, average=True), errors=None)

    @cached_property
    def sources(self) -> Integers:
        """For each track that is read, its first sample and its end in the given series. Averaging cuts at gaps."""
        edges = self.given.offsets if self.block == 1 else self.given.starts
        return np.array([edges[:-1], edges[1:]])[:, np.diff(edges) >= 2 * self.block]

    @cached_property
    def counts(self) -> Floats:
        """For each track that is read, its given steps, and those of them that skip no frame."""
        given, (first, end) = self.given, self.sources
        singles = np.cumsum(given.every_step() < 1.5 * given.dt)
        return np.array([end - 1 - first, singles[end - 1] - singles[first]], np.float64)

    @cached_property
    def likelihood(self) -> MixtureLikelihood:
        """Means of frames look blurred, and the noise that was given no longer holds for them."""
        steps, options, control = Steps.of(self.series), self.scanned.options, self.scanned.control
        if self.block > 1:
            return MixtureLikelihood(steps, None, None, control, self.counts)
        known = known_noise(self.series, options)
        noise = None if known is None else known / steps.unit * (self.series.errors is None)
        return MixtureLikelihood(steps, noise, options.averaging, control, self.counts)

    @cached_property
    def alike(self) -> Evaluation:
        return self.likelihood.maximise(self.likelihood.alike())

    @property
    def per_variance(self) -> float:
        """The diffusivity for each unit of the likelihood's g."""
        return self.likelihood.steps.unit / (2 * self.series.dt)

    @property
    def even_scan(self) -> Fit | None:
        """One whose lags all see the same tracks."""
        return None if np.ptp(np.diff(self.scanned.series.offsets)) else self.scanned

    def isotropy(self) -> Section:
        """Each coordinate's plain scan may stop at another lag, and so among other tracks."""
        return Section(findings=[agreement(self.even_scan) if self.even_scan else None], waived=[agreement])

    def travel_time(self, blur: float) -> float:
        """For which a particle diffuses between neighbouring localisations. A blur shortens it."""
        share = blur if self.block == 1 else self.scanned.options.averaging or 0.0
        return self.given.dt * (1 - max(share, 0) * longest_exposure(self.given) / 3)

    @property
    def agrees(self) -> bool:
        found, scanned = self.alike.guess.variances[0] * self.per_variance, self.scanned
        slopes, diffusivity = scanned.variance_slopes[0], scanned.variances[0] / 2
        return bool(abs(found / diffusivity - 1) <= AGREEMENT * np.sqrt(slopes @ scanned.covariance @ slopes))

    def noise(self, variances: Floats, blur: float) -> Noise:
        """From the likelihood's own, which describe the samples only where those were not averaged."""
        if self.block > 1:
            return self.scanned.noise
        known = known_noise(self.given, self.scanned.options)
        variances = variances * self.likelihood.steps.unit if known is None else known
        return Noise("white" if variances.any() else "none", variances, blur)

    def answered(self, fit: Fit, mean: "MeanDiffusivity", noise: Noise, reason: str) -> Fit:
        """With the mean over steps in place of the scan's D."""
        influence = np.bincount(mean.samples >> batch_level(fit.series), mean.influence, batch_count(fit.series))
        return replace(
            fit,
            method="likelihood",
            reason=reason + f" It uses means of {self.block} samples." * (self.block > 1),
            theta=np.array([mean.value]),
            influence=np.asarray(influence[:, None], np.float64),
            allowance=np.array([[max(mean.stderr**2 - influence @ influence, 0.0)]]),
            noise=noise,
            lags=dict.fromkeys(fit.lags, self.block * fit.series.dt),
            converged=True,
            whiteness=None,
            likelihood=None,
        )


@dataclass(frozen=True)
class MeanDiffusivity:
    value: float
    stderr: float
    influence: Floats
    samples: Integers  # where in the given series each share of the influence arises


def common_length(series: Series) -> int:
    """The samples that a track has at least, but for those that make `SHORTEST_SHARE` of the motion."""
    lengths = np.diff(series.offsets)
    if not np.ptp(lengths):
        return int(lengths[0])
    motion = squared_moves(series, series.offsets, 1, 0.0).sum(axis=0)
    return int(np.quantile(lengths, SHORTEST_SHARE, weights=motion, method="inverted_cdf"))


def memory_in_frames(fit: Fit, length: int) -> int:
    """The frames to average, for tracks of this length."""
    wanted = round(2 * fit.memory / fit.series.mean_step) if fit.noise.kind == "correlated" else 1
    return max(1, min(wanted, length // BLOCKS_EACH))


def _in_pieces(series: Series, length: int) -> Series:
    lengths = np.diff(series.offsets)
    if not np.ptp(lengths):
        return series
    samples = ranges(series.offsets[:-1], lengths // length * length)[0]
    return replace(
        series,
        values=series.values.take(samples, axis=1),
        offsets=np.arange(0, len(samples) + 1, length),
        steps=None if series.steps is None else series.steps[samples],
        errors=None if series.errors is None else series.errors.take(samples, axis=1),
        breaks=None,
        origins=None,
        degrees=None,
    )
