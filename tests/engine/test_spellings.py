"""One model gives one answer, however it is spelt."""

import numpy as np
import pytest
from coarsefit import estimate, simulate

METHODS = ["auto", "gapped-moments"]


def values(result):
    return {name: each.value for name, each in result.parameters.items()}


def assert_agrees(reference, converted, errors=0.05):
    for name, value in converted.items():
        assert value == pytest.approx(reference.parameters[name].value, abs=errors * reference.parameters[name].stderr)


def smooth_pair(seed):
    """Single steps of it show hardly any pull to the mean, so a fit's start is far too slow."""
    kernel = np.exp(-np.arange(100) / 8)
    paths = simulate({"drift": {"x": "-x", "y": "-y"}, "variance": 2}, samples=1500, dt=0.03, seed=seed)
    return np.column_stack([np.convolve(row, kernel / kernel.sum(), "valid") for row in paths.T])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("seed", "length", "time"), [(0, 1, 1), (1, 1e-3, 1e5), (2, 1e6, 1e-4)])
def test_a_time_is_the_inverse_of_a_rate(method, seed, length, time):
    def fit(drift):
        model = {"drift": {state: drift.replace("x", state) for state in "xy"}, "volatility": "s"}
        return estimate(smooth_pair(seed) * length, dt=0.03 * time, model=model, method=method)

    by_rate, by_time = fit("-k*x"), fit("-x/T")
    assert_agrees(by_rate, {"k": 1 / values(by_time)["T"], "s": values(by_time)["s"]})
    assert by_time.modes[0].rate.interval == pytest.approx(by_rate.modes[0].rate.interval, rel=0.05)


def test_a_time_may_be_negative():
    growing = simulate({"drift": "x/2", "variance": 1}, samples=40, dt=0.05, tracks=100, seed=1)
    by_rate, by_time = (estimate(growing, dt=0.05, model={"drift": f, "variance": "g"}) for f in ("-k*x", "-x/T"))
    assert values(by_rate)["k"] < 0
    assert_agrees(by_rate, {"k": 1 / values(by_time)["T"]})


@pytest.mark.parametrize(("length", "time"), [(1, 1), (1e-7, 1e3), (1e4, 1e-5)])
@pytest.mark.parametrize(
    ("model", "convert"),
    [
        ({"potential": "b*x^4/4 - a*x^2/2", "volatility": "s"}, lambda a, b, s: (a, b, s**2)),
        ({"potential": "h*((x/w)^2 - 1)^2", "diffusivity": "D"}, lambda h, w, D: (4 * h / w**2, 4 * h / w**4, 2 * D)),
        ({"drift": "x*(1 - (x/w)^2)/T", "variance": "2*v/T"}, lambda w, T, v: (1 / T, 1 / T / w**2, 2 * v / T)),
    ],
)
def test_a_double_well(model, convert, length, time):
    path = simulate({"drift": "x - x^3", "variance": 0.5}, samples=3000, dt=0.05, noise=0.1) * length
    reference = estimate(path, dt=0.05 * time, model={"drift": "a*x - b*x^3", "variance": "g"})
    spelt = estimate(path, dt=0.05 * time, model=model)
    assert_agrees(reference, dict(zip("abg", convert(**values(spelt)), strict=True)), 0.1)


def geometric_and_logarithmic(returns, **options):
    prices = 100 * np.exp(np.cumsum(returns))
    geometric = estimate(prices, dt=1 / 252, model={"drift": "m*x", "volatility": "s*x"}, **options)
    logs = estimate(prices, dt=1 / 252, model={"drift": "m - s^2/2", "volatility": "s"}, transform="log", **options)
    return geometric, logs


@pytest.mark.parametrize("method", METHODS)
def test_a_price_that_grows_a_thousandfold(method):
    returns = np.random.default_rng(0).normal(7 / 4000, 0.012, 4000)
    geometric, logs = geometric_and_logarithmic(returns, method=method)
    assert_agrees(logs, values(geometric), 0.3)
    assert geometric.parameters["s"].stderr == pytest.approx(logs.parameters["s"].stderr, rel=0.15)


