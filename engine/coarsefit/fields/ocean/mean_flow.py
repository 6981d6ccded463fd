"""A mean flow that varies in space: a stream function of cubic splines, as smooth as the evidence asks.

Where drifters are dense their steps point outward on average, though no current does. That false flow has no curl
once it is divided by the diffusivity, and so a stream function fitted with those weights takes up none of it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import comb

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers, Mask, binned
from coarsefit.core.control import Control
from coarsefit.fields.ocean.davis import Steps

FEWEST_KNOTS, MOST_KNOTS = 1000, 10_000  # over the whole area
PATCHES = 4  # along each side of a square of knots. The steps in one patch share a velocity
ORDER = 3  # of the differences that are penalised, so that a uniform shear or strain costs nothing
STIFFNESSES = 10 ** np.arange(7, -4.1, -0.5)  # of the penalty, relative to the data
DRAWS = 4


@dataclass(frozen=True)
class FlowField:
    steps: Steps
    patches: Integers  # of each step
    counted: Mask  # the steps that are fitted
    east: scipy.sparse.csr_array  # (patches, coefficients): the velocity of each spline
    north: scipy.sparse.csr_array
    penalty: scipy.sparse.csr_array

    @staticmethod
    def of(steps: Steps, places: Floats, box: Floats, cell: float, in_degrees: bool) -> "FlowField":
        """`places` are the steps' middles. Beyond `box`, the flow is that at its edge."""
        lowest, sides = box[:, :1], np.maximum(box[:, 1] - box[:, 0], cell)
        finest, coarsest = np.sqrt(sides.prod() / np.array([MOST_KNOTS, FEWEST_KNOTS]))
        spacing = max(np.clip(cell / 2, finest, coarsest), sides.max() / FEWEST_KNOTS)
        spans = np.maximum(np.ceil(sides / spacing).astype(np.int64), 1)
        clipped = np.clip(places, lowest, box[:, 1:])
        scaled = np.minimum((clipped - lowest) / spacing, spans[:, None] * (1 - 1e-12))
        column, row = (scaled * PATCHES).astype(np.int64)
        patches = np.unique(column * spans[1] * PATCHES + row, return_inverse=True)[1]
        centres = binned(patches, *scaled)[1:]
        sizes = spans + 3
        # The shorter side runs fastest, which keeps the normal equations' band narrow.
        strides = (sizes[1], 1) if sizes[1] <= sizes[0] else (1, sizes[0])
        (x, x_slopes), (y, y_slopes) = map(_splines, centres % 1)
        if in_degrees:
            x_slopes = x_slopes / np.maximum(np.cos(np.radians(lowest[1] + spacing * centres[1])), 0.05)[:, None]
        corner = np.add.outer(strides[0] * np.arange(4), strides[1] * np.arange(4)).ravel()
        columns = (strides @ centres.astype(np.int64))[:, None] + corner

        def design(along_x: Floats, along_y: Floats) -> scipy.sparse.csr_array:
            entries = (along_x[:, :, None] * along_y[:, None, :]).ravel()
            layout = entries, columns.ravel(), np.arange(0, columns.size + 1, 16)
            return scipy.sparse.csr_array(layout, shape=(len(columns), sizes.prod()), copy=True)

        counted = (clipped == places).all(axis=0)
        penalty = _roughness(*sorted(sizes.tolist(), reverse=True))
        return FlowField(steps, patches, counted, design(x, -y_slopes), design(x_slopes, y), penalty)

    @cached_property
    def _sums(self) -> Floats:
        """Rows of each patch's duration, and its displacements east and north."""
        rows = np.full(len(self.patches), self.steps.step), *self.steps.eddies
        return np.array([np.bincount(self.patches, row * self.counted) for row in rows])

    def taken_out(self, tensor: Floats, seed: int, control: Control) -> Steps:
        """The steps less the flow that stands out from eddies of this diffusivity."""
        whitening = np.linalg.inv(np.linalg.cholesky(tensor[[[0, 1], [1, 2]]]))
        whitened = [a * self.east + b * self.north for a, b in whitening]
        weights = scipy.sparse.diags_array(self._sums[0] / 2)
        information = whitened[0].T @ weights @ whitened[0] + whitened[1].T @ weights @ whitened[1]
        along, across = whitening @ self._sums[1:] / 2
        scores = whitened[0].T @ along + whitened[1].T @ across
        factor = _best_factor(information, self.penalty, scores, control)
        coefficients = scipy.linalg.cho_solve_banded((factor, False), scores)
        flow = self.steps.step * np.array([self.east @ coefficients, self.north @ coefficients])[:, self.patches]
        normals = np.random.default_rng(seed).standard_normal((len(scores), DRAWS))
        errors, _ = scipy.linalg.lapack.dtbtrs(factor, normals)
        doubts = [self.steps.step * np.array([each @ e for each in whitened])[:, self.patches] for e in errors.T]
        return replace(self.steps, eddies=self.steps.eddies - flow, means=self.steps.means + flow, doubts=doubts)


def _splines(within: Floats) -> tuple[Floats, Floats]:
    """The four cubic B-splines that are not zero between two knots, and their slopes."""
    pieces = scipy.interpolate.BSpline(np.arange(-3.0, 5), np.eye(4), 3)
    return pieces(within), pieces(within, 1)


def _roughness(outer: int, inner: int) -> scipy.sparse.csr_array:
    def squared_differences(size: int, order: int) -> scipy.sparse.csr_array:
        differences = scipy.sparse.csr_array(np.diff(np.eye(size), order, axis=0))
        return (differences.T @ differences).tocsr()

    first, *others = (
        comb(ORDER, k) * scipy.sparse.kron(squared_differences(outer, k), squared_differences(inner, ORDER - k))
        for k in range(ORDER + 1)
    )
    return scipy.sparse.csr_array(sum(others, first))


def _best_factor(
    information: scipy.sparse.csr_array, penalty: scipy.sparse.csr_array, scores: Floats, control: Control
) -> Floats:
    """The banded Cholesky factor of the penalised normal equations, at the stiffness of highest evidence."""
    width = max(int(np.max(each.col - each.row)) for each in (information.tocoo(), penalty.tocoo()))
    data, roughness = _banded(information, width), _banded(penalty, width)
    unit, rank = data[-1].mean() / roughness[-1].mean(), len(scores) - ORDER * (ORDER + 1) // 2
    # A constant stream function moves nothing, and tracks along one line leave more than that open.
    data[-1] += 1e-7 * data[-1].mean()
    best, highest = data, -np.inf
    for stiffness in STIFFNESSES:
        control.check()
        factor = scipy.linalg.cholesky_banded(data + stiffness * unit * roughness)
        explained = scores @ scipy.linalg.cho_solve_banded((factor, False), scores)
        evidence = explained - 2 * np.log(factor[-1]).sum() + rank * np.log(stiffness)
        if evidence > highest:
            best, highest = factor, evidence
    return best


def _banded(matrix: scipy.sparse.csr_array, width: int) -> Floats:
    upper, bands = scipy.sparse.triu(matrix, format="coo"), np.zeros((width + 1, matrix.shape[0]))
    bands[width + upper.row - upper.col, upper.col] = upper.data
    return bands
