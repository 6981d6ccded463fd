"""A record to add parts to, and ways to read them from an answer."""

import numpy as np
from coarsefit import simulate

DT, SAMPLES = 0.1, 6000
TIMES = DT * np.arange(SAMPLES)


def path(drift="-x", variance=2, seed=1, samples=SAMPLES, dt=DT):
    return simulate({"drift": drift, "variance": variance}, samples=samples, dt=dt, seed=seed)[:, 0]


def kinds(result):
    return sorted(part.kind for part in result.parts)


def part(result, kind):
    (found,) = (each for each in result.parts if each.kind == kind)
    return found


def covers(estimate, value):
    return abs(estimate.value - value) < 3.3 * estimate.stderr
