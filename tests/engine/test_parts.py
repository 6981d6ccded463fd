"""Each kind of part is found, named and allowed for; and none is found where the stated model explains the record."""

import re

import numpy as np
import pytest
from coarsefit import Refusal, estimate, forecast, simulate
from coarsefit.data.series import Series
from coarsefit.selection.survey.components import survey
from coarsefit.selection.survey.whittle import BAND, WIDEST, maximise
from part_tools import DT, SAMPLES, TIMES, covers, kinds, part, path
from scipy.signal import butter, lfilter

CUBIC = {"drift": "a*x - b*x^3", "volatility": "sigma"}


@pytest.fixture(scope="module")
def clean():
    return estimate(path(), dt=DT, model="ou")


def kicks(seed=2):
    generator = np.random.default_rng(seed)
    sizes = 3 * generator.standard_normal(SAMPLES) * (generator.random(SAMPLES) < 0.01)
    return lfilter([1], [1, -np.exp(-DT)], sizes)


FLAWS = {
    "line": (3 * TIMES / TIMES[-1], ["trend"]),
    "curve": (2 * np.sin(2.5 * np.pi * TIMES / TIMES[-1]), ["trend"]),
    "walk": (0.05 * np.random.default_rng(3).standard_normal(SAMPLES).cumsum(), ["trend"]),
    "shift": (3.0 * (TIMES > 222), ["shift"]),
    "two shifts": (3.0 * (TIMES > 150) + 4.0 * (TIMES > 410), ["shift", "shift"]),
    "season": (1.2 * np.sin(2 * np.pi * TIMES / 17) + 0.6 * np.cos(4 * np.pi * TIMES / 17), ["cycle"]),
    "two cycles": (np.sin(2 * np.pi * TIMES / 23) + 0.4 * np.sin(2 * np.pi * TIMES / 0.77), ["cycle", "cycle"]),
    "spikes": (7.0 * (np.arange(SAMPLES) % 500 == 250), ["spikes"]),
    "jumps": (kicks(), ["jumps"]),
}


@pytest.mark.parametrize("name", FLAWS)
def test_a_flaw_is_named_and_hardly_moves_the_answer(clean, name):
    flaw, expected = FLAWS[name]
    result = estimate(path() + flaw, dt=DT, model="ou")
    assert (kinds(result), result.verdict.status) == (expected, "reliable")
    for each in ("rate", "sigma"):
        ours, theirs = result.parameters[each], clean.parameters[each]
        assert abs(ours.value - theirs.value) < 2 * max(ours.stderr, theirs.stderr) < 5 * theirs.stderr
    assert abs(result.parameters["mean"].value - (path() + flaw).mean()) < 0.1 + abs(flaw.mean()) * (name == "jumps")


def test_the_answer_does_not_depend_on_the_units():
    values = path() + FLAWS["season"][0] + FLAWS["line"][0] + FLAWS["spikes"][0]
    one, other = estimate(values, dt=DT, model="ou"), estimate(1e-7 * values + 1e-4, dt=1e5 * DT, model="ou")
    assert kinds(one) == kinds(other) == ["cycle", "spikes", "trend"]
    assert other.parameters["rate"].value * 1e5 == pytest.approx(one.parameters["rate"].value, rel=1e-3)


def test_parts_have_their_figures_rows_and_times():
    values = path() + FLAWS["season"][0] + FLAWS["shift"][0]
    values[[40, 41, 5000]] -= 9
    values[10] = np.nan
    result = estimate({"year": 1900 + TIMES, "level": values}, model="ou")
    cycle, shift, spikes = (part(result, kind) for kind in ("cycle", "shift", "spikes"))
    assert covers(cycle.parameters["period"], 17)
    assert covers(cycle.parameters["amplitude"], 1.2)
    assert covers(cycle.parameters["amplitude_2"], 0.6)
    assert covers(shift.parameters["size"], 3)
    assert (shift.rows, shift.times) == ([2222], [pytest.approx(2122.1)])
    assert (spikes.state, spikes.rows) == ("level", [41, 42, 5001])
    assert spikes.times == pytest.approx([1904, 1904.1, 2400])
    assert "rows 41, 42, 5001" in " ".join(str(result).split())


def test_parts_are_found_on_an_irregular_clock_and_beside_another_column():
    kept = np.random.default_rng(0).random(SAMPLES) < 0.5
    values = np.column_stack([path() + FLAWS["season"][0] + FLAWS["line"][0], path(seed=5)])
    result = estimate(values[kept], time=TIMES[kept], model="ou")
    assert {(each.kind, each.state) for each in result.parts} == {("cycle", "x"), ("trend", "x")}
    assert covers(result.parameters["rate_x"], 1)


def test_a_fast_hum_is_found_in_a_long_record():
    hum = 0.2 * np.sin(2 * np.pi * np.arange(200_000) / 7.31)
    result = estimate(path(samples=200_000, dt=0.01) + hum, dt=0.01, model="ou")
    assert part(result, "cycle").parameters["period"].value == pytest.approx(0.0731, rel=1e-6)
    assert result.noise.kind == "none"


