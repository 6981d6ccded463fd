import os
import subprocess
import sys
import time
from threading import Event

import numpy as np
import pytest
from coarsefit import Refusal, estimate, simulate
from coarsefit.api.pipeline import fit_series
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from twins import ou_path

PATH = ou_path(np.random.default_rng(0), 5000, 0.05)


@pytest.fixture(scope="module")
def well():
    path = simulate({"drift": "x - x^3", "variance": 0.5}, samples=200_000, dt=0.02) - 42
    noise = 0.15 * np.random.default_rng(0).standard_normal(path.shape)
    return estimate(path + noise, dt=0.02, model="double-well", state_unit="‰", time_unit="ka")


def test_the_landscape(well):
    (low, high), (barrier,) = well.landscape.wells, well.landscape.barriers
    for feature, position in ((low, -43), (barrier, -42), (high, -41)):
        assert feature.interval[0] - 0.01 < position < feature.interval[1] + 0.01
        assert np.ptp(feature.interval) < 0.15
    assert (barrier.height_from_below, barrier.height_from_above, low.relaxation_time) == pytest.approx(
        (0.25, 0.25, 0.5), rel=0.15
    )
    assert (well.model.centre, well.parameters["sigma"].unit) == (-42, "‰/√ka")


def test_the_curves(well):
    curves = well.curves["x"]
    u = np.array(curves.grid) + 42
    assert np.mean((curves.drift.lower < u - u**3) & (u - u**3 < curves.drift.upper)) > 0.8
    np.testing.assert_allclose(curves.potential.value, (u**2 - 1) ** 2 / 4, rtol=0.1, atol=0.04)
    np.testing.assert_allclose(curves.density.value, curves.observed_density, atol=0.03)
    assert np.trapezoid(curves.density.value, u) == pytest.approx(1, abs=0.01)


def test_the_scan_is_in_the_users_parameters(well):
    scan = well.scan.variance["x"]
    assert scan.lags[:6] == pytest.approx([0.02, 0.04, 0.06, 0.08, 0.12, 0.16])
    assert scan.parameters["sigma"].value[0] == pytest.approx(np.sqrt(0.5 + 2 * 0.15**2 / 0.02), rel=0.03)
    assert scan.parameters["sigma"].value[1:10] == pytest.approx([np.sqrt(0.5)] * 9, rel=0.03)


def test_plain_subsampling_is_eulers():
    scan = estimate(PATH, dt=0.05, model={"drift": "-k*x", "variance": "g"}).scan
    for rung, stride in enumerate((1, 2, 4, 8)):
        before, change = PATH[::stride][:-1], np.diff(PATH[::stride])
        rate = scan.drift["x"].subsampled.parameters["k"].value[rung]
        assert rate == pytest.approx(-before @ change / (before @ before) / (0.05 * stride))
        assert scan.variance["x"].subsampled.parameters["g"].value[rung] == pytest.approx(
            np.mean(change**2) / (0.05 * stride)
        )


def test_a_given_lag_is_used():
    result = estimate(PATH, dt=0.05, model="ou", lag=0.3)
    scan = result.scan.variance["x"]
    assert result.lag.drift["x"] == result.lag.variance["x"] == pytest.approx(0.3)
    assert result.parameters["sigma"].value == pytest.approx(
        scan.parameters["sigma"].value[scan.lags.index(result.lag.drift["x"])]
    )


def test_a_fitted_variance_is_never_negative_over_the_data():
    path = simulate({"drift": "-x", "variance": "2*exp(-2*x^2)"}, samples=20_000, dt=0.005)
    result = estimate(path, dt=0.005, model={"drift": "-k*x", "variance": "p + q*x^2"})
    assert result.parameters["q"].value < 0
    assert min(result.curves["x"].variance.value) > -1e-9


