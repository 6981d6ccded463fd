"""Paths of any model's states, for simulations, forecasts and analyses alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.formulas.expression import ZERO, Expression, apply, walk
from coarsefit.models.model import Model
from coarsefit.models.stepper import make_stepper
from coarsefit.simulation.jump_diffusion import Driving, follow, make_jumper
from coarsefit.simulation.substeps import ALMOST_ONE, MOST_SUBSTEPS, Covariates, Reached

CHUNK_NORMALS = 1 << 18


@dataclass(frozen=True)
class Simulator:
    model: Model
    theta: Floats  # one vector, or a column for each path
    covariates: Covariates | None = None  # for a model that has any
    box: Floats | None = None  # (2, states): formulas are read at the nearest point inside it
    affordable: float = np.inf  # inner steps for each step

    def fill(
        self, paths: Floats, dt: float, generator: np.random.Generator, control: Control, began: float = 0.0
    ) -> None:
        """Continues (paths, samples, states) from their first samples, which are at the time `began`.

        A chunk that meets steeper dynamics than its substeps allow is run again with more.
        """
        count, samples, states = paths.shape
        box = np.outer([-np.inf, np.inf], np.ones(states)) if self.box is None else self.box
        stepper, jumper = make_stepper(self.whole, self.theta, count, box), make_jumper(self.whole, self.theta, count)
        first, needed = 1, self.reached(paths[:, :1], np.array([began])).substeps(dt)
        substeps = needed
        if MOST_SUBSTEPS < needed < np.inf:
            cause = f"At the start each step needs {needed:.3g} inner steps, and the limit is {MOST_SUBSTEPS:,}."
            raise Refusal("unstable", cause, "Give a shorter `dt`, or another `start`.", "model")
        while first < samples:
            control.check(first / samples)
            self._check_substeps(substeps, needed, began + (first - 1) * dt)
            substeps = int(substeps)
            length = min(samples - first, max(1, CHUNK_NORMALS // (2 * substeps * states * count)), 64 * first)
            times, chunk = began + (first - 1 + np.arange(length)) * dt, np.empty((count, length, states))
            driving = self._driving(times, dt, substeps, count, generator)
            follow(stepper, jumper, driving, paths[:, first - 1].T.copy(), dt, substeps, chunk)
            needed = np.inf
            if np.isfinite(inside := chunk if self.box is None else chunk.clip(*box)).all():
                reached = self.reached(inside, times)
                needed = max(reached.substeps(dt), reached.substeps_for_features(dt))
            if needed > 2 * substeps:
                substeps = min(needed, 8 * substeps)
            else:
                paths[:, first : first + length] = chunk
                first += length

    def reached(self, paths: Floats, times: Floats) -> Reached:
        return Reached.of(self.model, self.theta, self.covariates, paths, times)

    def evaluate(self, formulas: list[Expression], paths: Floats, times: Floats) -> Floats:
        """(paths, samples, formulas) along paths of the states."""
        count, samples, states = paths.shape
        points = paths.reshape(-1, states).T
        if self.covariates:
            known = self.covariates(times[None], np.arange(count)[:, None])
            points = np.vstack([points, np.broadcast_to(known, (len(known), count, samples)).reshape(len(known), -1)])
        is_shared = self.theta.ndim == 1 or not any(formula.parameters for formula in formulas)
        theta = self._one_theta if is_shared else np.repeat(self.theta, samples, axis=1)
        return self.model.program(formulas)(points, theta).T.reshape(count, samples, -1)

    def observed(self, paths: Floats, times: Floats) -> Floats:
        """(paths, samples, columns), without noise."""
        if min(self.model.sources) >= 0:
            return paths[..., self.model.sources]
        return self.evaluate(list(self.whole.observed), paths, times)

    @property
    def _one_theta(self) -> Floats:
        return self.theta if self.theta.ndim == 1 else self.theta[:, 0]

    @cached_property
    def whole(self) -> Model:
        """A step may overshoot where a volatility such as sqrt(x) ends. Roots of that x are then zero."""
        model, anywhere = self.model, np.zeros((self.model.states + len(self.model.covariates), 1))

        def is_root(node: Expression) -> bool:
            if node.operation not in ("sqrt", "power") or not node.operands[0].states:
                return False
            power = node.operands[1:]
            return not (power and (power[0].variables or model.program(power)(anywhere, self._one_theta) % 1 == 0))

        bases = {node.operands[0] for node in walk(t.formula for t in model.terms[model.states :]) if is_root(node)}

        def truncated(node: Expression) -> Expression:
            if not (is_root(node) and node.operands[0] in bases):
                return node
            return apply(node.operation, apply("max", node.operands[0], ZERO), *node.operands[1:])

        return model.rewritten(truncated) if bases else model

    def _driving(self, times: Floats, dt: float, substeps: int, count: int, generator: np.random.Generator) -> Driving:
        steps, known = len(times) * substeps, np.empty((0, 3, 0, 1))
        if self.covariates:
            within = (np.arange(substeps)[:, None] + [0, 0.5, ALMOST_ONE]) * (dt / substeps)
            known = self.covariates((times[:, None, None] + within).reshape(steps, 3, 1), np.arange(count))
            known = np.ascontiguousarray(np.moveaxis(known, 0, 2))
        normals = generator.standard_normal((steps, 2, self.model.states - len(self.model.smooth), count))
        for k in self.model.smooth:
            normals = np.insert(normals, k, 0.0, axis=2)
        shape = (steps, 2, len(self.model.jumps), count)
        return Driving(
            normals.reshape(steps, -1, count), known, generator.random(shape), generator.standard_normal(shape)
        )

    def _check_substeps(self, substeps: float, needed: float, time: float) -> None:
        if substeps > self.affordable and needed <= MOST_SUBSTEPS:
            cause = f"Each step needs {needed:,.0f} inner steps, and the record would then pass the limit on those."
            raise Refusal("too_large", cause, "Ask for fewer `samples` or `tracks`, or a shorter `dt`.", "samples")
        if substeps > MOST_SUBSTEPS:
            raise Refusal(
                "unstable",
                f"After time {time:.4g} the path runs away, leaves the formulas' domain, or changes too fast for its "
                "step.",
                "Check the drift's sign at large states, or give another `start` or a smaller `dt`.",
                "model",
            )
