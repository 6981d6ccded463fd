"""What every estimator takes, and what it returns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from scipy.special import stdtrit

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.quantities import Band, band_of
from coarsefit.data.domain import Domain
from coarsefit.data.series import Series
from coarsefit.estimators.basis import Basis
from coarsefit.estimators.batches import covariance, degrees_of_freedom
from coarsefit.estimators.records import Identifiability, LikelihoodValue
from coarsefit.models.model import Model
from coarsefit.models.noise import Noise
from coarsefit.models.profile import Profile

NO_DYNAMICS = 2.5  # relaxation times: a longer step forgets where it began


@dataclass(frozen=True)
class Start:
    """Values known to be near a likelihood's highest maximum. Each moves in asinh((value - origin) / scale)."""

    theta: Floats
    origins: Floats
    scales: Floats
    noise: Floats  # variances


@dataclass(frozen=True)
class FitProblem:
    series: Series
    model: Model
    options: Options
    control: Control
    pilot: "Fit | None" = None  # an earlier fit to the same series, for an estimator that builds on one
    start: Start | None = None  # in place of a search, for a model with hidden states
    pure_numbers: tuple[str, ...] = ()  # parameters with no unit, since a number in their formula has one


@dataclass(frozen=True)
class Rungs:
    """One term's coefficients in `basis` at each lag."""

    basis: Basis
    lags: Floats
    values: Floats  # (lags, size)
    covariances: Floats  # (lags, size, size)


@dataclass(frozen=True)
class ScannedTerm:
    rungs: Rungs
    influences: Floats  # (lags, batches, size)
    first: int  # the first rung that no later one contradicts
    chosen: int
    is_cut_short: bool = False  # `first` lies beyond the record's own dynamics, so an earlier rung was chosen

    @property
    def begins(self) -> int:
        return self.chosen if self.is_cut_short else self.first


@dataclass(frozen=True)
class Scan:
    """How the estimates depend on the lag."""

    model: Model  # a simpler one may stand in for a model that cannot be scanned
    origin: Floats  # the parameters that the coefficients are measured from
    terms: Mapping[int, ScannedTerm]
    disagreement: float = 1.0  # the p-value of terms agreeing on the parameters that they share


@dataclass(frozen=True)
class Refit:
    """A likelihood's estimates from every k-th sample: the scan of a model whose increments are not all seen."""

    lag: float
    theta: Floats
    errors: Floats
    agreement: float  # the p-value that the parameters of the fit itself hold at this step too


class Deferred(Mapping[int, Floats]):
    """A mapping that is computed when it is first read."""

    def __init__(self, compute: Callable[[], dict[int, Floats]]) -> None:
        self._entries = cache(compute)

    def __getitem__(self, key: int) -> Floats:
        return self._entries()[key]

    def __iter__(self) -> Iterator[int]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())


@dataclass(frozen=True, kw_only=True)
class Fit:
    problem: FitProblem
    domain: Domain
    method: str
    reason: str
    theta: Floats
    influence: Floats  # (batches, parameters)
    allowance: Floats  # covariance added for having chosen the lag or the noise model
    noise: Noise
    lags: Mapping[int, float]  # by term
    converged: bool = True
    scan: Scan | None = None
    probes: Mapping[int, Floats] = field(default_factory=dict)  # by term, batch sums of mean zero if its form is right
    whiteness: float | None = None  # the p-value of the innovations being uncorrelated, for a likelihood
    likelihood: LikelihoodValue | None = None
    refits: Sequence[Refit] = ()  # in place of a scan, from the fit itself on
    surprise_share: float | None = None  # of a filter's squared innovations, in those that no diffusion would make
    is_sure: bool = True  # more than one start of a search reached this maximum
    filter_bias: float | None = None  # the most that was taken out, in errors; infinite if it could not be measured
    identifiability: Identifiability | None = None
    reference: "Fit | None" = None  # has read the noise for this fit, and takes the standard tests in its place

    @property
    def series(self) -> Series:
        return self.problem.series

    @property
    def model(self) -> Model:
        return self.problem.model

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def control(self) -> Control:
        return self.problem.control

    @property
    def is_direct(self) -> bool:
        """Every sample shows the whole state of a diffusion."""
        return self.model.is_observed_diffusion and not self.series.has_holes

    @cached_property
    def covariance(self) -> Floats:
        return covariance(self.influence) + self.allowance

    @property
    def errors(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    @cached_property
    def multiples(self) -> Floats:
        """Of each parameter's standard error, for the level asked."""
        return np.asarray(stdtrit(degrees_of_freedom(self.influence), (1 + self.options.level) / 2))

    @cached_property
    def multiple(self) -> float:
        """For a function of several parameters."""
        return float(np.median(self.multiples)) if len(self.multiples) else 0.0

    def refined(self, model: Model, method: str, **found: Any) -> "Fit":
        """A fit of another model, which has taken its noise and its scan from this one."""
        taken: dict[str, Any] = {name: getattr(self, name) for name in ("domain", "reason", "noise", "scan")}
        return Fit(problem=replace(self.problem, model=model), method=method, reference=self, **taken, **found)

    def band(self, curve: Floats, lowest: float = -np.inf) -> Band:
        return band_of(curve, self.covariance, self.multiple, lowest)

    @cached_property
    def profiles(self) -> list[Profile]:
        return [Profile(self.model, self.domain, self.theta, state) for state in range(self.model.states)]

    @cached_property
    def rate(self) -> float:
        """One over a typical relaxation time."""
        return self.model.typical_rate(self.domain.points, self.theta)

    @cached_property
    def variances(self) -> Floats:
        """The mean of each state's g."""
        return self.model.typical_variances(self.domain.points, self.theta)

    @cached_property
    def variance_slopes(self) -> Floats:
        """(states, parameters): the gradient of the logarithm of `variances`."""
        model = self.model
        slopes, terms = np.zeros((model.states, len(self.theta))), model.linearised(self.domain.points, self.theta)
        for row, k in zip(slopes, model.variance_terms, strict=True):
            means = np.nan_to_num(terms[k]).mean(axis=1)
            row[model.owned[k]] = means[1:] / means[0]
        return slopes

    @property
    def scanned(self) -> Mapping[int, ScannedTerm]:
        return self.scan.terms if self.scan else {}

    @property
    def memory(self) -> float:
        """The longest lag at which a term's plateau begins."""
        return float(
            max((term.rungs.lags[term.begins] for term in (self.reference or self).scanned.values()), default=0)
        )

    @property
    def noise_memory(self) -> float:
        """Roughly the noise's correlation time, in samples: a plateau begins after about three of them."""
        return self.memory / self.series.mean_step / 3 if self.noise.kind == "correlated" else 0.0

    @property
    def block(self) -> int:
        """The samples in each mean, for a fit by likelihood."""
        return round(max(self.lags.values()) / self.series.mean_step)


Estimator = Callable[[FitProblem], Fit]
