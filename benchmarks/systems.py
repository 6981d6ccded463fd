"""Simulated records whose effective equation is known, for the benchmarks."""

import argparse
import secrets

import numpy as np
from coarsefit import simulate
from scipy.signal import lfilter


def arguments(description, replicates):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--replicates", type=int, default=replicates)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--only", default="", help="part of a case's name")
    parsed = parser.parse_args()
    print(f"seed {parsed.seed}, {parsed.replicates} replicates")
    return parsed


def paths(drift, variance, samples, dt, count, seed, start=0.0, average=1):
    """(count, samples, states), after a twentieth more to forget the start; each the mean of `average` finer ones."""
    spare = samples // 20
    model = {"drift": drift, "variance": variance}
    fine = simulate(model, samples=(samples + spare) * average, dt=dt / average, start=start, tracks=count, seed=seed)
    return fine.reshape(count, samples + spare, average, -1).mean(axis=2)[:, spare:]


def driven(drift, coupling, samples, dt, count, seed, memory, start=0.0):
    """A state pushed by a fast Ornstein-Uhlenbeck process. In the limit, `coupling` is its Stratonovich volatility."""
    drifts = {"x": f"{drift} + ({coupling})*y/sqrt({2 * memory})", "y": f"-y/{memory}"}
    return paths(drifts, {"x": "0", "y": 2 / memory}, samples, dt, count, seed, [start, 0.0])[..., :1]


def noisy(values, sd, seed, memory=0.0):
    """`memory` is in samples."""
    decay = np.exp(-1 / memory) if memory else 0.0
    shocks = np.random.default_rng([seed, 1]).standard_normal(values.shape)
    return values + sd * lfilter([np.sqrt(1 - decay**2)], [1, -decay], shocks, axis=1)
