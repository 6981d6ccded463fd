"""A maximum of the likelihood, and what it says of the noise."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc, expit

from coarsefit.core.arrays import Floats, Integers
from coarsefit.estimators.batches import covariance, squared_distance, zero_mean_p_value
from coarsefit.estimators.constraints import limits
from coarsefit.estimators.likelihood.evidence import Evidence, gather_evidence
from coarsefit.estimators.likelihood.surface import Surface, seconds_per_pass
from coarsefit.estimators.records import LikelihoodValue
from coarsefit.models.noise import Noise

MOST_RESTART_SECONDS = 0.015
LONGEST_DIFFERENCE = 0.5  # in standard errors
CLEAN_ODDS = 2.0  # before the data, on there being no noise
FAINT_NOISE = 3.0  # the mean square of noise that is hard to detect, in its squared standard errors
DETECTION = 0.005  # the p-value below which noise, or its dependence on the state, is taken as present
CONVERGED_BONUS = 2.0  # in deviance: between two searches that ended level, trust the one that settled


@dataclass(frozen=True)
class Maximum:
    surface: Surface
    vector: Floats
    converged: bool
    evidence: Evidence

    @property
    def theta(self) -> Floats:
        return self.vector[: self.surface.parameters]

    @property
    def merit(self) -> float:
        return self.evidence.deviance + CONVERGED_BONUS * (not self.converged)

    @property
    def likelihood(self) -> LikelihoodValue:
        frame = self.surface.filter.frame
        counts = np.count_nonzero(frame.counted, axis=1)
        deviance = self.evidence.deviance + float(counts @ np.log(2 * np.pi * frame.series.domain.spread**2))
        size, cells = len(self.vector), int(counts.sum())
        return LikelihoodValue(
            value=-deviance / 2,
            aic=deviance + 2 * size,
            bic=deviance + size * np.log(cells),
            parameters=size,
            observations=cells,
        )

    @property
    def is_hopeless(self) -> bool:
        """It predicts the standardised samples worse than their mean would."""
        return bool(self.evidence.deviance > 1.1 * np.count_nonzero(self.surface.filter.frame.counted))

    @property
    def is_costly(self) -> bool:
        """To search again. A record this long has shown its moments which maximum to climb."""
        return seconds_per_pass(self.surface.filter, len(self.vector)) > MOST_RESTART_SECONDS

    @property
    def is_noisy(self) -> bool:
        entries = slice(len(self.theta), None)
        return self.surface.noise.variances is None and bool((self.vector[entries] > 0).all()) and self.needs(entries)

    @property
    def variance_misfits(self) -> bool:
        """A hint, at ten times the level of detection, that the scatter depends on the state."""
        sums = [each for k, each in self.evidence.probes.items() if k in self.surface.filter.frame.model.variance_terms]
        return any(zero_mean_p_value(each) < 10 * DETECTION for each in sums)

    def net_noise(self, units: Floats) -> Floats:
        """The noise variances less what averaging takes away, `units` being each state's g dt."""
        lane = self.surface.lanes(self.vector[:, None])
        return np.asarray(lane.noise[:, 0] - lane.averaging[0] * units / 6)

    def needs(self, entries: slice) -> bool:
        """Wald's test that these entries of the vector are not zero."""
        values, influence = self.vector[entries], self.evidence.influence[:, entries]
        return bool(chdtrc(len(values), squared_distance(values, covariance(influence))) < DETECTION)

    def noise(self, known: Floats | None) -> Noise:
        lane, model = self.surface.lanes(self.vector[:, None]), self.surface.noise
        variances = lane.noise[:, 0] * (lane.noise[:, 0] > 1e-9 * model.units) if known is None else known
        slopes = lane.slopes[:, 0] if model.sloped else None
        return Noise("white" if variances.any() else "none", variances, float(lane.averaging[0]), slopes)


def climb(surface: Surface, batch_edges: Integers) -> Maximum | None:
    """Differences are sized at the origin. Where a parameter hardly mattered there, as does a threshold between two
    equal values, they are too long at the maximum to give its slopes, and the climb goes on with new ones."""
    found = _climb(surface, batch_edges)
    if found and found.evidence.longest_difference > LONGEST_DIFFERENCE:
        return _climb(replace(surface, origin=found.vector, latest=[]), batch_edges) or found
    return found


def _climb(surface: Surface, batch_edges: Integers) -> Maximum | None:
    vector, converged = surface.maximum()
    try:
        evidence = gather_evidence(surface, vector, batch_edges)
    except np.linalg.LinAlgError:
        return None
    return Maximum(surface, vector, converged, evidence) if np.isfinite(evidence.influence).all() else None


def allow_for_clean_data(best: Maximum) -> tuple[Floats, Floats, Floats]:
    """Averages the fit with the one that has no noise, by how probable that is. Gives theta, influence, allowance.

    Near the maximum, fixing the noise at zero moves the parameters along their regression on it.
    """
    count, nominal, influence = len(best.theta), best.evidence.nominal, best.evidence.influence
    entries, spread = best.vector[count:], covariance(influence[:, count:])
    regression = nominal[:count, count:] @ np.linalg.pinv(nominal[count:, count:])
    evidence = float(squared_distance(entries, spread)) * (1 - 1 / FAINT_NOISE) - len(entries) * np.log(FAINT_NOISE)
    clean = float(expit(np.log(CLEAN_ODDS) - evidence / 2))
    move, frame = regression @ entries, best.surface.filter.frame
    rows, floors = limits(frame.domain, frame.model, best.theta)
    if (rows @ (-clean * move) < floors).any():
        clean = 0.0
    allowance = clean * (1 - clean) * np.outer(move, move)
    return best.theta - clean * move, influence[:, :count] - clean * influence[:, count:] @ regression.T, allowance