def test_dates_are_read_as_seconds():
    dates = np.datetime64("2020-01-01") + np.arange(5000) * np.timedelta64(50, "ms")
    assert estimate(PATH, time=dates, model="ou").input.dt == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("values", "fields", "code"),
    [
        (PATH[:10], {}, "too_few_points"),
        ([], {}, "too_few_points"),
        (np.full(100, np.nan), {}, "too_few_points"),
        (np.ones(100), {}, "constant_series"),
        (np.repeat([1.0, 2.0], 50), {"track": np.repeat([0, 1], 50)}, "constant_series"),
        (PATH * 1e200, {}, "out_of_range"),
        (PATH, {"dt": None}, "no_time"),
        (PATH, {"dt": -1}, "bad_time"),
        (PATH, {"time": [1, 2, 3]}, "ragged_columns"),
        ([[1, 2], [3]], {}, "not_numeric"),
        (np.ones((50, 11)), {}, "too_many_states"),
        (PATH, {"levl": 0.9}, "unknown_field"),
        (PATH, {"level": 2}, "bad_field"),
        (PATH, {"noise": 50}, "bad_noise"),
        (PATH, {"model": "dubble-well"}, "unknown_model"),
        (PATH, {"model": {"drift": "a*", "variance": "g"}}, "bad_formula"),
        (PATH, {"model": {"drift": "a*x"}}, "bad_model"),
        (PATH, {"model": {"drift": "a*y", "variance": "g"}}, "bad_model"),
        (PATH, {"model": {"drift": "a*log(x)", "variance": "g"}}, "undefined_formula"),
        (PATH, {"model": {"drift": "a*x", "variance": "g*x"}}, "undefined_formula"),
        (PATH, {"model": {"drift": "a*b*x", "variance": "g"}}, "unidentifiable"),
        (PATH, {"model": {"drift": "a*x + b*2*x", "variance": "g"}}, "unidentifiable"),
        (PATH, {"model": {"drift": "a*x + b*(x > 99)", "variance": "g"}}, "unidentifiable"),
    ],
)
def test_refusals_name_their_cause(values, fields, code):
    with pytest.raises(Refusal) as caught:
        estimate(values, **({"dt": 0.05, "model": "ou"} | fields))
    assert caught.value.code == code


@pytest.mark.parametrize("seed", range(40))
def test_data_that_is_no_diffusion_gets_a_finite_answer_or_a_refusal(seed):
    rng = np.random.default_rng(seed)
    count = rng.choice([25, 200])
    t, shocks = np.arange(count), rng.standard_normal(count)
    shapes = [t, (-1.0) ** t, t == 7, np.sin(t / 5), shocks.cumsum().cumsum(), rng.standard_cauchy(count), shocks > 0]
    model = ["ou", "brownian", "landau", {"drift": "a*tanh(x/w)", "volatility": "s"}, {"drift": "-x", "variance": 1}][
        seed % 5
    ]
    try:
        result = estimate(shapes[seed % 7] * 1e-9, time=np.cumsum(rng.lognormal(0, seed % 3, count)), model=model)
    except Refusal as refusal:
        assert refusal.remedy
    else:
        assert result.verdict.status != "reliable"
        assert type(result).model_validate_json(result.model_dump_json()) == result


def test_a_fit_can_be_cancelled_and_timed_out():
    cancelled = Event()
    cancelled.set()
    for control, code in (
        (Control(cancelled=cancelled), "cancelled"),
        (Control(deadline=time.monotonic()), "timed_out"),
    ):
        with pytest.raises(Refusal) as caught:
            fit_series(Series.build(PATH, dt=0.05), "ou", Options(), control)
        assert caught.value.code == code


def test_threads_do_not_change_the_digits_and_no_fit_compiles_after_warming_up():
    script = """
import gc, numba, numpy as np, coarsefit
from coarsefit.api.pipeline import warm_up
def compiled():
    return sum(len(each.signatures) for each in gc.get_objects() if isinstance(each, numba.core.dispatcher.Dispatcher))
warm_up()
before = compiled()
walk = np.random.default_rng(0).standard_normal((400_000, 2)).cumsum(axis=0)
walk.flags.writeable = False
print(coarsefit.estimate(walk, dt=1, model="brownian").model_dump_json())
coarsefit.estimate(walk[:4000], dt=1, track=np.arange(4000) // 400, model="eddy-diffusivity", cells=20)
for model in ("ou", {"drift": {"x": "a*sin(y)", "y": "b"}, "variance": "g"}):
    rows = np.arange(500)
    for fields in ({"time": rows**1.1, "noise": np.full((500, 2), 0.1)}, {"dt": 1, "track": rows // 9}):
        coarsefit.estimate(walk[:1000:2], model=model, method="likelihood", **fields)
leaping = {"drift": "-k*x + cos(t)", "volatility": "s", "jumps": {"rate": 0.1, "sd": 3}, "observe": "x + x^3/9"}
swinging = {"drift": {"x": "v", "v": "-(1 + cos(t))*v - k*x"}, "volatility": {"v": "s"}, "observe": "x"}
for model in (leaping, swinging):
    path = coarsefit.simulate(model, {"k": 1, "s": 1}, samples=100, dt=0.2, noise=0.1)
    coarsefit.estimate(path, dt=0.2, model=model, include=["smoothed"]).forecast([1], threshold=1)
assert compiled() == before
"""
    answers = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"COARSEFIT_THREADS": threads})
        for threads in ("1", "3")
    ]
    assert answers[0] == answers[1]
