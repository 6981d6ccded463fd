"""Simulations of models with time, inputs, hidden states and jumps, against theory and a slow twin."""

import numpy as np
import pytest
from coarsefit import Refusal, estimate, simulate
from coarsefit.core.control import Control
from coarsefit.core.plan import Plan
from coarsefit.simulation.paths import simulated
from coarsefit.simulation.simulator import Simulator
from scipy import stats
from twins import model_of

OSCILLATOR = {"drift": {"q": "v", "v": "-gamma*v - 4*q"}, "volatility": {"v": 2}, "observe": "q"}
DRIVEN = {"drift": "u - x", "variance": 0}


@pytest.mark.parametrize("dt", [0.05, 1.0, 2.0])
def test_a_cycle_is_followed_even_when_the_step_is_its_period(dt):
    path = simulate({"drift": "-0.1*x + cos(2*pi*t)", "variance": 0}, samples=12, dt=dt, start=0)[:, 0]
    times, pole = np.arange(12) * dt, 0.1 + 2j * np.pi
    exact = ((np.exp(2j * np.pi * times) - np.exp(-0.1 * times)) / pole).real
    assert path == pytest.approx(exact, abs=0.005 / (2 * np.pi))


def test_time_runs_on_through_averaged_samples():
    path = simulate({"drift": "2*t", "variance": 0}, samples=40_000, dt=0.001, averaging=1)[:, 0]
    times = np.arange(40_000) * 0.001
    assert path == pytest.approx(((times + 0.001) ** 3 - times**3) / 0.003, abs=1e-6)


def test_inputs_are_joined_by_lines_or_held():
    times = np.arange(5.0)
    assert simulate(DRIVEN, dt=1, inputs={"u": times})[:, 0] == pytest.approx(times - 1 + np.exp(-times), abs=1e-3)
    switch = {"times": [0, 1.3, 4], "values": [0, 1, 1], "held": True}
    exact = -np.expm1(-np.maximum(times - 1.3, 0))
    assert simulate(DRIVEN, dt=1, inputs={"u": switch})[:, 0] == pytest.approx(exact, abs=0.005)
    assert simulate(DRIVEN, dt=1, samples=30, inputs={"u": 3})[-1, 0] == pytest.approx(3)


def test_a_hidden_velocity_has_its_stationary_law():
    paths = simulate(OSCILLATOR, {"gamma": 1}, samples=60, dt=0.5, tracks=2000, noise=0.5, states=True)[:, 20:]
    assert paths.var(axis=(0, 1)) == pytest.approx([0.5 + 0.25, 0.5, 2], rel=0.025)
    alone = simulate(OSCILLATOR, {"gamma": 1}, samples=60, dt=0.5, tracks=2000, noise=0.5)[:, 20:]
    np.testing.assert_array_equal(alone, paths[..., :1])


def test_a_formula_is_observed_before_it_is_averaged():
    growth = {"drift": {"n": "1"}, "variance": {"n": 0}, "observe": ["exp(n)", "n + t"]}
    made = simulated(growth, Plan(samples=3, dt=1, averaging=1))
    assert made.names == ("observed_1", "observed_2")
    assert pytest.approx(np.array([np.diff(np.exp(range(4))), [1, 3, 5]]), rel=1e-3) == made.paths[0].T


@pytest.mark.parametrize("rate", [0.3, 40])
def test_jumps_have_their_cumulants(rate):
    merton = {"drift": 0.1, "volatility": 0.2, "jumps": {"rate": rate, "mean": -0.5, "sd": 0.3}}
    ends = simulate(merton, samples=2, dt=1, tracks=40_000)[:, 1, 0]
    variance, third = 0.04 + rate * 0.34, -rate * (0.125 + 3 * 0.5 * 0.09)
    assert ends.mean() == pytest.approx(0.1 - 0.5 * rate, abs=4 * np.sqrt(variance / 40_000))
    assert ends.var() == pytest.approx(variance, rel=0.04)
    assert stats.skew(ends) == pytest.approx(third / variance**1.5, rel=0.05, abs=0.05)


def test_jumps_that_depend_on_the_state_agree_with_a_slow_twin():
    jumps = {"rate": "1 + x^2/(1 + x^2) + sin(3*t)", "mean": "1 - x/2", "sd": "0.2*abs(x)"}
    ends = simulate({"drift": "-x", "volatility": 0.3, "jumps": jumps}, samples=3, dt=0.5, start=2, tracks=8000)
    rng, x, step = np.random.default_rng(1), np.full(8000, 2.0), 0.002
    for t in np.arange(500) * step:
        happens = rng.random(8000) < (1 + x**2 / (1 + x**2) + np.sin(3 * t)) * step
        kicks = rng.standard_normal((2, 8000))
        x += -x * step + 0.3 * np.sqrt(step) * kicks[0] + happens * (1 - x / 2 + 0.2 * np.abs(x) * kicks[1])
    assert stats.ks_2samp(ends[:, -1, 0], x).pvalue > 0.01


