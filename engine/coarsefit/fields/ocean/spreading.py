"""What an estimator says of the spreading: the diffusivity against the lag, and the tensor's principal axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import Band, Parameter, student_multiple, symmetric, symmetric_in_log
from coarsefit.core.verdict import Finding
from coarsefit.data.series import Series
from coarsefit.estimators.batches import FEWEST_BATCHES, degrees_of_freedom
from coarsefit.fields.ocean.answer import CellMap, DiffusivityByLag, MeanFlow, PrincipalAxes
from coarsefit.fields.ocean.spectrum import Runs, Sharing

COMPONENTS = {"K_xx": (0, 0), "K_xy": (0, 1), "K_yy": (1, 1)}
FEWEST_SPANS = 10  # separate pairs of displacements behind a point of the curve
SHIFTS = 4  # of the displacements' start, within one lag
ANISOTROPY = 2.5  # standard errors


@dataclass(frozen=True)
class Units:
    velocity: str | None
    diffusivity: str | None
    time: str | None
    length: str | None  # of plain coordinates as they were given
    stretch: float  # from those to the ones that are fitted


@dataclass(frozen=True, kw_only=True)
class Spreading:
    series: Series  # for the scan and for other methods
    method: str
    reason: str
    mean_flow: MeanFlow
    estimates: Floats  # u, v, K_xx, K_xy and K_yy
    influence: Floats
    lag: float
    time_scale: Parameter | None
    by_lag: DiffusivityByLag
    sharing: Sharing
    findings: Sequence[Finding | None]
    map: CellMap | None = None


def by_lag(runs: Runs, own_means: bool, level: float) -> DiffusivityByLag:
    paths = [
        (np.pad(np.cumsum(steps, axis=-1), ((0, 0), (0, 0), (1, 0))), spans)
        for _, steps, spans in runs.eddies(own_means)
    ]
    longest, step = paths[-1][0].shape[-1], runs.clock.step
    points = []
    for lag in np.unique(np.round(2 ** np.arange(0, np.log2(longest / 4), 0.5)).astype(int)).tolist():
        stride = max(1, lag // SHIFTS)
        tides = runs.taken_by_tides(lag)
        growths = np.hstack([_growths(*each, tide, lag, stride, step) for each, tide in zip(paths, tides, strict=True)])
        count = min(FEWEST_BATCHES, growths.shape[1] * stride // (4 * lag))
        if 2 * count < FEWEST_SPANS:
            break
        mean, edges = growths.mean(axis=1), np.arange(count) * growths.shape[1] // count
        influence = np.add.reduceat(growths - mean[:, None], edges, axis=1).T / growths.shape[1]
        points.append((1.5 * lag * step, mean, influence * np.sqrt(count / (count - 1)) * runs.sharing.tensor))
    return curve_of(points, level)


def curve_of(points: Sequence[tuple[float, Floats, Floats]], level: float) -> DiffusivityByLag:
    """Each point is a lag, its tensor and that one's influence."""
    rows = []
    for _, mean, influence in points:
        half = student_multiple(degrees_of_freedom(influence), level) * np.linalg.norm(influence, axis=0)
        rows.append([mean, mean - half, mean + half])
    curves = np.reshape(rows, (-1, 3, 3)).T.tolist()
    return DiffusivityByLag(
        lags=[lag for lag, _, _ in points],
        components={n: Band(value=v, lower=lo, upper=up) for n, (v, lo, up) in zip(COMPONENTS, curves, strict=True)},
    )


def _growths(path: Floats, spans: Floats, tides: float, lag: int, stride: int, step: float) -> Floats:
    starts = np.arange(0, path.shape[-1] - 2 * lag, stride)
    first, second = path[..., starts + lag] - path[..., starts], path[..., starts + 2 * lag] - path[..., starts + lag]
    # A mean and tides taken from the same record have absorbed this share of the growth.
    left = 1 - np.minimum(3 * lag * step / spans[:, None] + tides, 0.75)
    growths = [second[a] * (second[b] + first[b]) + first[a] * second[b] for a, b in COMPONENTS.values()]
    return np.reshape(np.array(growths) / (2 * lag * step * left), (3, -1))


def principal_axes(tensor: Floats, influence: Floats, level: float, unit: str | None) -> PrincipalAxes:
    """`tensor` and the columns of `influence` are K_xx, K_xy and K_yy."""
    xx, xy, yy = tensor
    radius, doubled = np.hypot((xx - yy) / 2, xy), np.arctan2(xy, (xx - yy) / 2)
    cosine, sine = np.cos(doubled), np.sin(doubled)
    mean, along, across = (
        influence @ np.array([[1, 0, 1], [cosine, 2 * sine, -cosine], [-sine, 2 * cosine, sine]]).T
    ).T / 2

    def quantity(value: float, shares: Floats, unit: str | None, lowest: float = -np.inf) -> Parameter:
        multiple = student_multiple(degrees_of_freedom(shares[:, None]), level)[0]
        return symmetric(value, float(np.linalg.norm(shares)), multiple, unit, lowest)

    distinct = radius > ANISOTROPY * max(np.linalg.norm(along), np.linalg.norm(across))
    return PrincipalAxes(
        major=quantity((xx + yy) / 2 + radius, mean + along, unit, 0),
        minor=quantity((xx + yy) / 2 - radius, mean - along, unit, 0),
        angle=quantity(np.degrees(doubled / 2), np.degrees(across / (2 * radius)), "°") if distinct else None,
    )


def positive_quantity(value: float, log_influence: Floats, level: float, unit: str | None) -> Parameter | None:
    """None where the interval would span more than a factor of ten either way."""
    error = float(np.linalg.norm(log_influence))
    multiple = student_multiple(degrees_of_freedom(log_influence), level)[0]
    return symmetric_in_log(value, error, multiple, unit) if multiple * error < np.log(10) else None
