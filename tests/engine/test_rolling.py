"""Fits by window, the test for a loss of resilience, and ensembles of age models."""

import runpy
from pathlib import Path

import coarsefit
import numpy as np
import pytest
from coarsefit.analyses.rolling.resilience import recovery_of
from coarsefit.analyses.rolling.windows import Windows

BENCHMARK = runpy.run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "resilience.py"))
Climate, CLIMATES, record, core = (BENCHMARK[name] for name in ("Climate", "CLIMATES", "record", "core"))
FEW = {"width": 70, "step": 35}


def rng(seed=0):
    return np.random.default_rng(seed)


def fit(climate, model="ou", **fields):
    years, values = record(climate, rng())
    return coarsefit.estimate(values, time=years, time_unit="yr", model=model, **fields)


def assert_near(estimate, truth):
    assert abs(estimate.value - truth) < 3 * estimate.stderr


def test_a_falling_rate_is_followed_and_called_a_loss():
    result = fit(Climate(rate=(4.0, 1.0), warming=2.0, season=1.0), rolling={"width": 50, "step": 20})
    found, (test,) = result.rolling, result.rolling.resilience
    assert found.elapsed == pytest.approx(np.arange(25, 126, 20), abs=0.1) and set(found.samples) <= {600, 601}
    assert found.times == pytest.approx(1870 + 1 / 12 + np.array(found.elapsed))
    assert found.recovery_rate.value == pytest.approx(found.parameters["rate"].value)
    value, lower, _ = (np.array(each) for _, each in found.recovery_rate)
    assert (np.abs(value - (4 - np.array(found.elapsed) / 50)) < 1.5 * (value - lower)).all()
    assert found.variance["x"][-1] > 1.5 * found.variance["x"][0]
    assert (test.conclusion, test.slope.unit) == ("loss", "1/yr²")
    for estimate, truth in [(test.slope, -0.02), (found.trends["rate"].slope, -0.02), (test.last_rate, 1)]:
        assert_near(estimate, truth)
    assert "a loss of resilience" in str(result)


@pytest.mark.parametrize("name", ["Slight warming", "Driving noise triples", "Observation noise fades"])
def test_what_fools_the_usual_indicators_leaves_the_score_standard(name):
    generator = rng()
    scores = [recovery_of(*record(CLIMATES[name], generator), gap=1).score for _ in range(60)]
    assert abs(np.mean(scores)) < 0.4 and 0.7 < np.std(scores) < 1.3


def test_the_trend_s_error_allows_for_overlap():
    sums = rng().standard_normal((400, 1001)).cumsum(axis=1)
    windows, means = Windows(300, 50, np.arange(0.0, 701, 50)), (sums[:, 300::50] - sums[:, :701:50]) / 300
    slopes = [windows.trend(row, np.full(15, 300**-0.5), 0.95, None).slope for row in means]
    assert np.std([slope.value for slope in slopes]) == pytest.approx(slopes[0].stderr, rel=0.1)


def test_a_chosen_model_keeps_its_terms_and_a_volatility_its_sign():
    chosen = fit(Climate(), "auto", rolling=FEW)
    assert list(chosen.rolling.parameters) == list(chosen.parameters)
    stated = fit(Climate(), {"drift": "-(k + a*t)*x", "volatility": "s"}, rolling=FEW)
    assert np.array(stated.rolling.parameters["s"].value) == pytest.approx(stated.parameters["s"].value, rel=0.1)
    assert stated.rolling.resilience[0].conclusion == "untested"


def test_ages_run_forward_and_a_window_in_a_gap_is_null():
    years, values = record(Climate(), rng())
    kept = (years < 1925) | (years > 1965)
    table = {"age [yr]": 2100 - years[kept], "proxy": values[kept]}
    found = coarsefit.estimate(table, model="ou", rolling={"width": 29, "step": 30}).rolling
    assert found.times == pytest.approx([214.5, 184.5, 154.5, 124.5, 94.5])
    assert [value is None for value in found.parameters["rate"].value] == [False, False, True, False, False]


@pytest.mark.parametrize("values", [rng().standard_normal(600), rng().standard_normal(600).cumsum()])
def test_a_record_that_cannot_show_a_recovery_is_untested(values):
    result = coarsefit.estimate(values, dt=1, model="ou", rolling={"width": 300, "step": 150})
    assert result.rolling.resilience[0].conclusion == "untested"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"rolling": {"width": 1}}, "too_few_points"),
        ({"rolling": {"width": 200}}, "out_of_range"),
        ({"rolling": {"step": 1e-300}}, "out_of_range"),
        ({"rolling": {"width": -1}}, "bad_field"),
        ({"rolling": {}, "method": "subsampled"}, "bad_field"),
    ],
)
def test_refusals_of_windows(fields, code):
    with pytest.raises(coarsefit.Refusal) as caught:
        fit(Climate(), **fields)
    assert (caught.value.code, caught.value.field) == (code, "rolling")


def test_ages_that_stretch_give_a_rate_the_same_relative_error():
    table, stretches = core(rng(), samples=1500, models=0), np.array([0.9, 1.0, 1.1, 1.2])
    ages, values = table["age [ka]"], table["proxy"]
    fields = {"time": ages, "direction": "backward", "model": "ou"}
    exact = coarsefit.estimate(values, **fields)
    result = coarsefit.estimate(values, age_models=10 + np.outer(ages - 10, stretches), **fields)
    rate, spread = exact.parameters["rate"], result.ages.stderr["rate"]
    assert spread == pytest.approx(np.std(rate.value / stretches, ddof=1) * np.sqrt(5 / 4), rel=0.01)
    assert result.parameters["rate"].value == rate.value
    assert result.parameters["rate"].stderr == pytest.approx(np.hypot(rate.stderr, spread))
    assert result.modes[0].decay_time.stderr > 1.2 * exact.modes[0].decay_time.stderr


def test_age_models_are_found_by_prefix_through_gaps_and_ties_and_widen_the_test():
    table = core(rng(), samples=1500, models=5)
    table["model 1"] = np.where(np.arange(1500) % 7, table["model 1"].round(1), np.nan)
    fields = {"model": "ou", "rolling": {"width": 14, "step": 7}}
    exact, result = (
        coarsefit.estimate(table, time="age", state="proxy", **fields),
        coarsefit.estimate(table, age_models="model*", **fields),
    )
    assert (result.ages.models, result.ages.fitted, result.input.direction) == (5, 5, "backward")
    assert result.rolling.resilience[0].slope.stderr > exact.rolling.resilience[0].slope.stderr
    assert "Age models" in str(result)
    known, aged = (each.rolling.parameters["rate"] for each in (exact, result))
    assert (np.subtract(aged.upper, aged.lower) > np.subtract(known.upper, known.lower)).all()


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("draw*", "begins with"),
        (["model 1", "model 2"], "needs 3"),
        (["model 1", "model 2", "reversed"], "reversals"),
        (["model 1", "model 2", "years"], "unit"),
    ],
)
def test_refusals_of_age_models(wanted, words):
    table = core(rng(), samples=200, models=3)
    table |= {"reversed": table["model 3"][::-1], "years": 1000 * table["model 3"]}
    with pytest.raises(coarsefit.Refusal, match=words):
        coarsefit.estimate(table, time="age", state="proxy", model="ou", age_models=wanted)
