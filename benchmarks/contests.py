"""For a seed, a fresh record, and what we and a peer each do with it."""

import io
from functools import cache

import numpy as np
from cases import OSCILLATOR, VAN_DER_POL
from coarsefit import estimate, simulate
from scipy.optimize import minimize
from systems import driven, noisy, paths

LANDAU, OU, WELL = {"dt": 0.003, "model": "landau"}, {"dt": 0.01, "model": "ou"}, {"dt": 0.1, "model": "double-well"}
NEAR = 1.2  # times the truth, where a peer's search starts. Ours is given no start.


def multiscale(seed):
    return noisy(driven("x/2 - 2*x^3", "sqrt(1.6 + x^2)", 1_000_000, 0.003, 1, seed, 0.003), 0.05, seed)[0, :, 0]


def noisy_ou(samples, seed):
    return noisy(paths("-x", 2, samples, 0.01, 1, seed), 0.3, seed)[0, :, 0]


def double_well(seed):
    return noisy(paths("x - x^3", 0.5, 2500, 0.1, 1, seed), 0.15, seed)[0, :, 0]


def in_process(seed):
    from kramersmoyal import km

    x = multiscale(seed)
    return lambda: estimate(x, **LANDAU), lambda: km(x, powers=2)


def over_http(seed, client):
    from kramersmoyal import km

    x, file = multiscale(seed), io.BytesIO()
    np.save(file, x)
    upload = {"file": ("x.npy", file.getvalue())}
    return lambda: client.post("/estimate", data=LANDAU, files=upload).raise_for_status(), lambda: km(x, powers=2)


def linear_fit(seed):
    from SFI import OverdampedLangevinInference, TrajectoryCollection
    from SFI.bases import monomials_up_to

    x, basis = noisy_ou(1_000_000, seed), monomials_up_to(order=1, dim=1, rank="vector")

    def peer():
        inference = OverdampedLangevinInference(TrajectoryCollection.from_arrays(X=x[:, None], dt=OU["dt"]))
        inference.compute_diffusion_constant()
        inference.infer_force_linear(basis)
        return np.asarray(inference.force_coefficients)

    return lambda: estimate(x, **OU), peer


def many_tracks(seed, lost=0.0):
    import pandas as pd
    import trackpy

    tracks = noisy(paths("0", 1, 1000, 1.0, 1000, seed, start=[0, 0]), 0.5, seed)
    tracks[np.random.default_rng(seed).random(tracks.shape[:2]) < lost] = np.nan
    particle, frame = np.indices(tracks.shape[:2]).reshape(2, -1)
    table = pd.DataFrame(
        {"particle": particle, "frame": frame, "x": tracks[..., 0].ravel(), "y": tracks[..., 1].ravel()}
    )
    table = table.dropna()
    return lambda: estimate(tracks, dt=1, model="brownian"), lambda: trackpy.emsd(table, 1, 1)


def filterpy_pass(x):
    """The state and a cubic's four coefficients, with one Euler step between samples."""
    from filterpy.kalman import MerweScaledSigmaPoints, UnscentedKalmanFilter

    def move(point, dt):
        moved, (state, c0, c1, c2, c3) = point.copy(), point
        moved[0] += dt * (c0 + state * (c1 + state * (c2 + state * c3)))
        return moved

    points = MerweScaledSigmaPoints(5, alpha=np.sqrt(3 / 5), beta=2, kappa=0)
    unscented = UnscentedKalmanFilter(5, 1, WELL["dt"], lambda point: point[:1], move, points)
    unscented.x, unscented.Q, unscented.R = np.array([x[0], 0, 1, 0, -1]), np.diag([0.05, 0, 0, 0, 0]), 0.15**2
    unscented.P *= 0.1
    for sample in x[1:]:
        unscented.predict()
        unscented.update(sample)


def unscented_pass(seed):
    from coarsefit.api.presets import PRESETS
    from coarsefit.core.control import Control
    from coarsefit.core.options import Options
    from coarsefit.data.series import Series
    from coarsefit.estimators.classical.unscented import filter_for
    from coarsefit.filters.frame import Lanes
    from coarsefit.filters.interface import filter_record

    x = double_well(seed)
    fit = PRESETS["double-well"].solve(Series.build(x, dt=WELL["dt"]), Options(), Control()).fit
    lane = Lanes(fit.theta[-1:, None], np.array([[0.15**2]]), np.zeros(1), np.zeros((1, 1)))
    return (
        lambda: filter_record(filter_for(fit, fit.series), lane),
        lambda: filterpy_pass(x),
    )


def whole_request(seed, client):
    x = double_well(seed)
    return (
        lambda: client.post("/estimate", json={"data": x.tolist()} | WELL).raise_for_status(),
        lambda: filterpy_pass(x),
    )


def oscillator(seed):
    """At a tenth of the times of a finer record, drawn at random."""
    import celerite2

    truth = {"gamma": 0.5, "k": 4, "sigma": 2}
    fine = simulate(OSCILLATOR, truth, samples=1_000_000, dt=0.01, noise=0.3, seed=seed)[:, 0]
    rows = np.flatnonzero(np.random.default_rng(seed).random(len(fine)) < 0.1)
    times, x = 0.01 * rows, fine[rows]

    def cost(vector):
        sd, frequency, quality, noise = np.exp(vector[:4])
        term = celerite2.terms.SHOTerm(sigma=sd, w0=frequency, Q=quality)
        return -celerite2.GaussianProcess(term, times, mean=vector[4], diag=noise**2).log_likelihood(x)

    start = np.append(np.log(np.array([1, 2, 4, 0.3]) * NEAR), 0)
    return lambda: estimate(x, time=times, model="inertial"), lambda: minimize(cost, start, method="L-BFGS-B")


@cache
def extended_filter():
    """The cost of van der Pol's equation with its gradient, by one Euler step between samples. It is compiled once."""
    import jax
    import jax.numpy as jnp
    from dynamax.nonlinear_gaussian_ssm import ParamsNLGSSM, extended_kalman_filter

    def cost(vector, x):
        mu, b, k, sigma, noise = jnp.exp(vector)

        def move(s):
            return s + 0.1 * jnp.array([s[1], (mu - b * s[0] ** 2) * s[1] - k * s[0]])

        shocks = sigma**2 * jnp.array([[0.1**3 / 3, 0.1**2 / 2], [0.1**2 / 2, 0.1]])
        first = jnp.array([x[0, 0], 0]), jnp.eye(2)
        model = ParamsNLGSSM(*first, move, shocks, lambda s: s[:1], noise**2 * jnp.eye(1))
        return -extended_kalman_filter(model, x).marginal_loglik

    return jax.jit(jax.value_and_grad(cost))


def van_der_pol(seed):
    import jax

    truth = {"mu": 1, "b": 1, "k": 1, "sigma": 0.5}
    x = simulate(VAN_DER_POL, truth, samples=10_000, dt=0.1, noise=0.1, start=[2, 0], seed=seed)

    def peer():
        with jax.enable_x64():
            minimize(extended_filter(), np.log([*truth.values(), 0.1]) + np.log(NEAR), (x,), "L-BFGS-B", jac=True)

    return lambda: estimate(x, dt=0.1, model=VAN_DER_POL), peer


def real_series(_seed, file, dt):
    from statsforecast.models import AutoARIMA

    x = np.loadtxt(file)
    return lambda: estimate(x, dt=dt), lambda: AutoARIMA().fit(x)
