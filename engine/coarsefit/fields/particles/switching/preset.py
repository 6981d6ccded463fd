"""`switching`: diffusive states, and the rates at which a particle passes between them."""

from collections.abc import Callable
from itertools import permutations

import numpy as np

from coarsefit.analyses.section import Section, Solution
from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.quantities import OpenEnded, Parameter, student_multiple, symmetric
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import Finding
from coarsefit.data.series import Series
from coarsefit.diagnostics import residuals
from coarsefit.diagnostics.jumps import jumps
from coarsefit.diagnostics.plateau import plateau
from coarsefit.estimators.general import require_increments
from coarsefit.fields.particles.answer import DiffusiveState, ParticleAnswer, Switching, Transition
from coarsefit.fields.particles.brownian import by_scan
from coarsefit.fields.particles.defocus import check_depth, stays_in_focus
from coarsefit.fields.particles.displacement import displacement
from coarsefit.fields.particles.frames import Frames, MeanDiffusivity
from coarsefit.fields.particles.intervals import positive, share
from coarsefit.fields.particles.mixture import APART
from coarsefit.fields.particles.populations import KNEE
from coarsefit.fields.particles.switching.likelihood import Chain, SwitchingLikelihood
from coarsefit.fields.particles.switching.search import Point, maximise
from coarsefit.fields.particles.units import unit_of

FEWEST_STEPS = 200
MOST_STATES = 3  # unless `populations` asks for more
BRIEFEST = 2.0  # the mean stay, in frames, below which two switches in one frame are common
FEWEST_SWITCHES = 10
REASON = "A filter follows the diffusive state through each track, and D is the states' mean over steps."


def solve(series: Series, options: Options, control: Control) -> Solution:
    if options.lag is not None or options.method not in ("auto", "likelihood"):
        name = "method" if options.lag is None else "lag"
        raise Refusal(
            "bad_field", f"`switching` has an estimator of its own, and takes no `{name}`.", "Leave it out.", name
        )
    require_increments(series, FEWEST_STEPS)
    fit = by_scan(series, options.model_copy(update={"method": "auto"}), control)
    frames = Frames.of(fit)
    best, settled = _choose(frames, options.populations)
    chain = best.chain
    check_depth(series, options, chain.variances.max() * frames.per_variance)

    def mean_of(chain: Chain) -> Floats:
        return np.array([best.likelihood.share_of_steps(chain) @ chain.variances * frames.per_variance])

    slopes = _slopes(best, mean_of)
    groups = np.searchsorted(frames.series.offsets, best.likelihood.edges, side="right") - 1
    samples = frames.sources[0][groups] + (best.likelihood.edges - frames.series.offsets[groups]) * frames.block
    mean = MeanDiffusivity(mean_of(chain)[0], best.errors(slopes)[0], slopes[0] @ best.influence, samples)
    fit = frames.answered(fit, mean, frames.noise(chain.noises, float(chain.blur[0])), REASON)
    found = _described(frames, best)
    section = Section(
        [ParticleAnswer(switching=found)],
        [_settled(settled), *_resolved(found, frames)],
        [plateau, jumps, residuals.stationarity],
    )
    return Solution(fit, section | frames.isotropy() | displacement(fit, scanned=frames.even_scan))


def _choose(frames: Frames, count: int | None) -> tuple[Point, bool]:
    """States are added while Schwarz's criterion improves and their diffusivities stand apart."""
    best = maximise(SwitchingLikelihood(frames.likelihood, count or 1))
    for more in range(2, 2 if count else MOST_STATES + 1):
        needed = best[0].height + np.log(frames.series.increments) * (2 * more + 1) / 2
        trial = maximise(SwitchingLikelihood(frames.likelihood, more), needed)
        if trial[0].height < needed or not trial[0].is_apart(APART):
            break
        best = trial
    return best


def _slopes(best: Point, function: Callable[[Chain], Floats]) -> Floats:
    nudges = 1e-6 * (np.abs(best.vector) + KNEE)
    moved = [function(Chain.of(vector, best.likelihood.count)) for vector in best.vector + np.diag(nudges)]
    return np.asarray((moved - function(best.chain)).T / nudges)


