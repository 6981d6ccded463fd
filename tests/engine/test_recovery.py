"""Known systems come back within their own errors, and those errors are as small as they should be."""

import numpy as np
import pytest
from coarsefit import estimate, simulate
from scipy.special import i0
from twins import ou_path

OU = {"drift": "-k*x", "variance": "g"}
WELL = {"drift": "a*x - b*x^3", "variance": "g"}
WELL_TRUTH = {"a": 1, "b": 1, "g": 0.5}


def assert_recovers(result, truth, precision):
    assert result.verdict.status == "reliable", result.verdict
    for name, value in truth.items():
        found = result.parameters[name]
        assert abs(found.value - value) < 3.5 * found.stderr, (name, found)
        assert found.stderr < precision * abs(value), (name, found)


def noisy(values, sd, seed=1):
    return values + sd * np.random.default_rng(seed).standard_normal(np.shape(values))


@pytest.mark.parametrize(
    ("model", "truth", "run"),
    [
        (WELL, WELL_TRUTH, {}),
        (
            {"drift": "a*x - b*x^3", "variance": "p + q*x^2"},
            {"a": 1, "b": 2, "p": 1.6, "q": 1},
            {"dt": 0.005, "samples": 200_000},
        ),
        ({"drift": "-a*tanh((x - c)/w)", "diffusivity": "D"}, {"a": 2e3, "c": 3e4, "w": 700, "D": 1e6}, {"start": 3e4}),
        ({"drift": "k*(m - x)", "volatility": "s*x^p"}, {"k": 1, "m": 2, "s": 0.3, "p": 0.8}, {"start": 2}),
        ({"drift": "-a*sin(k*x) - x/10", "diffusivity": "D"}, {"a": 1, "k": 3, "D": 0.5}, {}),
        ({"drift": "-a*max(x, 0) - b*min(x, 0)", "variance": "g"}, {"a": 1, "b": 3, "g": 1}, {}),
        ({"drift": "-k*x", "volatility": "where(x < c, p, q)"}, {"k": 1, "c": 0.3, "p": 0.6, "q": 1}, {"dt": 0.01}),
        ({"drift": "-D*k*x", "diffusivity": "D"}, {"D": 0.5, "k": 3}, {}),
        ({"drift": "-x", "variance": "g"}, {"g": 2}, {}),
        ({"drift": "a*x - b*x^3", "variance": 0.5}, {"a": 1, "b": 1}, {}),
        (
            {"potential": "a*(x^2 - 1)^2 + k*(y - x)^2", "diffusivity": "D"},
            {"a": 0.25, "k": 1, "D": 0.3},
            {"start": [0, 0]},
        ),
        (
            {"drift": {"x": "-a*x + b*y", "y": "-c*y"}, "variance": {"x": "p", "y": "q", "x,y": "r"}},
            {"a": 1, "b": 1, "c": 2, "p": 1, "q": 2, "r": 0.9},
            {},
        ),
    ],
    ids=[
        *("cubic", "state-dependent noise", "nonlinear", "power", "frequency", "kink", "threshold", "shared"),
        *("known drift", "known variance", "potential", "cross term"),
    ],
)
def test_models(model, truth, run):
    run = {"samples": 60_000, "dt": 0.02} | run
    path = simulate(model, truth, **run)
    smooth = "where" not in str(model)
    assert_recovers(estimate(noisy(path, 0.1 * path.std() * smooth), dt=run["dt"], model=model), truth, 0.2)


def test_ten_states():
    states = range(1, 11)
    model = {
        "drift": {f"x{i}": f"b*x{i % 10 + 1} - a{i}*x{i}" for i in states},
        "variance": {f"x{i}": f"g{i}" for i in states},
    }
    truth = {"b": 0.4} | {f"a{i}": 1 + i / 10 for i in states} | {f"g{i}": i for i in states}
    assert_recovers(
        estimate(noisy(simulate(model, truth, samples=30_000, dt=0.02), 0.1), dt=0.02, model=model), truth, 0.1
    )


@pytest.mark.parametrize("method", ["auto", "gapped-moments", "likelihood"])
def test_white_noise_is_measured_and_corrected(method):
    result = estimate(
        noisy(simulate(WELL, WELL_TRUTH, samples=50_000, dt=0.02), 0.25), dt=0.02, model=WELL, method=method
    )
    assert_recovers(result, WELL_TRUTH, 0.1)
    assert (result.noise.kind, result.noise.sd[0]) == ("white", pytest.approx(0.25, rel=0.02))
    assert result.scan.variance["x"].subsampled.parameters["g"].value[0] == pytest.approx(
        0.5 + 2 * 0.25**2 / 0.02, rel=0.03
    )


def test_correlated_noise_is_stepped_over():
    rng = np.random.default_rng(2)
    result = estimate(ou_path(rng, 100_000, 0.01) + ou_path(rng, 100_000, 0.01, 50, 9), dt=0.01, model=OU)
    assert_recovers(result, {"k": 1, "g": 2}, 0.08)
    assert (result.method, result.noise.kind) == ("gapped-moments", "correlated")
    assert result.noise.sd[0] == pytest.approx(0.3, rel=0.1)
    assert result.lag.variance["x"] > 0.04


