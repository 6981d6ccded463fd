"""Local times across a change of clocks, in one table or in two."""

import coarsefit
import numpy as np
import pandas as pd
import pytest
from coarsefit.core.refusal import Refusal
from coarsefit.data.fields import InputFields
from coarsefit.data.preparation.prepare import prepare
from coarsefit.data.report import InputNotes
from coarsefit_service.operations.estimate import Forced, Upload
from tables import read, table, walk


def steady(start, end, step, zone="Europe/Berlin"):
    return pd.date_range(start, end, freq=step, tz="UTC").tz_convert(zone)


def written(moments):
    return moments.tz_localize(None).astype(str)


def steps_of(times, name="time"):
    series = read(table(**{name: times, "x": walk(len(times))})).series()
    return {series.dt} if series.steps is None else set(series.steps)


@pytest.mark.parametrize("zone", ["Europe/Paris", "Europe/Lisbon", "America/Chicago", "Australia/Adelaide"])
@pytest.mark.parametrize(("step", "order"), [(3600, 1), (1800, -1)])
def test_local_times_through_autumn_and_spring(zone, step, order):
    moments = pd.date_range("2023-09-20", "2024-04-20", freq=f"{step}s", tz=zone).tz_localize(None)
    values = np.arange(len(moments))
    prepared = read(table(time=moments.astype(str)[::order], x=values[::order]))
    np.testing.assert_array_equal(prepared.samples.values[0], values)
    assert (prepared.series().steps, prepared.report.dt) == (None, step)


@pytest.mark.parametrize("step", ["10min", "h"])
def test_tracks_that_take_turns_repeat_the_hour_together(step):
    moments = pd.date_range("2024-10-27", periods=40, freq=step, tz="Europe/Berlin").tz_localize(None).astype(str)
    series = read(table(id=[1, 2] * 40, time=moments.repeat(2), x=walk(80))).series()
    assert (series.samples, series.steps) == (80, None)


def test_each_track_repeats_the_hour_and_swapped_rows_do_not():
    moments = pd.date_range("2024-10-27", periods=300, freq="min", tz="Europe/Berlin").tz_localize(None).astype(str)
    series = read(table(id=np.repeat([1, 2], 300), time=np.tile(moments, 2), x=walk(600))).series()
    assert (series.samples, series.steps) == (600, None)
    plain = pd.date_range("2024-10-27", periods=300, freq="min").astype(str).to_numpy().copy()
    plain[[150, 151]] = plain[[151, 150]]
    assert read(table(time=plain, x=walk(300))).series().steps is None


@pytest.mark.parametrize("zone", ["Europe/Paris", "Europe/London", "America/Chicago", "Pacific/Auckland"])
@pytest.mark.parametrize("step", [600, 3600, 7200, 86400])
def test_the_hour_that_spring_skips_is_no_gap(zone, step):
    start, end = ("2024-09-10", "2024-10-10") if zone.startswith("Pacific") else ("2024-03-05", "2024-04-05")
    times = written(steady(start, end, f"{step}s", zone))
    assert steps_of(times) == steps_of(times[::-1]) == {step}


@pytest.mark.parametrize("start", ["2022-01-01 00:30", "2022-01-01 01:30"])
def test_long_steps_through_several_years(start):
    assert steps_of(written(steady(start, "2024-12-01", "2h"))) == {7200}


def test_spring_with_jitter_and_in_tracks():
    moments = steady("2024-03-30", "2024-04-01", "10min")
    jitter = pd.to_timedelta(np.random.default_rng(0).integers(60, size=len(moments)), "s")
    assert max(steps_of(written(moments + jitter))) < 660
    times = written(moments)
    for ids, all_times in ((np.repeat([1, 2], len(times)), np.tile(times, 2)), ([1, 2] * len(times), times.repeat(2))):
        assert read(table(id=ids, time=all_times, x=walk(len(ids)))).series().steps is None


def test_other_holes_of_an_hour_stay():
    plain = pd.date_range("2024-03-01", "2024-04-30", freq="h")
    skipped = plain.drop(pd.Timestamp("2024-03-31 02:00"))
    assert steps_of(plain.delete(100).astype(str)) == {3600, 7200}
    assert steps_of(skipped.astype(str), "time (UTC)") == steps_of(skipped.astype(str) + "Z") == {3600, 7200}
    among_many = skipped.delete(np.arange(5, len(skipped), 30))
    assert np.ptp(read(table(time=among_many.astype(str), x=walk(len(among_many)))).own_times()) == 60 * 86400
    in_utc = pd.Series(walk(len(skipped)), skipped.tz_localize("UTC"))
    assert not coarsefit.estimate(in_utc, model="brownian").input.assumptions


def forced(record, forcing):
    """The state and the input are both the hours that have really passed."""
    hours = [(moments - pd.Timestamp("2024-01-01", tz="UTC")) / pd.Timedelta("1h") for moments, _ in (record, forcing)]
    first, second = table(time=record[1], x=hours[0]), table(time=forcing[1], u=hours[1])
    fields, notes = InputFields(inputs="u", state="x"), InputNotes()
    return prepare(Forced(Upload(first.encode()), Upload(second.encode())).table(fields, notes), fields, notes)


@pytest.mark.parametrize("shows_it", ["record", "forcing"])
def test_two_tables_stay_in_step_where_only_one_shows_the_change(shows_it):
    year = steady("2024-01-01", "2024-12-31", "h")
    if shows_it == "record":
        uneven = np.unique(np.random.default_rng(0).integers(len(year), size=900))
        record, forcing = steady("2024-03-20", "2024-04-10", "h"), year[uneven]
    else:
        record, forcing = steady("2024-07-01", "2024-07-10", "h"), year
    prepared = forced((record, written(record)), (forcing, written(forcing)))
    times = prepared.samples.times() * prepared.tick
    np.testing.assert_allclose(prepared.inputs["u"].at(times, np.zeros(len(times), int)), prepared.samples.values[0])


def test_a_zone_in_only_one_table():
    moments = steady("2024-07-01", "2024-07-10", "h")
    with pytest.raises(Refusal, match="have none and may be local"):
        forced((moments, written(moments)), (moments, moments.astype(str)))
    state, forcing = pd.Series(walk(len(moments)), moments), pd.Series(walk(len(moments)), moments.tz_localize(None))
    with pytest.raises(Refusal, match="have none and may be local"):
        coarsefit.estimate(state, forcing=forcing.rename("u"), inputs="u", model={"drift": "c*u", "variance": "g"})
    in_utc = moments.tz_convert("UTC")
    assumed = forced((in_utc, written(in_utc)), (in_utc, in_utc.astype(str))).report.assumptions
    assert any("taken to be in UTC" in each for each in assumed)