def _described(frames: Frames, best: Point) -> Switching:
    series, options, likelihood = frames.given, frames.scanned.options, best.likelihood
    multiple = float(student_multiple(len(likelihood.edges) - 1, options.level))
    order = np.argsort(best.chain.variances)
    frame, per_time = frames.series.dt, series.time_unit and f"1/{series.time_unit}"

    def estimates(function: Callable[[Chain], Floats]) -> list[tuple[float, float]]:
        return list(zip(function(best.chain).tolist(), best.errors(_slopes(best, function)).tolist(), strict=True))

    def shares(function: Callable[[Chain], Floats]) -> list[Parameter]:
        return [share(*each, multiple) for each in estimates(function)]

    def of_molecules(chain: Chain) -> Floats:
        time = frames.travel_time(chain.blur[0])
        kept = stays_in_focus(chain.variances * frames.per_variance, time, options.focal_depth or 0.0)
        restored = likelihood.share_of_steps(chain) / kept
        return np.asarray(restored / restored.sum())

    if likelihood.count == 1:
        return Switching(states=[], transitions=[], frames_averaged=frames.block)
    unit = unit_of(series, 0, squared=True, per_time=True)
    diffusivities = estimates(lambda chain: chain.variances * frames.per_variance)
    leaving = [positive(*each, multiple, None) for each in estimates(lambda chain: -np.diag(chain.generator) / frame)]
    occupancies, of_steps = shares(lambda chain: chain.occupancy), shares(likelihood.share_of_steps)
    molecules = shares(of_molecules) if options.focal_depth else None
    states = [
        DiffusiveState(
            diffusivity=symmetric(diffusivities[k][0], diffusivities[k][1], multiple, unit, lowest=0),
            dwell_time=OpenEnded.inverse_of(
                leaving[k].value, leaving[k].interval[0], leaving[k].interval[1], multiple, series.time_unit
            ),
            occupancy=occupancies[k],
            share_of_steps=of_steps[k],
            share_of_molecules=molecules[k] if molecules else None,
        )
        for k in order.tolist()
    ]
    pairs = list(permutations(range(likelihood.count), 2))
    rates = estimates(lambda chain: np.array([chain.generator[order[i], order[j]] for i, j in pairs]) / frame)
    transitions = [
        Transition(origin=i + 1, destination=j + 1, rate=positive(*rate, multiple, per_time))
        for (i, j), rate in zip(pairs, rates, strict=True)
    ]
    return Switching(states=states, transitions=transitions, frames_averaged=frames.block)


def _settled(settled: bool) -> Finding:
    return Finding(
        name="switching search",
        statistic=float(settled),
        measures="1 if the search for the states and their rates settled, else 0.",
        failed=not settled,
        code="not_converged",
        seen="The search for the states and their rates did not settle.",
        remedy="Give fewer `populations`, or give `noise` and `averaging`.",
    )


def _resolved(found: Switching, frames: Frames) -> list[Finding]:
    """A stay must last some frames, and enough stays must end within the tracks."""
    stays = [state.dwell_time.value / frames.series.dt for state in found.states]
    ended = [
        s.share_of_steps.value * frames.series.increments / stay for s, stay in zip(found.states, stays, strict=True)
    ]
    switches, briefest = min(ended, default=0.0), min(stays, default=np.inf)
    few = Finding(
        name="switches",
        statistic=switches,
        measures=f"The stays that end within the tracks, in the state with fewest; at least {FEWEST_SWITCHES}.",
        failed=switches < FEWEST_SWITCHES,
        code="few_switches",
        seen=f"A state is left only about {switches:.0f} times, so the rates and occupancies are rough."
        if stays
        else "One diffusive state describes the tracks.",
        remedy="Quote the upper ends of the rates, or give `model=brownian`." if stays else "Give `model=brownian`.",
        attempt={"model": "brownian"},
    )
    brief = Finding(
        name="dwell time",
        statistic=briefest,
        measures=f"The shortest mean stay, in frames; at least {BRIEFEST:g}.",
        failed=briefest < BRIEFEST,
        code="fast_switching",
        seen=f"A state lasts only {briefest:.2g} frames, so its rates and its diffusivity blur together.",
        remedy="Use shorter frames, or fewer `populations`. Wrong links between frames look like such a state.",
    )
    return [few, brief] if stays else [few]
