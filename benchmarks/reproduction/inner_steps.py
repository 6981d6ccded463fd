"""The bias that the simulator's inner steps leave, and its speed: a table of docs/benchmarks.md."""

import time
from dataclasses import replace

import numpy as np
from coarsefit import simulate
from coarsefit.api.pipeline import warm_up
from coarsefit.core.control import Control
from coarsefit.simulation.instrument import Exposure, observe
from coarsefit.simulation.systems.catalogue import SYSTEMS

TRACKS = 1_000_000
# Long enough for the fast scales to have been forgotten several times.
DURATIONS = {
    "two-scale": 0.2,
    "two-scale-2d": 0.2,
    "fast-ou": 0.2,
    "fast-ou-multiplicative": 0.2,
    "lorenz": 0.08,
    "lorenz-multiplicative": 0.08,
    "burgers": 0.04,
    "kuramoto-sivashinsky": 0.0006,
    "triad": 0.14,
    "shear-flow": 20.0,
    "taylor-green": 20.0,
    "groundwater": 0.14,
    "heston": 0.064,
}


def spread(system, duration, stretch, seed):
    """The displacement's total variance and its relative error, with inner steps `stretch` times the usual."""
    scheme = system.dynamics(system.parameters())
    scheme = replace(scheme, steps_per_time=lambda reach, usual=scheme.steps_per_time: usual(reach) / stretch)
    starts = np.tile([*system.start, *[0.0] * bool(system.path_limit)], (TRACKS, 1))
    ends = observe(scheme, starts, 2, duration, Exposure.of(0), np.zeros(1), seed, Control())[:, 1, : len(system.start)]
    squares = np.sum((ends - ends.mean(axis=0)) ** 2, axis=1)
    return squares.mean(), squares.std() / squares.mean() / np.sqrt(TRACKS)


def seconds(model, **fields):
    before = time.process_time()
    simulate(model, **fields)
    return time.process_time() - before


def main():
    warm_up()
    print("| System | Default record | Bias at the usual step | At four times that step |\n" + "|---" * 4 + "|")
    for name, duration in DURATIONS.items():
        (fine, error), *others = (spread(SYSTEMS[name], duration, k, seed) for seed, k in enumerate((0.25, 1, 4)))
        cells = [f"{100 * (value / fine - 1):+.1f} ± {100 * np.hypot(error, own):.1f}%" for value, own in others]
        print(f"| `{name}` | {seconds(name):.2g} s | {' | '.join(cells)} |", flush=True)
    well = {"drift": "x - x^3", "variance": 0.5}
    print(f"smoothed-ou: {seconds('smoothed-ou'):.2g} s")
    for tracks in (1, 1000):
        print(f"formulas, {tracks} tracks: {seconds(well, samples=10**6 // tracks, dt=0.01, tracks=tracks):.2g} s")


if __name__ == "__main__":
    main()