def test_a_hidden_variance_may_touch_zero():
    """Feller's condition fails by a factor of two. The variance of v is then xi²/2, and that of x is t."""
    variance = {"x": "v", "v": "4*v", "x,v": "-v"}
    model = {"drift": {"x": "0*sqrt(v)", "v": "1 - v"}, "variance": variance, "observe": "x"}
    ends = simulate(model, samples=9, dt=0.5, start=[0, 1], tracks=30_000, states=True)[:, -1]
    assert (ends[:, 2].mean(), ends[:, 2].var(), ends[:, 0].var()) == pytest.approx((1, 2, 4), rel=0.05)


def test_each_path_may_have_its_own_parameters():
    paths, rates = np.ones((3, 5, 1)), np.array([[0.1, 1, 3]])
    Simulator(model_of(drift="-k*x", variance=0), rates).fill(paths, 0.5, np.random.default_rng(0), Control())
    assert paths[..., 0] == pytest.approx(np.exp(-rates.T * np.arange(5) * 0.5), abs=1e-3)


def test_the_effective_model_simulates_the_same_record():
    model = OSCILLATOR | {"jumps": {"v": {"rate": "gamma*u", "sd": 1}}}
    made = simulated(model, Plan(parameters={"gamma": 2}, samples=50, dt=0.1, inputs={"u": 3}))
    again = simulate(made.effective.model_dump(), samples=50, dt=0.1, inputs={"u": 3})
    np.testing.assert_allclose(again, made.paths[0])
    with pytest.raises(Refusal, match="input u, and no values"):
        simulate(made.effective, dt=0.1)


def test_a_model_of_the_first_release_is_still_simulated():
    model = {"equation": "", "preset": "ou", "states": {"x": "x"}, "drift": {"x": "5 - x"}, "variance": {"x": "2"}}
    path = simulate(model | {"centre": None, "typical": [5.0]}, samples=9, dt=1)
    np.testing.assert_array_equal(path, simulate({"drift": "5 - x", "variance": 2}, samples=9, dt=1, start=5))


def test_a_preset_has_as_many_columns_as_its_parameters_tell():
    parameters = {"rate_x": 1, "mean_x": 3, "sigma_x": 1, "rate_y": 2, "mean_y": -4, "sigma_y": 1}
    assert simulate("ou", parameters, samples=2, dt=1)[0] == pytest.approx([3, -4])


@pytest.mark.parametrize(
    ("model", "fields", "said"),
    [
        (DRIVEN, {"inputs": {"u": [0, 1]}, "samples": 5}, "runs from time 0 to 1"),
        (DRIVEN, {"inputs": {"u": {"values": [0, 1], "times": [1, 0]}}}, "do not rise"),
        (DRIVEN, {"inputs": {"u": 1, "w": 2}}, "No formula uses"),
        ({"drift": 0, "variance": 1, "jumps": {"rate": -1}}, {}, "rate of the jumps is negative"),
        ({"drift": 0, "variance": 1, "observe": "log(x)"}, {"start": 1}, "domain of the formulas in `observe`"),
        ("two-scale", {"states": True}, "takes no `states`"),
    ],
)
def test_refusals(model, fields, said):
    with pytest.raises(Refusal, match=said):
        simulate(model, dt=1, **fields)


def test_a_fitted_model_is_simulated_with_its_season_and_its_trend():
    times, equation = np.arange(4000) * 0.1, {"drift": "-x", "volatility": 1}
    slow = 2 * np.cos(2 * np.pi * times / 40) + 0.02 * times
    model = estimate(simulate(equation, samples=4000, dt=0.1, seed=1)[:, 0] + slow, dt=0.1, model="ou").model
    seen, state = simulate(model, samples=4000, dt=0.1, tracks=2, states=True).T
    assert np.abs(seen.T - state.T - (slow - slow.mean())).mean() < 0.25
    bare = simulate(model.model_copy(update={"parts": None}), samples=4000, dt=0.1, tracks=2)
    assert np.array_equal(bare[..., 0], state.T)
    with pytest.raises(Refusal, match="do not match its columns"):
        simulate(model.model_copy(update={"parts": model.parts * 2}), dt=0.1)