def test_jumps_join_the_equation():
    result = estimate(path() + kicks(), dt=DT, model="ou")
    jumps = part(result, "jumps").parameters
    assert covers(jumps["rate"], 0.1)
    assert covers(jumps["size"], 3)
    assert float(result.model.jumps["x"].rate) == pytest.approx(jumps["rate"].value, rel=1e-3)


def test_interpolated_samples_give_back_the_real_ones():
    times = np.cumsum(np.random.default_rng(1).integers(30, 70, 1200)) * 0.01
    real = path(samples=round(times[-1] / 0.01) + 1, dt=0.01)[np.round(times / 0.01).astype(int)]
    grid = np.arange(times[0], times[-1], 0.1)
    result, twin = estimate(np.interp(grid, times, real), dt=0.1, model="ou"), estimate(real, time=times, model="ou")
    assert part(result, "interpolation").parameters["spacing"].value == pytest.approx(0.495, rel=0.02)
    assert result.parameters["sigma"].value == pytest.approx(twin.parameters["sigma"].value, rel=0.01)


def test_a_filter_is_named_and_its_samples_made_anew():
    result = estimate(lfilter(*butter(4, 0.2), path(samples=20_000, dt=0.03))[100:], dt=0.03, model="ou")
    assert 0.1 < part(result, "filter").parameters["width"].value < 0.4
    assert covers(result.parameters["sigma"], 2**0.5)
    assert result.parameters["sigma"].stderr < 0.05


def test_a_trend_is_found_under_slow_hopping():
    result = estimate(path("x - x^3", 0.5, samples=12_000) + np.linspace(-0.7, 0.7, 12_000), dt=DT, model=CUBIC)
    assert covers(part(result, "trend").parameters["range"], 1.4)
    assert covers(result.parameters["a"], 1)


def test_a_steady_rise_keeps_its_slope_and_loses_its_bend():
    values = path("1.5", 0.3, samples=720, dt=1 / 12) + 0.02 * (np.arange(720) / 12 - 30) ** 2
    result = estimate(values, dt=1 / 12, model={"drift": "mu", "variance": "g"})
    assert kinds(result) == ["trend"]
    assert covers(result.parameters["mu"], 1.5)
    assert covers(result.parameters["g"], 0.3)


@pytest.mark.parametrize(
    ("truth", "model"),
    [
        ({"drift": "-x", "variance": 2}, "ou"),
        ({"drift": "0.2", "variance": 1}, {"drift": "mu", "variance": "g"}),
        ({"drift": "x - x^3", "variance": 0.13}, CUBIC),
        ({"drift": "-x + 2*cos(t)", "variance": 1}, {"drift": "-k*x + a*cos(t)", "variance": "g"}),
        ({"drift": "-x + 0.01*t", "variance": 1}, {"drift": "-k*x + a*t", "variance": "g"}),
        ({"drift": {"x": "v", "v": "-0.3*v - 4*x"}, "variance": {"v": 1}, "observe": "x"}, "inertial"),
    ],
)
def test_what_the_stated_model_explains_is_no_part(truth, model):
    assert estimate(simulate(truth, samples=SAMPLES, dt=DT, seed=7), dt=DT, model=model).parts == []


def test_a_seasonal_rate_leaves_a_seasonal_level_to_be_found():
    model = {"drift": "-(k + a*cos(2*pi*t/17))*x", "volatility": "sigma"}
    assert kinds(estimate(path("-(1 + 0.5*cos(2*pi*t/17))*x") + FLAWS["season"][0], dt=DT, model=model)) == ["cycle"]


def test_parts_can_be_limited_or_imposed():
    values = path() + FLAWS["season"][0] + FLAWS["spikes"][0]
    assert estimate(values, dt=DT, model="ou", parts="none").parts == []
    assert kinds(estimate(values, dt=DT, model="ou", parts=["spikes"])) == ["spikes"]
    imposed = estimate(path(), dt=DT, model="ou", parts={"cycle": 12.5, "shift": [100], "trend": "line"})
    assert kinds(imposed) == ["cycle", "shift", "trend"]
    assert part(imposed, "cycle").parameters["period"].value == pytest.approx(12.5)
    assert covers(part(imposed, "shift").parameters["size"], 0)


@pytest.mark.parametrize(
    ("values", "fields", "code"),
    [
        (path(), {"parts": {"cycle": 1e4}}, "out_of_range"),
        (path().reshape(2, -1, 1), {"parts": {"trend": "line"}}, "not_applicable"),
        (path(), {"lag": 1e4}, "out_of_range"),
    ],
)
def test_what_the_record_cannot_hold_is_refused(values, fields, code):
    with pytest.raises(Refusal) as refused:
        estimate(values, dt=DT, model="ou", **fields)
    assert refused.value.code == code


