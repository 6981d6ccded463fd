"""Models with hidden states, found with no start values; and what is said where they cannot be."""

import numpy as np
import pytest
from coarsefit import estimate, simulate
from coarsefit.estimators.likelihood.evidence import inverse_information


def hidden(drift, volatility, observe="x"):
    return {"drift": drift, "volatility": volatility, "observe": observe}


def assert_recovers(result, truth):
    for name, value in truth.items():
        found = result.parameters[name]
        assert found.value == pytest.approx(value, abs=3 * found.stderr) and found.stderr < abs(value) / 2, name


def codes(result):
    return [reason.code for reason in result.verdict.reasons]


def test_a_hidden_prey_is_not_taken_for_noise():
    model = hidden({"p": "a - c*exp(p) - b*exp(n)", "n": "exp(p) - d"}, {"p": "s"}, "exp(n)")
    truth = {"a": 1, "c": 0.4, "b": 0.02, "d": 0.8, "s": 0.2}
    path = simulate(model, truth, samples=1500, dt=0.2, start=[0, 3.5], noise=1, seed=1)
    assert_recovers(estimate(path, dt=0.2, model=model), truth)


def test_a_limit_cycle_is_neither_a_season_nor_lost_at_a_gap():
    model = hidden({"x": "a*x - b*x^3 - w", "w": "e*x"}, {"x": "s"})
    path = simulate(model, truth := {"a": 1, "b": 0.33, "e": 0.08, "s": 0.25}, samples=1200, dt=0.3, noise=0.1, seed=1)
    path[np.arange(1200) % 150 > 130] = np.nan
    assert_recovers(result := estimate(path, dt=0.3, model=model), truth)
    assert "correlated_residuals" not in codes(result)
    ringing = simulate("inertial", {"gamma": 0.02, "k": 25, "mean": 0, "sigma": 1}, samples=3000, dt=0.1, seed=1)
    assert not estimate(ringing, dt=0.1, model="inertial").parts


def test_a_hidden_volatility_is_the_same_in_any_units():
    model = hidden({"x": 0, "h": "kappa*(m - h)"}, {"x": "exp(h/2)", "h": "eta"})
    truth = {"kappa": 12, "m": -3.5, "eta": 5}
    path = simulate(model, truth, samples=1300, dt=1 / 252, start=[0, -3.5], seed=1)
    plain, other = (estimate(path * a, dt=b / 252, model=model, noise="none") for a, b in ((1, 1), (1e-6, 1e4)))
    assert_recovers(plain, truth)
    assert other.parameters["m"].value - np.log(1e-16) == pytest.approx(plain.parameters["m"].value, abs=0.01)


def test_a_forced_box_behind_the_one_that_is_seen():
    model = hidden({"x": "-k*x - c*(x - d) + q*u", "d": "e*(x - d)"}, {"x": "s"})
    truth, inputs = {"k": 0.5, "c": 1, "q": 1.5, "e": 0.1, "s": 0.3}, {"u": np.sign(np.sin(np.arange(1500) / 40))}
    path = simulate(model, truth, dt=0.2, inputs=inputs, noise=0.1, seed=1)
    assert_recovers(estimate(path, dt=0.2, inputs=inputs, model=model), truth)


