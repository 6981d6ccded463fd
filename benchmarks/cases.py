"""Requests that exercise every preset and method, and the awkward shapes of data, at any size."""

import numpy as np
from coarsefit import simulate
from systems import noisy, paths

TEN = [f"x{k}" for k in range(1, 11)]


def well(n, seed):
    dt = 0.1 if n < 10_000 else 0.02
    return {"values": noisy(paths("x - x^3", 0.6, n, dt, 1, seed), 0.15, seed)[0], "dt": dt}


def ou(n, seed):
    return {"values": noisy(paths("-x", 2, n, 0.05, 1, seed), 0.3, seed)[0], "dt": 0.05}


def irregular(n, seed):
    kept = np.sort(np.random.default_rng(seed).choice(4 * n, n, replace=False))
    return {"values": noisy(paths("x - x^3", 0.6, 4 * n, 0.01, 1, seed), 0.1, seed)[0, kept], "time": kept * 0.01}


def tracks(n, seed, length=100):
    walks = noisy(paths("0", 1, length, 1.0, n // length, seed, start=[0, 0]), 0.5, seed)
    return {"values": walks.reshape(-1, 2), "track": np.repeat(np.arange(len(walks)), length), "dt": 1.0}


def tiny_tracks(n, seed):
    return tracks(n, seed, 5)


def chain(n, seed, states=10):
    symbols = TEN[:states]
    drift = {x: f"-{x} + 0.4*{before}" for x, before in zip(symbols, np.roll(symbols, 1), strict=True)}
    return {"values": noisy(paths(drift, 1, n, 0.05, 1, seed, start=[0] * states), 0.1, seed)[0], "dt": 0.05}


def plane(n, seed):
    return chain(n, seed, 2)


def saturating(n, seed):
    return {"values": noisy(paths("-2*tanh(x/0.7)", "0.5*exp(0.3*x)", n, 0.04, 1, seed), 0.05, seed)[0], "dt": 0.04}


def angle(n, seed):
    turning = paths("0.3 - sin(x)", 1.5, n, 0.05, 1, seed)[0]
    return {"values": turning % (2 * np.pi), "dt": 0.05, "period": 2 * np.pi}


def wrapped(n, seed):
    return angle(n, seed) | {"period": None}


def drifters(n, seed):
    drift = {"x1": "x3", "x2": "x4", "x3": "-x3", "x4": "-x4"}
    moving = paths(drift, {"x1": 0, "x2": 0, "x3": 2, "x4": 2}, 500, 0.25, n // 500, seed, start=[0] * 4)
    return {"values": moving[..., :2].reshape(-1, 2), "track": np.repeat(np.arange(len(moving)), 500), "dt": 0.25}


def ticks(n, seed):
    rng = np.random.default_rng(seed)
    return {"values": 50 * np.exp(rng.normal(0, 6e-5, (n, 1)).cumsum(axis=0) + rng.normal(0, 2e-4, (n, 1))), "dt": 1.0}


def ripples(n, seed):
    return {"values": simulate("two-scale", samples=n, dt=0.05, seed=seed), "dt": 0.05}


def flawed(n, seed):
    """A trend, a season and spikes."""
    data, rows = ou(n, seed), np.arange(n)[:, None]
    return data | {"values": data["values"] + 4 * rows / n + 2 * np.sin(rows / 30) + 12 * (rows % 997 == 500)}


def shifted(n, seed):
    data = ou(n, seed)
    return data | {"values": data["values"] + 5 * (np.arange(n)[:, None] > 0.4 * n)}


def angles(n, seed):
    drift = {"x": "-3*sin(2*x) + sin(y)", "y": "-2*sin(y - x)"}
    return {"values": paths(drift, 2, n, 0.1, 1, seed, start=[0, 0])[0] % (2 * np.pi), "dt": 0.1, "period": 2 * np.pi}


def switching(n, seed):
    rng = np.random.default_rng(seed)
    sizes = np.where(np.cumsum(rng.random((n // 100, 100, 1)) < 0.05, axis=1) % 2, 1.0, 0.2)
    walks = (sizes * rng.standard_normal((n // 100, 100, 2))).cumsum(axis=1)
    return tracks(n, seed) | {"values": noisy(walks, 0.1, seed).reshape(-1, 2)}


def simulated(model, truth, dt, **plan):
    return lambda n, seed: {"values": simulate(model, truth, samples=n, dt=dt, seed=seed, **plan), "dt": dt}


def assets(n, seed):
    own, shared = (ticks(n, seed + k)["values"] for k in (1, 2))
    return {"values": np.hstack([shared, own * shared / 50]), "dt": 1.0}


def heston(n, seed):
    model = {"drift": {"x": "0", "v": "4*(0.04 - v)"}, "variance": {"x": "v", "v": "0.1*v"}, "observe": "x"}
    return {"values": np.exp(simulate(model, samples=n, dt=1 / 252, start=[0, 0.04], seed=seed)), "dt": 1 / 252}


OSCILLATOR = {"drift": {"x": "v", "v": "-gamma*v - k*x"}, "volatility": {"v": "sigma"}, "observe": "x"}
VAN_DER_POL = OSCILLATOR | {"drift": {"x": "v", "v": "mu*v - b*x^2*v - k*x"}}
JUMPING = {"drift": "-k*x", "volatility": "sigma", "jumps": {"rate": "lam", "mean": "m", "sd": "q"}}
FORCED = {"drift": "-k*x + a*sin(0.7*t)", "volatility": "sigma"}
ringing = simulated(OSCILLATOR, {"gamma": 0.3, "k": 6, "sigma": 1}, 0.15, noise=0.1)
cycling = simulated(VAN_DER_POL, {"mu": 0.7, "b": 1, "k": 2, "sigma": 0.6}, 0.1, noise=0.1, start=[1, 0])
jumping = simulated(JUMPING, {"k": 1, "sigma": 1, "lam": 0.2, "m": 2, "q": 1}, 0.05, noise=0.1)
forced = simulated(FORCED, {"k": 1, "a": 2, "sigma": 1}, 0.05, noise=0.1)
COUPLED = {"drift": {x: f"-a{x}*{x} + b{x}*{y}" for x, y in zip(TEN, np.roll(TEN, 1), strict=True)}, "variance": "g"}
SATURATING = {"drift": "-a*tanh(x/w)", "variance": "g*exp(c*x)"}

CASES = {
    "`ou`": (ou, {"model": "ou"}),
    "`double-well`": (well, {"model": "double-well"}),
    "`landau`": (well, {"model": "landau"}),
    "`double-well-two-noise`": (well, {"model": "double-well-two-noise"}),
    "`brownian`, tracks of 100": (tracks, {"model": "brownian"}),
    "`brownian`, tracks of 5": (tiny_tracks, {"model": "brownian"}),
    "`eddy-diffusivity`": (drifters, {"model": "eddy-diffusivity"}),
    "`integrated-variance`": (ticks, {"model": "integrated-variance"}),
    "`nonparametric`": (well, {"model": "nonparametric"}),
    "`nonparametric`, two states": (plane, {"model": "nonparametric"}),
    "`auto`": (well, {}),
    "`auto`, fast scales": (ripples, {}),
    "`auto`, an angle": (angle, {}),
    "`auto`, no candidate fits": (wrapped, {}),
    "`auto`, two states": (plane, {}),
    "`auto`, ten states": (chain, {}),
    "`auto`, tracks of 5": (tiny_tracks, {}),
    "`auto`, a trend, a season and spikes": (flawed, {}),
    "`auto`, a level shift": (shifted, {}),
    "`auto`, two angles": (angles, {}),
    "`auto`, inertia": (ringing, {}),
    "`auto`, jumps": (jumping, {}),
    "`inertial`": (ringing, {"model": "inertial"}),
    "van der Pol, velocity hidden": (cycling, {"model": VAN_DER_POL}),
    "Stated jumps": (jumping, {"model": JUMPING}),
    "Forced by time": (forced, {"model": FORCED}),
    "`heston`": (heston, {"model": "heston"}),
    "`linear`, ten states": (chain, {"model": "linear"}),
    "`trap`": (ou, {"model": "trap"}),
    "`switching`": (switching, {"model": "switching"}),
    "`integrated-variance`, two assets": (assets, {"model": "integrated-variance"}),
    "`rolling`, windows of 50": (ou, {"model": "ou", "rolling": {"width": 50}}),
    "Ten coupled states": (chain, {"model": COUPLED}),
    "Nonlinear parameters": (saturating, {"model": SATURATING}),
    "Irregular times, `double-well`": (irregular, {"model": "double-well"}),
    "`include=events,smoothed`": (well, {"model": "double-well", "include": ["events", "smoothed"]}),
    "`include=comparison`": (well, {"model": "double-well", "include": ["comparison"]}),
    "`likelihood`, `ou`": (ou, {"model": "ou", "method": "likelihood"}),
    **{
        f"`{method}`": (data, {"model": model, "method": method})
        for data, model, methods in (
            (well, "double-well", ["gapped-moments", "likelihood", "subsampled", "subsampled-equilibrium"]),
            (well, "double-well", ["semiparametric", "unscented", "density"]),
            (ou, "ou", ["autocorrelation", "autocorrelation-slope"]),
            (drifters, "eddy-diffusivity", ["shift-averaged", "box-averaged"]),
            (ticks, "integrated-variance", ["two-scale", "frequency-domain"]),
        )
        for method in methods
    },
}
