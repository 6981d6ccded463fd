"""Regions, maps and flawed tracks, from the simulators of the benchmarks."""

import runpy
from pathlib import Path

import coarsefit
import numpy as np
import pytest
from coarsefit.core.control import Control
from coarsefit.core.units import DAY
from coarsefit.fields.ocean.davis import NOWHERE, Starts, Steps
from scipy.signal import lfilter

BENCHMARK = runpy.run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "ocean_regions.py"))
Basin, MAPS, drift, fit, box, cut_to = (BENCHMARK[k] for k in ("Basin", "MAPS", "drift", "fit", "box", "cut_to"))


def rng(seed=0):
    return np.random.default_rng(seed)


def codes(result):
    return [reason.code for reason in result.verdict.reasons]


def assert_near(estimate, truth):
    assert abs(estimate.value - truth) < 3.5 * estimate.stderr


@pytest.fixture(scope="module")
def cloud():
    return drift(Basin(spread=0, drifters=50, days=120), rng())


def test_the_growth_is_the_sum_that_defines_it():
    moves, cells, lag = rng().standard_normal((2, 60)), np.where(np.arange(60) % 3, 0, NOWHERE), 4
    steps = Steps(0.5, moves, 0 * moves, np.tile(np.arange(30, 0, -1), 2), np.arange(60.0), np.arange(60) // 30)
    starts = [k for k in range(60) if cells[k] == 0 and k % 30 + 2 * lag <= 30]
    weights = np.append(0.5, np.minimum(1, 2 - np.arange(1, 2 * lag) / lag))
    onward = [moves[0, k : k + 2 * lag] @ weights for k in starts]
    growth = Starts(steps, cells, 1, Control()).growth(lag)
    (a, b), (c, d) = (np.reshape(row, (2, -1)).mean(axis=1) for row in (moves[0, starts], onward))
    assert growth.tensor[0, 0] == pytest.approx((np.mean(moves[0, starts] * onward) - (a * d + b * c) / 2) / 0.5)


def test_a_box_loses_no_drifter_that_disperses(cloud):
    result = fit(cloud, keep=box(2))
    for name, truth in {"u": 0, "v": 0, "K_xx": 2000, "K_xy": 0, "K_yy": 1200}.items():
        assert_near(result.parameters[name], truth)
    assert_near(result.dispersion.time_scale, 2 * DAY)
    assert (result.method, result.verdict.status, result.map) == ("single-particle", "reliable", None)
    assert result.input.samples == len(cut_to(cloud, box(2))["time"])
    assert "followed out" in result.input.assumptions[-1]


def test_tracks_that_were_cut_beforehand_are_not_reliable(cloud):
    assert codes(fit(cut_to(cloud, box(2))))[0] == "cut_tracks"
    ragged = np.arange(len(cloud["time"])) % 480 < 200 + 5 * cloud["drifter"]
    assert codes(fit({name: column[ragged] for name, column in cloud.items()})) == []


def test_a_generous_region_changes_nothing_and_may_still_drop_marks_for_missing_fixes(cloud):
    marked = cloud | {"latitude": np.where(np.arange(len(cloud["time"])) == 479, 999.0, cloud["latitude"])}
    whole, kept = fit(cloud).parameters["K_xx"], fit(marked, keep=box(80))
    assert kept.parameters["K_xx"].value == pytest.approx(whole.value, rel=0.02)


def test_a_region_of_plain_coordinates_is_in_their_own_values():
    x, y = rng().standard_normal((2, 100, 300)).cumsum(axis=-1).reshape(2, -1)
    table = {"track": np.repeat(np.arange(100), 300), "x": x, "y": y}
    keep = {"x": {"min": -3, "max": 3}}
    result = fit(table, dt=1, time_unit="s", scale=-0.002, state_unit="km", keep=keep, include="comparison")
    assert_near(result.parameters["K_xx"], 2.0)
    assert result.method == "single-particle" and result.parameters["K_xx"].stderr < 0.2


def test_a_map_follows_the_diffusivity_through_gyres():
    basin = MAPS["The same, with gyres"]
    table = drift(basin, rng())
    result, scores = fit(table, cells=4), []
    cells = [cell for cell in result.map.cells if cell.trust == "reliable"]
    for cell in cells:
        truth = BENCHMARK["cell_truths"](basin, table, cell, 4)
        scores += [(getattr(cell, name).value - value) / getattr(cell, name).stderr for name, value in truth.items()]
    assert len(cells) >= 8 and np.sqrt(np.mean(np.square(scores))) < 1.3
    assert max(cell.K_xx.value for cell in cells) > 2.5 * min(cell.K_xx.value for cell in cells)
    assert sum(cell.samples for cell in result.map.cells) == len(table["time"]) - basin.drifters
    assert all(cell.K_xx is None for cell in result.map.cells if cell.duration < 50 * DAY)
    assert_near(result.parameters["K_xx"], basin.diffusivity(table["longitude"], None).mean())
    assert (result.dispersion.mean_flow, result.map.unit) == ("by place", "°")
    assert "cells of 4°" in str(result)


def test_a_map_is_the_same_across_the_date_line(cloud):
    moved = cloud | {"longitude": (cloud["longitude"] + 220 + 180) % 360 - 180}
    here, there = ({(c.x % 360, c.y): c for c in fit(each, cells=5).map.cells if c.K_xx} for each in (cloud, moved))
    assert len(here) >= 2
    for (x, y), cell in here.items():
        assert there[(x + 220) % 360, y].K_xx.value == pytest.approx(
            cell.K_xx.value, rel=0.01
        )  # the release is on an edge


def test_cells_that_resolve_a_shear_leave_the_bare_diffusivity():
    tracks = coarsefit.simulate("shear-flow", tracks=30, samples=1000, seed=1)
    whole = fit(tracks, dt=1).parameters
    assert_near(whole["K_xx"], 0.1)
    assert_near(whole["K_yy"], 5.1)
    assert whole["K_xx"].stderr < 0.012
    assert fit(tracks[:, :300], dt=1, cells=2).parameters["K_yy"].value < 0.2


def test_cells_that_one_drifter_has_to_itself_keep_their_diffusivity():
    walks = rng().standard_normal((60, 400, 2)).cumsum(axis=1) + rng(1).uniform(0, 1000, (60, 1, 2))
    result = fit(walks, dt=1, cells=30)
    assert result.parameters["K_xx"].value == pytest.approx(0.5, rel=0.1) and result.verdict.status == "reliable"


def test_wild_fixes_are_set_aside_and_named(cloud):
    clean = {name: column[:4800] for name, column in cloud.items()}
    wild = np.isin(np.arange(4800), [0, 100, 102, 479, 900, 901, *range(2000, 2030)])
    flawed = clean | {name: np.where(wild, 0.0, clean[name]) for name in ("longitude", "latitude")}
    flawed["latitude"][3000] += 1
    flawed["longitude"][4500:] += 5
    plain, result = fit(clean), fit(flawed)
    found = result.dispersion.wild_fixes
    assert (plain.dispersion.wild_fixes.count, found.count, found.cuts) == (0, wild.sum() + 1, 1)
    assert ("0", "2024-01-26T00:00:00") in [(fix.track, fix.time) for fix in found.fixes]
    for name, estimate in plain.parameters.items():
        assert abs(result.parameters[name].value - estimate.value) < estimate.stderr
    assert "37 set aside" in str(result)


def test_slow_deep_floats_are_not_aground():
    velocities = lfilter([0.0045], [1, -0.9], rng().standard_normal((20, 800, 2)), axis=1)
    tracks = DAY * velocities.cumsum(axis=1)
    fields = {"dt": 1, "time_unit": "d", "state_unit": "m"}
    assert fit(tracks, **fields).dispersion.aground.samples == 0
    tracks[0, 700:] = tracks[0, 700]
    assert fit(tracks, **fields).dispersion.aground.samples == pytest.approx(100, abs=10)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"cells": 0.001}, "too_many_cells"),
        ({"cells": 1e-320}, "too_many_cells"),
        ({"cells": 0}, "bad_field"),
        ({"keep": {"latitude": {"min": 35.5, "max": 35.501}}}, "too_few_points"),
    ],
)
def test_refusals(cloud, fields, code):
    with pytest.raises(coarsefit.Refusal) as caught:
        fit(cloud, **fields)
    assert caught.value.code == code


def test_other_models_take_no_cells(cloud):
    with pytest.raises(coarsefit.Refusal, match="eddy-diffusivity"):
        coarsefit.estimate(cloud, model="brownian", cells=2)


def test_a_jet_that_passes_for_diffusion_is_not_vouched_for():
    table = Path(__file__).parents[2] / "examples" / "jet_simulated.csv"
    (reason,) = fit(table).verdict.reasons
    assert reason.code == "varying_flow"
    assert codes(fit(table, **reason.model_dump(by_alias=True)["try"])) == []