def test_an_input_that_is_switched_makes_no_jumps_and_takes_the_unit_of_its_state():
    model, inputs = hidden({"w": "(u - w)/T", "i": "3*(w - i)/T"}, {"w": "s"}, "i"), {"u": np.arange(600) // 50 % 2 * 9}
    path = simulate(model, truth := {"T": 0.4, "s": 0.2}, dt=0.5, inputs=inputs, noise=0.02, seed=1)
    result = estimate(path, dt=0.5, inputs=inputs, model=model, state_unit="K", time_unit="h")
    assert_recovers(result, truth)
    assert not result.model.jumps and [each.unit for each in result.parameters.values()] == ["h", "K/√h"]


def test_columns_that_take_turns_pass_the_tests_of_a_true_model():
    model = {"drift": {"x": "-a*x + c*y", "y": "-b*y"}, "volatility": "s"}
    truth = {"a": 1, "c": 0.8, "b": 0.5, "s": 1}
    path = simulate(model, truth, samples=10_000, dt=0.05, noise=0.1, seed=1)
    path[np.arange(10_000), np.random.default_rng(0).integers(2, size=10_000)] = np.nan
    result = estimate(path, dt=0.05, model=model)
    assert_recovers(result, truth)
    assert codes(result) == []


def test_a_column_that_begins_late_is_searched_too():
    model = {"drift": {"x": "-a*x + y", "y": "-b*y"}, "volatility": "s"}
    path = simulate(model, truth := {"a": 1, "b": 0.5, "s": 1}, samples=8000, dt=0.1, seed=1)
    path[:7000, 1] = np.nan
    assert_recovers(estimate(path, dt=0.1, model=model), truth)


@pytest.fixture(scope="module")
def reddened():
    return simulate(hidden({"x": "y - 2*x", "y": "-y/5"}, {"x": 1, "y": 1}), samples=3000, dt=0.1, seed=1, states=True)


def test_the_scale_of_a_hidden_state_is_named_as_undetermined(reddened):
    result = estimate(reddened[:, 0], dt=0.1, model=hidden({"x": "c*y - a*x", "y": "-b*y"}, {"x": "p", "y": "q"}))
    assert set(result.identifiability.undetermined) == {"c", "q"} and "undetermined" in codes(result)


def test_its_sign_is_named_as_arbitrary(reddened):
    result = estimate(reddened[:, 0], dt=0.1, model=hidden({"x": "c*y - a*x", "y": "-b*y"}, {"x": "p", "y": 1}))
    assert ["c"] in result.identifiability.arbitrary_signs and not result.identifiability.undetermined
    assert 0 < result.parameters["c"].interval[0] < 1 < result.parameters["c"].interval[1]


def test_the_band_of_a_state_with_no_noise_holds_the_error_of_its_parameters():
    model, inside = hidden({"x": "-k*x - w", "w": "e*x - w/10"}, {"x": "s"}), []
    for seed in range(8):
        both = simulate(model, {"k": 1, "e": 0.3, "s": 1}, samples=1000, dt=0.2, noise=0.05, seed=seed, states=True)
        band = estimate(both[:, 0], dt=0.2, model=model, include=["smoothed"]).smoothed.path["w"]
        inside.append((band.lower < both[:, 2]) & (both[:, 2] < band.upper))
    assert np.mean(inside) > 0.85


def test_noise_that_grows_with_the_state_is_found_behind_a_hidden_one():
    model = hidden({"x": "v", "v": "-g*v - k*x - x^3"}, {"v": "s"})
    path = simulate(model, truth := {"g": 1, "k": 2, "s": 1.5}, samples=1500, dt=0.2, seed=1)
    path += 0.15 * 1.5 ** (path / path.std()) * np.random.default_rng(0).standard_normal(path.shape)
    result = estimate(path, dt=0.2, model=model)
    assert_recovers(result, truth)
    assert result.noise.sd_ratio[0] == pytest.approx(1.5, rel=0.15)


def test_the_scan_sees_a_fast_state_that_the_model_lacks():
    path = simulate(hidden({"x": "v", "v": "y - v - x", "y": "-4*y"}, {"y": 4}), samples=6000, dt=0.05, seed=1)
    model = hidden({"x": "v", "v": "-g*v - k*x"}, {"v": "s"})
    assert "depends_on_scale" in codes(estimate(path, dt=0.05, model=model, noise="none"))


NEAR_ZERO = {"mu": 0.05, "kappa": 4, "theta": 0.04, "xi": 0.8, "rho": -0.8}


def test_a_variance_that_reaches_zero_is_seldom_simulated_beyond_it():
    both = simulate("heston", NEAR_ZERO, samples=20_000, dt=1 / 252, start=[0, 0.04], states=True, seed=1)
    assert np.mean(both[:, -1] < 0) < 0.02


def test_the_filters_bias_is_taken_out_and_owned_up_to():
    prices = simulate("heston", NEAR_ZERO, samples=2500, dt=1 / 252, start=[0, 0.04], seed=1)
    result = estimate(prices, dt=1 / 252, model="heston")
    for name in ("mu", "theta", "rho"):
        low, high = result.parameters[name].interval
        assert low < NEAR_ZERO[name] < high, name
    assert "rough_filter" in codes(result)


def test_a_direction_with_next_to_no_information_keeps_its_variance():
    assert np.diag(inverse_information(np.diag([1e4, 1e-16]))) == pytest.approx([1e-4, 1e16])
    assert (np.diag(inverse_information(np.ones((2, 2)))) > 1e10).all()


def test_the_rate_of_a_state_that_nothing_stirs_is_undetermined():
    path = simulate({"drift": "x - x^3", "volatility": "0.8"}, {}, samples=1000, dt=0.1, seed=1)
    model = hidden({"x": "c + a*x - b*x^3 - w", "w": "-r*w"}, {"x": "s"}) | {"bounds": {"r": [0, 3]}}
    result = estimate(path, dt=0.1, model=model, noise="none")
    assert "r" in result.identifiability.undetermined
    assert result.parameters["c"].stderr > 0.8 / np.sqrt(100) / 2  # what the record would allow, were c alone


def test_restarts_do_not_pull_the_mean_of_a_ringing_oscillator():
    model, truth = hidden({"x": "v", "v": "-gamma*v - k*(x - mean)"}, {"v": "sigma"}), {"gamma": 0.1, "k": 25}
    scores = []
    for seed in range(12):
        path = simulate(model, truth | {"mean": 0, "sigma": 2}, samples=10_000, dt=0.1, noise=0.5, seed=seed)
        path[np.arange(10_000) % 1000 < 100] = np.nan
        found = estimate(path, dt=0.1, model=model).parameters["mean"]
        scores.append(found.value / found.stderr)
    assert np.mean(np.square(scores)) < 2.2  # the 1% point of chi-squared over its 12 degrees of freedom