def test_two_scales_are_listed_and_the_slower_is_the_answer():
    values = path(samples=60_000, dt=0.02) + path("-25*x", 12, 4, 60_000, 0.02)
    result = estimate(values, dt=0.02, model="ou")
    slow, fast = result.scales
    assert covers(slow.parameters["rate"], 1)
    assert covers(fast.parameters["rate"], 25)
    assert fast.lags[1] <= slow.lags[0] < 1 < slow.lags[1]
    assert covers(result.parameters["rate"], 1)


def test_whittles_kernel_finds_an_exact_spectrum_and_has_its_information():
    frequencies, counts = np.geomspace(0.002, 3, 60), np.full(60, 50.0)

    def spectrum(vector):
        white, size, rate, variance, damping, stiffness = np.exp(vector[:6])
        at = np.append(frequencies, np.pi)
        aliases = at + 2 * np.pi * np.arange(-2, 2)[:, None]
        total = size / np.abs(1 - np.exp(-rate + 1j * at)) ** 2
        # The principal alias is averaged over the band, in the square of the frequency.
        across = BAND * np.linspace(-0.9975, 0.9975, 400)[:, None, None] * (aliases == at)
        responses = np.abs(stiffness - aliases**2 * (1 + across) + 1j * damping * aliases) ** -2
        total += variance * responses.mean(axis=0).sum(axis=0)
        return white + total[:-1] - 2 / 3 * total[-1]

    truth = np.append(np.log([0.5, 0.3, 0.01, 0.2, 0.2, 0.1]), np.zeros(WIDEST - 6))
    vectors, bounds = truth[None] + 0.4, np.stack([truth[None] - 9, truth[None] + 9])
    bands = np.array([frequencies, spectrum(truth), counts])
    deviances, informations = maximise(bands, np.array([[1, 1]]), vectors, bounds)
    slopes = np.array(
        [np.log(spectrum(vectors[0] + move) / spectrum(vectors[0])) for move in 1e-6 * np.eye(WIDEST)[:6]]
    )
    assert deviances[0] < 0.05
    assert vectors[0, :6] == pytest.approx(truth[:6], abs=0.03)
    assert informations[0, :6, :6] == pytest.approx(25e12 * slopes @ slopes.T, rel=1e-3, abs=1e-2)


def test_the_survey_reads_many_tracks():
    model = {"drift": {"x": "v", "v": "-v - x"}, "variance": {"v": 1}, "observe": "x"}
    tracks = simulate(model, samples=400, dt=0.1, tracks=60, seed=1)
    turning = survey(Series.build(tracks.ravel(), dt=0.1, offsets=400 * np.arange(61)), 0).oscillator
    assert (turning.rate, turning.stiffness) == pytest.approx((0.1, 0.01), rel=0.3)


def test_a_forecast_continues_the_cycle_and_the_trend_and_skips_a_last_spike():
    level = 3 * np.sin(2 * np.pi * TIMES / 17) + 0.02 * TIMES
    values = path() + level + 3 * FLAWS["spikes"][0]
    model, ahead = estimate(values[:4000], dt=DT, model="ou").model, np.array([100, 150, 200])
    found = forecast(values[:5251], dt=DT, model=model, horizons=[DT, *DT * ahead]).forecasts[0]
    assert abs(found.mean[0] - values[5251]) < 2
    assert found.mean[1:] == pytest.approx(level[5250 + ahead], abs=0.8)
    assert all(0.9 < sd < 1.2 for sd in found.sd[1:])


def test_a_forecast_follows_a_level_that_has_wandered_on():
    values = path() + FLAWS["walk"][0]
    model = estimate(values[:4000], dt=DT, model="ou").model
    here, there = (
        forecast(values + move * (TIMES > 400), dt=DT, model=model, horizons=[10]).forecasts[0].mean[0]
        for move in (0, 5)
    )
    assert there - here == pytest.approx(5, abs=0.3)


def test_a_dated_record_is_told_in_days_and_cut_by_years():
    result = estimate("examples/season_simulated.csv", model="ou", window=[2012, 2019])
    assert result.input.samples == 8 * 365 + 2
    assert re.search(r"period of 36\d(\.\d)? d ", part(result, "cycle").description)


@pytest.mark.parametrize(("dt", "size"), [(0.1, 6), (0.3, 15), (1.0, 6)])
def test_a_large_shift_in_a_short_record_is_no_jump_and_no_second_well(dt, size):
    result = estimate(path(samples=520, dt=dt) + size * (np.arange(520) >= 230), dt=dt)
    assert kinds(result) == ["shift"] and covers(part(result, "shift").parameters["size"], size)
    assert set(result.parameters) == {"c0", "c1", "g0"}


def test_a_short_walk_that_leaps_once_has_no_shift():
    assert kinds(estimate(path("0", samples=520, dt=0.3) + 15 * (np.arange(520) >= 230), dt=0.3)) == ["jumps"]
