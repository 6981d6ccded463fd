"""Parts that hide the state's own scale, that change as they go, or that several tracks share."""

import numpy as np
import pytest
from coarsefit import estimate, simulate
from part_tools import DT, TIMES, covers, kinds, part, path
from scipy.signal import sawtooth

SHARE = TIMES / TIMES[-1]
SEASON = 2 * np.pi * TIMES / 25


def tracks(count=20, samples=1000, start=0):
    truth = {"drift": "-x", "variance": 2}
    return simulate(truth, samples=samples, dt=DT, seed=1, tracks=count, start=start)


def is_right(result):
    return result.verdict.status == "reliable" and covers(result.parameters["rate"], 1)


@pytest.mark.parametrize("level", [300 * SHARE, 200 * SHARE**2], ids=["line", "parabola"])
def test_a_trend_far_steeper_than_the_state_is_wide_is_taken_out(level):
    result = estimate(path() + level, dt=DT, model="ou")
    assert kinds(result) == ["trend"] and is_right(result)


def test_a_growing_season_is_followed_and_goes_on_growing():
    result = estimate(path() + (2 + 4 * SHARE) * np.sin(SEASON), dt=DT, model="ou")
    assert is_right(result) and covers(part(result, "cycle").parameters["growth"], 1)
    # The record ends a step before a rising zero, so 406.35 later the season is at a crest.
    (crest,) = result.forecast([406.35]).forecasts
    assert crest.mean[0] == pytest.approx(2 + 4 * (TIMES[-1] + 406.35) / TIMES[-1], abs=1)


def test_a_steady_season_has_no_growth():
    assert "growth" not in part(estimate(path() + 3 * np.sin(SEASON), dt=DT, model="ou"), "cycle").parameters


def test_a_season_with_corners_is_one_cycle():
    result = estimate(path() + 30 * sawtooth(SEASON, 0.3), dt=DT, model="ou")
    assert kinds(result) == ["cycle"] and is_right(result)


def test_a_cycle_whose_phase_drifts_is_doubted():
    result = estimate(path() + 4 * np.sin(SEASON + 2 * np.pi * SHARE**2), dt=DT, model="ou")
    assert "unsteady_cycle" in [reason.code for reason in result.verdict.reasons]


@pytest.mark.parametrize(
    ("kind", "level"),
    [("cycle", 3 * np.sin(SEASON[:1000])), ("trend", 0.1 * TIMES[:1000]), ("shift", 4.0 * (TIMES[:1000] > 40))],
)
def test_a_level_that_tracks_share_is_taken_out_of_each(kind, level):
    result = estimate(tracks() + level[:, None], dt=DT, model="ou")
    assert kinds(result) == [kind] and is_right(result)


@pytest.mark.parametrize(("count", "samples", "start"), [(20, 1000, 0), (20, 1000, 8), (5, 4000, 30)])
def test_tracks_that_settle_from_a_common_start_have_no_parts(count, samples, start):
    result = estimate(tracks(count, samples, start=start), dt=DT, model="ou")
    assert kinds(result) == [] and is_right(result)


@pytest.mark.parametrize("model", ["auto", "inertial"])
def test_a_sharp_resonance_is_an_oscillator_and_no_cycle(model):
    truth = {"drift": {"x": "v", "v": "-x - 0.03*v"}, "variance": {"v": 1}, "observe": "x"}
    result = estimate(simulate(truth, samples=20_000, dt=0.2, seed=1)[:, 0], dt=0.2, model=model)
    assert "cycle" not in kinds(result) and covers(result.parameters["gamma"], 0.03)


def test_tracks_that_spread_from_one_well_have_no_trend():
    truth = {"drift": "x - x^3", "variance": 0.13}
    paths = simulate(truth, samples=2000, dt=0.1, seed=1, tracks=100, start=1)
    result = estimate(paths, dt=0.1, model={"drift": "rate*(x - x^3)", "variance": "s"})
    assert kinds(result) == [] and covers(result.parameters["rate"], 1)
