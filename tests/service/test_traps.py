"""Records that have misled other tools, from the file to the fit."""

import numpy as np
import pytest
from tables import answer, ou_at, table, upload

RANDOM = np.random.default_rng


def assert_recovers(fitted, **truth):
    """Within four standard errors, which are themselves small enough for that to mean something."""
    for name, true in truth.items():
        parameter = fitted["parameters"][name]
        assert abs(parameter["value"] - true) < 4 * parameter["stderr"] < true / 2, (name, parameter)


def test_one_value_in_a_hundred_missing(client):
    times = np.arange(20_000) * 0.05
    path = np.where(RANDOM(1).random(20_000) < 0.01, np.nan, ou_at(times) + 5)
    fitted = answer(upload(client, table(x=path).replace("nan", ""), dt=0.05, model="ou"))
    assert fitted["input"]["dropped"] == {"missing_value": np.isnan(path).sum()}
    assert_recovers(fitted, rate=2, mean=5, sigma=1.5)


def test_tracks_with_skipped_frames(client):
    track, frame = np.divmod(np.flatnonzero(RANDOM(1).random(500 * 30) > 0.3), 30)
    paths = RANDOM(2).uniform(0, 500, (500, 1)) + RANDOM(3).normal(0, (2 * 3 * 0.01) ** 0.5, (500, 30)).cumsum(axis=1)
    fitted = answer(
        upload(client, table(particle=track, frame=frame, x=paths[track, frame]), dt=0.01, model="brownian")
    )
    assert (fitted["input"]["tracks"], fitted["input"]["dt"]) == (500, 0.01)
    assert_recovers(fitted, D=3)


def test_log_spaced_times(client):
    times = np.logspace(-2, 3, 4000)
    path = RANDOM(1).normal(0, np.sqrt(2 * 3 * np.diff(times, prepend=0))).cumsum()
    assert_recovers(answer(upload(client, table(t=times, x=path), model="brownian")), D=3)


def test_a_step_that_grows_a_hundredfold_down_a_core(client):
    ages = np.geomspace(0.004, 0.4, 8000).cumsum()
    text = table(**{"age [ka]": ages, "d18O": ou_at(-ages[::-1])[::-1] - 40})
    fitted = answer(upload(client, text, model="ou"))
    assert fitted["input"]["direction"] == "backward"
    assert_recovers(fitted, rate=2, sigma=1.5)


@pytest.fixture(scope="module")
def wrapped():
    return table(x=RANDOM(1).normal(0, (2 * 3 * 0.01) ** 0.5, 20_000).cumsum() % 10)


def test_a_periodic_box_with_its_period(client, wrapped):
    assert_recovers(answer(upload(client, wrapped, dt=0.01, period=10, model="brownian")), D=3)


@pytest.mark.parametrize("model", ["brownian", "ou"])
def test_a_periodic_box_without_its_period(client, wrapped, model):
    verdict = answer(upload(client, wrapped, dt=0.01, model=model))["verdict"]
    assert verdict["status"] != "reliable"
    assert any("jump" in reason["message"] and "period" in reason["message"] for reason in verdict["reasons"])


def test_errors_from_a_column(client):
    times = np.arange(8000) * 0.05
    errors = RANDOM(1).choice([0.05, 0.8], 8000)
    text = table(t=times, x=(ou_at(times) + RANDOM(2).normal(0, errors)) / 4, x_err=errors / 4)
    assert_recovers(answer(upload(client, text, noise="x_err", scale=4, model="ou")), rate=2, sigma=1.5)