def test_a_fast_velocity_is_homogenised():
    fine = np.cumsum(ou_path(np.random.default_rng(3), 1_000_000, 0.002, rate=20, variance=400)) * 0.002
    assert_recovers(estimate(fine[::5], dt=0.01, model="brownian"), {"D": 0.5}, 0.04)


def test_the_false_plateau_of_a_rippled_potential_is_passed():
    path = simulate({"drift": "-x + 10*sin(10*x)", "diffusivity": 1}, samples=600_000, dt=0.0004)
    result = estimate(path, dt=0.0004, model=OU)
    assert result.scan.variance["x"].parameters["g"].value[0] == pytest.approx(2, rel=0.05)
    assert result.parameters["g"].value == pytest.approx(2 / i0(1) ** 2, rel=0.07)


@pytest.mark.parametrize("method", ["gapped-moments", "likelihood"])
def test_interval_averaging_is_detected(method):
    means = ou_path(np.random.default_rng(4), 1_000_000, 0.006).reshape(-1, 50).mean(axis=1)
    result = estimate(means, dt=0.3, model=OU, method=method)
    assert_recovers(result, {"k": 1, "g": 2}, 0.04)
    assert result.noise.kind == "none"
    assert result.noise.averaging == pytest.approx(1, abs=0.1)


def test_known_averaging_uncovers_the_noise_that_it_hides():
    means = noisy(ou_path(np.random.default_rng(5), 1_000_000, 0.002).reshape(-1, 50).mean(axis=1), 0.25)
    assert estimate(means, dt=0.1, model=OU).noise.sd[0] == pytest.approx(np.sqrt(0.25**2 - 2 * 0.1 / 6), rel=0.1)
    assert estimate(means, dt=0.1, model=OU, averaging=1).noise.sd[0] == pytest.approx(0.25, rel=0.05)


@pytest.mark.parametrize(
    ("method", "dt", "noise"), [("gapped-moments", 0.25, 0), ("auto", 0.25, 0.2), ("auto", 0.5, 0)]
)
def test_long_steps_leave_no_bias(method, dt, noise):
    path = noisy(simulate(WELL, WELL_TRUTH, samples=100_000 if method != "auto" else 15_000, dt=dt), noise)
    assert_recovers(estimate(path, dt=dt, model=WELL, method=method), WELL_TRUTH, 0.08)


def test_irregular_times_gaps_and_missing_values():
    rng = np.random.default_rng(6)
    path, times = noisy(ou_path(rng, 400_000, 0.0025), 0.2), 0.0025 * np.arange(400_000)
    path[50_000:58_000] = path[rng.random(400_000) < 0.01] = np.nan
    kept = rng.random(400_000) < 0.1
    assert_recovers(estimate(path[kept], time=times[kept], model=OU), {"k": 1, "g": 2}, 0.06)


def test_no_increment_spans_two_tracks():
    rng = np.random.default_rng(7)
    lengths = rng.integers(1, 12, 3000)
    tracks = [1e3 * rng.standard_normal(2) + rng.standard_normal((length, 2)).cumsum(axis=0) for length in lengths]
    result = estimate(
        noisy(np.vstack(tracks), 0.5), dt=0.5, track=np.repeat(np.arange(3000), lengths), model="brownian"
    )
    assert_recovers(result, {"D": 1}, 0.03)
    assert (result.input.tracks, result.input.samples) == (np.sum(lengths > 1), lengths[lengths > 1].sum())


def test_each_samples_own_error_is_used():
    rng = np.random.default_rng(8)
    errors = rng.choice([0.02, 1.5], 4000)
    values = ou_path(rng, 4000, 0.1) + errors * rng.standard_normal(4000)
    weighted = estimate(values, dt=0.1, model=OU, noise=errors)
    assert_recovers(weighted, {"k": 1, "g": 2}, 0.12)
    assert weighted.parameters["g"].stderr < 0.6 * estimate(values, dt=0.1, model=OU).parameters["g"].stderr


def test_noise_that_depends_on_the_state_does_not_pass_for_dynamics():
    path = simulate(WELL, WELL_TRUTH, samples=4000, dt=0.05)
    result = estimate(noisy(path, 0.2 * np.exp(-0.4 * path)), dt=0.05, model=WELL)
    assert_recovers(result, WELL_TRUTH, 0.25)
    assert result.noise.sd_ratio[0] == pytest.approx(np.exp(-0.4 * path.std()), rel=0.1)


def test_an_angle_on_a_tilted_ring():
    model, truth = {"drift": "F - a*sin(x)", "diffusivity": "D"}, {"F": 0.5, "a": 1, "D": 0.5}
    angles = noisy(simulate(model, truth, samples=50_000, dt=0.02), 0.1) % (2 * np.pi)
    assert_recovers(estimate(angles, dt=0.02, model=model, period=2 * np.pi), truth, 0.12)


@pytest.mark.parametrize("memory", ["white", "correlated"])
def test_intervals_cover(memory):
    covered = []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        noise = 0.3 * rng.standard_normal(20_000) if memory == "white" else ou_path(rng, 20_000, 0.02, 60, 10)
        found = estimate(ou_path(rng, 20_000, 0.02) + noise, dt=0.02, model=OU, level=0.8).parameters
        covered += [found[name].interval[0] < value < found[name].interval[1] for name, value in (("k", 1), ("g", 2))]
    assert np.mean(covered) == pytest.approx(0.8, abs=0.09)
