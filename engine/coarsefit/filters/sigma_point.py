"""A Gaussian filter for any model, which predicts by following sigma points along whole paths.

A point fixes the state at the last sample and every random kick until the next. The points keep their own
kicks throughout, so the skew that a nonlinear drift builds up within a long step is not averaged away.

A filter soon forgets how it started. So segments of the record are filtered side by side, each from a little earlier.
Where they do not then join up, the record is filtered in one piece.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.core.kernels import LINE, aligned, run_all
from coarsefit.core.vectors import padded
from coarsefit.filters.first_state import Starts, first_states
from coarsefit.filters.frame import Frame, Lanes
from coarsefit.filters.interface import Filtered, Pass
from coarsefit.filters.mixture import Components, components_of
from coarsefit.filters.sigma_point_kernel import DESIGNS, Paths, Readout, Scratch, Segments, follow
from coarsefit.filters.update import make_belief
from coarsefit.formulas.compiler import Program
from coarsefit.models.calculus import observed_variance
from coarsefit.models.stepper import Stepper, make_stepper, variance_registers

MOST_SUBSTEPS = 24
SMOOTH_SUBSTEPS = 3  # a state with no noise of its own then lacks under 1% of its variance over a step
STEP_BIAS = 0.2  # that substeps may leave, in the smallest standard errors that the record allows
COARSE_SUBSTEP = 0.4  # in relaxation times, where a step is two or more
MARGIN = 2  # spreads beyond the data within which formulas are trusted
VECTOR = 32  # lanes that the processor takes at once
MOST_POINTS = 512  # of all lanes, beyond which more segments would only overflow the cache
FORGETTING = 16  # of the filter's memories: what is left of a segment's false start is exp(-16)
HIDDEN_LEAD, FEWEST_SEGMENTED = 128, 4096  # samples
JOINED = 3e-3  # of a state's deviation given the data: the most by which two segments may differ where they meet
LEADS_EACH = 4  # in a segment, at least
MOST_PARTS = 8
PART_NANOSECONDS = 1e6  # of work, that is worth a thread


@dataclass(frozen=True)
class SigmaPoints:
    frame: Frame
    theta: Floats  # near the answer: sets the substeps, which then stay fixed
    seed: int
    most_substeps: int = MOST_SUBSTEPS

    @cached_property
    def parts(self) -> int:
        return self.frame.parts(self.theta)

    @cached_property
    def components(self) -> Components:
        return components_of(self.frame, self.theta)

    @cached_property
    def longest_substep(self) -> float:
        """The scheme's relative error is (rate substep)²/6, and it must be stable where the drift is steepest."""
        series = self.frame.series
        rates = self.frame.model.rates(self.frame.domain.points, self.theta)
        # Steps that outlast the dynamics determine them far less well.
        coarseness = min(np.mean(rates**2) * series.mean_step**2 / 4, 1)
        accurate = max(np.sqrt(6 * STEP_BIAS * np.sqrt(2 / series.samples)), COARSE_SUBSTEP * coarseness)
        fewest = max(self.parts, SMOOTH_SUBSTEPS * bool(self.frame.model.smooth))
        least = fewest / series.mean_step if fewest > 1 else 1 / self.frame.steps.max()
        fastest = max(np.sqrt(np.mean(rates**2)) / accurate, np.quantile(rates, 0.99), least)
        return float(max(1 / fastest, self.frame.steps.max() / self.most_substeps) * (1 + 1e-6))

    @cached_property
    def is_random(self) -> NDArray[np.bool_]:
        """For each normal that the kernel reads: of the last state, of each half substep's kicks, and of the jumps.

        Points are spent only on those that move anything. A component of a mixture has fixed its volatile states.
        """
        model, substeps = self.frame.model, int(np.ceil(self.frame.steps.max() / self.longest_substep))
        is_open, is_kicked = (~np.isin(np.arange(model.states), each) for each in (model.volatile, model.smooth))
        return np.concatenate([is_open, np.tile(is_kicked, 2 * substeps), np.ones(len(model.jumps), np.bool_)])

    @property
    def dimensions(self) -> int:
        return int(self.is_random.sum())

    @cached_property
    def cost(self) -> float:
        model = self.frame.model
        substeps = np.ceil(self.frame.steps / self.longest_substep).mean()
        operations = model.program(term.formula for term in model.terms).cost + 15 * model.states
        return float(
            len(self.components.priors) * (2 * self.dimensions + 1) * (2 * model.states**2 + substeps * operations / 10)
        )

    @cached_property
    def box(self) -> Floats:
        domain = self.frame.domain
        seen = np.sort(domain.extremes[: domain.states])[:, [0, -1]].T
        box: Floats = seen + MARGIN * np.outer([-1, 1], domain.spread)
        for side, state in np.ndindex(box.shape):
            beyond = domain.middle(64)
            beyond[state] = np.linspace(seen[side, state], box[side, state], 64)
            if not np.isfinite(self.frame.model.values(beyond, self.theta)).all():
                box[side, state] = seen[side, state]
            elif state not in self.frame.model.sources:  # where it goes depends on the parameters
                box[side, state] = np.inf if side else -np.inf
        return box

    @cached_property
    def lead(self) -> int:
        """In samples. The filter's memory is the number of steps in which the state diffuses as far as the noise.

        That of a hidden state is not known, so the joins are then checked. Across missing cells it has no bound.
        """
        series, model = self.frame.series, self.frame.model
        if not self.frame.is_direct:
            return HIDDEN_LEAD * (series.samples >= FEWEST_SEGMENTED and not series.has_holes)
        first = spread_indices(series.samples - 1, 1024)
        first = first[series.same_run(first, first + 1)]
        most_noise = np.sum((series.values[:, first + 1] - series.values[:, first]) ** 2, axis=1) / (
            2 * max(len(first), 1)
        )
        steps = model.typical_variances(self.frame.domain.points, self.theta) * series.mean_step
        lead = FORGETTING * np.sqrt(np.max(most_noise / steps))
        return int(np.fmin(np.ceil(lead) + 2, np.diff(series.starts).max()))

    @cached_property
    def readout(self) -> tuple[Program | None, Readout]:
        model, columns = self.frame.model, range(self.frame.series.columns)
        if min(model.sources) >= 0 and not model.jumps:
            variances = variance_registers(model)
            variances = np.maximum(variances, variances.T)[np.ix_(model.sources, model.sources)]
            none = np.empty((0, 5), np.int64)
            return None, Readout(none, np.array(model.sources), np.ascontiguousarray(variances), none)
        variances_of = (observed_variance(model, i, j) for i in columns for j in columns)
        program = model.program([*model.observed, *variances_of, *(e for jumps in model.jumps for e in jumps[1:])])
        observed, variances, jumps = np.split(program.outputs, [len(columns), len(columns) * (1 + len(columns))])
        jumps = np.column_stack([np.array([each.state for each in model.jumps], np.int64), jumps.reshape(-1, 3)])
        return program, Readout(program.body, observed, variances.reshape(len(columns), -1), jumps)

    @cached_property
    def covariates(self) -> Floats:
        return self.frame.gauss_points(slice(None), self.parts) if self.frame.model.covariates else np.empty((0,) * 4)

    def start(self, lanes: Lanes, *, beliefs: bool = False) -> Pass:
        starts = first_states(self.frame, lanes)
        has_filled = self._start(lanes, starts, beliefs, self.lead)

        def fill(out: Filtered) -> None:
            nonlocal has_filled
            if not has_filled(out):
                has_filled, length = self._start(lanes, starts, beliefs, 0), max(out.innovations.shape[2], HIDDEN_LEAD)
                for first in range(0, out.first, length):
                    has_filled(Filtered.blank(self.frame, lanes.count, first, min(length, out.first - first)))
                has_filled(out)

        return fill

    def _start(self, lanes: Lanes, starts: Starts, beliefs: bool, lead: int) -> Callable[[Filtered], bool]:
        """A pass that tells whether its segments have joined up."""
        frame, states, count, size = self.frame, self.frame.model.states, lanes.count, len(self.components.priors)
        normals, weights = _designs(self.dimensions, self.seed)
        designs = np.zeros((DESIGNS, len(self.is_random), len(weights)))
        designs[:, self.is_random] = normals
        shortest = LEADS_EACH * lead or frame.series.samples
        most = min(MOST_POINTS // (count * size * len(weights)), frame.series.samples // shortest)
        segments = min(_segments_for(count * size), most) or 1
        filters = padded(segments * count) if size == 1 else segments * count
        own = np.arange(padded(filters * size)) // size % count
        (program, readout), seen = self.readout, frame.series.domain
        paths = Paths(
            designs=np.repeat(designs, len(own), axis=2),
            weights=weights,
            steps=frame.steps,
            longest_substep=self.longest_substep,
            longest_window=frame.longest_window,
            sources=np.array(frame.model.sources),
            readout=readout,
            components=self.components,
            covariates=self.covariates,
            centre=np.concatenate([frame.domain.centre, seen.centre, frame.domain.centre]),
            spread=np.concatenate([frame.domain.spread, seen.spread, frame.domain.spread]),
            averaging=lanes.averaging[own],
            noise=frame.noise(lanes).take(own, axis=1),
            slopes=lanes.slopes.take(own, axis=1)[: frame.series.columns * lanes.slopes.any()],
        )
        thetas, width, box = np.tile(lanes.theta[:, own], len(weights)), len(own) * len(weights), self.box

        @cache
        def memory(_part: int) -> tuple[Stepper, Scratch]:
            whole, columns = make_belief(frame, filters, beliefs), frame.series.columns
            return make_stepper(frame.model, thetas, width, box), Scratch(
                whole=whole,
                parts=whole if size == 1 else make_belief(frame, len(own), beliefs),
                registers=program.registers(thetas, width) if program else np.empty((0, width)),
                leaps=aligned(len(readout.jumps), width),
                points=aligned(len(whole.means), width),
                before=aligned(columns, width),
                root=aligned(states, states, len(own)),
                skew=aligned(4, columns, len(own)),
                rows=aligned(5, max(len(own), 2 * LINE)),
                joins=np.zeros((3, states, filters)),
            )

        last = np.full((3, states, 1, count), np.nan)  # the join at the end of the stretch before

        def has_filled(out: Filtered) -> bool:
            samples = out.innovations.shape[2]
            worth = self.cost * count * samples / PART_NANOSECONDS
            parts = int(np.clip(min(samples // (segments * shortest), worth), 1, MOST_PARTS))
            parts -= parts % 2 * (parts > 1)
            length = -(-samples // (parts * segments * DESIGNS)) * DESIGNS if lead else samples

            def work(part: int) -> None:
                cut = Segments(out.first + part * segments * length, out.first + samples, segments, length, lead)
                follow(frame.data, starts, paths, *memory(part), cut, out)

            run_all(work, range(parts))
            if frame.is_direct or not lead:
                return True
            found = (
                memory(part)[1].joins[..., : segments * count].reshape(3, states, -1, count) for part in range(parts)
            )
            joins = np.concatenate([last, *found], axis=2)[:, :, : 1 - (-samples // length)]
            last[:] = joins[:, :, -1:]
            return _are_joined(*joins)

        return has_filled


def _are_joined(entering: Floats, leaving: Floats, variances: Floats) -> bool:
    """Of (states, segments, lanes). A lane that has been lost stays lost."""
    misses = (entering[:, 1:] - leaving[:, :-1]) ** 2
    return bool((~np.isfinite(leaving[:, :-1]) | (misses <= JOINED**2 * np.abs(variances[:, :-1]) + 1e-18)).all())


def _segments_for(lanes: int) -> int:
    """As many as fill one vector, or two if one would be left a quarter empty."""
    return VECTOR // lanes if VECTOR % lanes < VECTOR / 4 else 2 * VECTOR // lanes or 1


@lru_cache(maxsize=8)
def _designs(dimensions: int, seed: int) -> tuple[Floats, Floats]:
    """The centre and a randomly turned cross: exact for cubics, and at this radius for quartics on average."""
    turns = np.linalg.qr(np.random.default_rng(seed).standard_normal((DESIGNS, dimensions, dimensions)))[0]
    cross = np.concatenate([np.zeros((DESIGNS, dimensions, 1)), turns, -turns], axis=2) * np.sqrt(dimensions + 2)
    return cross, np.append(2, np.full(2 * dimensions, 0.5)) / (dimensions + 2)