SEASONAL = {
    "mean": ({"drift": "-k*x + a*cos(2*pi*t/P + phi)", "volatility": "s"}, 1.5),
    "rate": ({"drift": "-(k + a*cos(2*pi*t/P + phi))*x", "volatility": "s"}, 1.5),
    "volatility": ({"drift": "-k*x", "volatility": "s + a*cos(2*pi*t/P + phi)"}, 0.3),
}


@pytest.mark.parametrize("time", [1, 3e7])
@pytest.mark.parametrize("seasonal", SEASONAL)
def test_a_period_is_found_with_no_start(seasonal, time):
    model, amplitude = SEASONAL[seasonal]
    truth = {"k": 2, "a": amplitude, "P": 1.37, "phi": -2, "s": 1}
    fitted = estimate(simulate(model, truth, samples=3000, dt=0.08, seed=1), dt=0.08 * time, model=model).parameters
    truth |= {"k": 2 / time, "a": amplitude / time ** (0.5 if seasonal == "volatility" else 1), "P": 1.37 * time}
    for name in ("k", "a", "P", "phi"):
        assert fitted[name].value == pytest.approx(truth[name], abs=3 * fitted[name].stderr)
    assert fitted["P"].stderr < 1e-3 * truth["P"]


def test_a_frequency_is_found_behind_a_hidden_state():
    model = {"drift": {"x": "v", "v": "-g*v - k*x + a*cos(w*t)"}, "volatility": {"v": "s"}, "observe": "x"}
    path = simulate(model, {"g": 1, "k": 4, "a": 1, "w": 0.9, "s": 1}, samples=600, dt=0.25, seed=1)
    found = estimate(path, dt=0.25, model=model, noise="none").parameters["w"]
    assert found.value == pytest.approx(0.9, abs=3 * found.stderr) and found.stderr < 0.005


@pytest.mark.parametrize("phase", [-2.5, 0.5, 2])
def test_an_amplitude_and_a_phase_are_a_cosine_and_a_sine(phase):
    polar = {"drift": "-(k + r*cos(2*pi*t - phi))*x", "volatility": "s"}
    path = simulate(polar, {"k": 2, "r": 2, "phi": phase, "s": 1}, samples=1200, dt=1 / 12, seed=2)
    reference = estimate(path, dt=1 / 12, model=polar | {"drift": "-(k + a*cos(2*pi*t) + b*sin(2*pi*t))*x"})
    found = values(estimate(path, dt=1 / 12, model=polar))
    assert found["r"] > 0 and abs(found["phi"]) < np.pi
    assert_agrees(reference, {"a": found["r"] * np.cos(found["phi"]), "b": found["r"] * np.sin(found["phi"])}, 0.1)


@pytest.mark.parametrize(
    ("drift", "units"),
    [
        ("r*x*(1 - x/K)", {"r": "1/d", "K": "kg"}),
        ("r*x - b*x^2", {"r": "1/d", "b": "1/(kg·d)"}),
        ("r*(1 - x/K)", {"r": "kg/d", "K": "kg"}),
        ("r*x*(1 - (x/K)^n)", {"r": "1/d", "K": "kg", "n": None}),
        ("r*(10 - x)", {"r": "1/d"}),
        ("(K - x)/T", {"K": "kg", "T": "d"}),
    ],
)
def test_units(drift, units):
    path = simulate({"drift": "x*(1 - x/10)", "volatility": 2}, samples=1000, dt=0.1, start=10)
    result = estimate(path, dt=0.1, model={"drift": drift, "volatility": "s"}, state_unit="kg", time_unit="d")
    assert {name: each.unit for name, each in result.parameters.items()} == units | {"s": "kg/√d"}


@pytest.mark.parametrize("seed", range(4))
def test_heavy_tails_do_not_part_a_price_from_its_logarithm(seed):
    """With no noise: that on a price and that on its logarithm would be different models."""
    volatility = np.exp(simulate({"drift": "-x", "variance": 0.6}, samples=3000, dt=0.01, seed=seed)[:, 0])
    returns = 0.008 * volatility * np.random.default_rng([seed, 1]).standard_normal(3000)
    geometric, logs = geometric_and_logarithmic(returns)
    assert_agrees(logs, values(geometric), 0.5)
