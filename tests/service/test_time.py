"""Time columns: their spellings, units, direction and order."""

from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import ROWS, TIMES, X, Y, assert_is_the_sample, lines, read, refusal, table, walk

MOMENTS = [datetime(2024, 2, 20, tzinfo=UTC) + timedelta(hours=9 * step) for step in range(40)]
DAYS = [datetime(1968, 12, 10) + timedelta(days=step) for step in range(40)]


def dated(header, spell, moments=MOMENTS, separator=";"):
    spelled = [moment.strftime(spell) if isinstance(spell, str) else spell(moment) for moment in moments]
    return separator.join([header, "x", "y\n"]) + lines(separator.join(["{}"] * 3), zip(spelled, X, Y, strict=True))


@pytest.mark.parametrize(
    ("header", "spell"),
    [
        ("time", "%Y-%m-%dT%H:%M:%SZ"),
        ("time", "%Y-%m-%d %H:%M:%S.%f"),
        ("time", "%Y-%m-%d %H:%M UTC"),
        ("time", "%Y/%m/%d %H:%M"),
        ("time", "%d/%m/%Y %H:%M"),
        ("time", "%m/%d/%y %I:%M:%S %p"),
        ("time", "%d.%m.%Y %H:%M:%S"),
        ("time", "%d-%b-%Y %H:%M:%S"),
        ("time", "%a, %d %b %Y %H:%M:%S GMT"),
        ("time", "%B %d, %Y %H:%M"),
        ("time", "%Y%m%dT%H%M%SZ"),
        ("time", "%Y%m%d%H%M"),
        ("sampled", "%Y-%m-%dT%H:%M"),
        ("date;time", "%Y-%m-%d;%H:%M:%S"),
        ("date;time", "%Y%m%d;%H:%M"),
        ("date;hour", "%Y-%m-%d;%H"),
        ("year;month;day;hour", "%Y;%m;%d;%H"),
        ("year;month;day;doy;hour", "%Y;%m;%d;%j;%H"),
        ("year;doy;hour;minute", "%Y;%j;%H;%M"),
        ("year;doy;time (h)", "%Y;%j;%H"),
        ("year;doy;hours", "%Y;%j;%H"),
        ("year;doy;time (hhmm)", "%Y;%j;%H%M"),
        ("year;doy;time", "%Y;%j;%H:%M"),
        ("Year;Day;Hour_Minute", "%Y;%j;%H%M"),
        ("year;doy", lambda moment: f"{moment:%Y;%j}.{moment.hour * 1000 // 24:03d}"),
        ("year;doy;hour", lambda moment: f"{moment:%Y;%j}.{moment.hour * 10 // 24};{moment.hour}"),
        ("time", lambda moment: moment.astimezone(timezone(timedelta(hours=moment.month - 7.5))).isoformat()),
        (
            "time",
            lambda moment: f"{moment + timedelta(hours=moment.month - 1):%F %R} {['CET', 'CEST'][moment.month - 2]}",
        ),
        ("timestamp", lambda moment: int(moment.timestamp())),
        ("timestamp", lambda moment: int(moment.timestamp()) * 1000),
        ("date", lambda moment: moment.timestamp() / 86400 + 25569),
    ],
)
def test_spellings_of_a_timestamp(header, spell):
    prepared = read(dated(header, spell), window=["2024-02-20T00:00Z", "2024-03-05"])
    assert_is_the_sample(prepared, dt=9 * 3600)
    assert prepared.report.time_unit == "s"


@pytest.mark.parametrize("spell", ["%Y-%m-%d", "%Y%m%d", "%Y%j", "%d %b %Y", "%d/%m/%y", "%d-%b-%y"])
def test_spellings_of_a_date(spell):
    assert_is_the_sample(read(dated("date", spell, DAYS), report_time_unit="days"), dt=1)


@pytest.mark.parametrize("header", ["time", "date time"])
def test_a_timestamp_among_spaces(header):
    assert_is_the_sample(read(dated(header, "%Y-%m-%d %H:%M:%S", separator=" ")), dt=9 * 3600)


def test_day_or_month_first_is_a_question():
    text = dated("date", "%d/%m/%Y", [datetime(2000 + step // 12, step % 12 + 1, 1) for step in range(40)])
    assert (refusal(text).code, refusal(text).field) == ("ambiguous_date", "date_order")
    assert read(text, date_order="dmy", report_time_unit="d").report.dt == 31
    assert read(text, date_order="mdy", report_time_unit="d").report.dt == 1


def test_times_that_may_be_a_spreadsheets_dates_are_a_question():
    text = table(time=45000 + TIMES, x=X, y=Y)
    assert refusal(text).field == "time_unit"
    assert_is_the_sample(read(text, time_unit="d", report_time_unit="h"), dt=6)


def test_times_of_day_with_no_colons_are_a_question():
    assert (
        refusal(table(time=[93000 + step // 6 * 100 + step % 6 * 10 for step in range(40)], x=X)).field == "time_unit"
    )


def test_durations_may_count_days():
    assert_is_the_sample(read(dated("t", lambda moment: moment - MOMENTS[0])), dt=9 * 3600)


def test_an_impossible_date_is_refused_by_its_line():
    assert refusal(dated("date", "%Y-%m-%d", DAYS).replace("12-20", "12-40")).cause.startswith("Line 12 of `date`")


def test_times_of_day_run_past_midnight():
    moments = [datetime(2024, 1, 1, 23, 50) + timedelta(seconds=30 * step) for step in range(40)]
    assert_is_the_sample(read(dated("time", "%H:%M:%S", moments)), dt=30)


def two_fields(step):
    return f"{step // 4:02d}:{step % 4 * 15:02d}"


def test_a_time_of_two_fields_is_a_question():
    text = dated("time", two_fields, range(40))
    assert (refusal(text).code, refusal(text).field) == ("ambiguous_time", "time_unit")
    assert_is_the_sample(read(text, time_unit="h", report_time_unit="s"), dt=900)
    assert_is_the_sample(read(text, time_unit="min", dt=0.25))
    assert_is_the_sample(read(text, time_unit="s"), dt=15)


@pytest.mark.parametrize(
    ("header", "spell", "dt"),
    [
        ("time (mm:ss)", two_fields, 15),
        ("mm:ss", two_fields, 15),
        ("time_min", two_fields, 15),
        ("time [hh:mm]", two_fields, 900),
        ("time (UTC)", two_fields, 900),
        ("time", lambda step: f"{two_fields(step + 4)} PM", 900),
        ("date;time", lambda step: f"2024-01-31;{two_fields(step)}", 900),
        ("time", lambda step: f"{two_fields(step)}.0", 15),
        ("time", lambda step: two_fields(step + 220) if step < 20 else f"1:{two_fields(step - 20)}", 15),
        ("time", lambda step: f"12:{two_fields(step)}".removesuffix(":00"), 15),
    ],
)
def test_the_file_may_say_what_two_fields_are(header, spell, dt):
    prepared = read(dated(header, spell, range(40)))
    assert_is_the_sample(prepared, dt=dt)
    assert any(("minutes and seconds" in line or "hours and minutes" in line) for line in prepared.report.assumptions)


@pytest.mark.parametrize("name", ["doy", "DOY", "day_of_year", "DayOfYear", "year day", "jday", "Julian Day", "day"])
def test_a_year_and_its_day_are_one_date(name):
    text = dated(f"year;{name}", "%Y;%j", DAYS)
    for fields in ({}, {"time": name}, {"time": "year"}):
        assert_is_the_sample(read(text, window=["1968-12-10", "1969-01-18"], **fields), dt=86400)


def test_days_of_the_year_may_count_from_zero_but_not_past_its_end():
    text = dated("year;doy", lambda day: f"{day.year};{day.timetuple().tm_yday - 1}", DAYS)
    assert_is_the_sample(read(text), dt=86400)
    assert refusal(dated("year;doy", "%Y;%j", DAYS).replace("1968;", "1967;")).code == "bad_date"


def test_days_that_cross_new_year_need_their_year():
    assert refusal(dated("doy", "%j", DAYS)).code == "ambiguous_time"
    assert_is_the_sample(read(dated("doy", str, range(350, 390))), dt=1)
    assert_is_the_sample(read(dated("sampled;doy", "%F;%j", DAYS)), dt=86400)


MONTHS = [(1900 + step // 12, step % 12 + 1) for step in range(40)]


@pytest.mark.parametrize("header", ["date", "time", "Year"])
@pytest.mark.parametrize(
    "spell",
    ["{}.{:02d}".format, "{},{:02d}".format, "{}.{}".format, "{1:02d}.{0}".format, lambda y, m: round(y + m / 100, 2)],
)
def test_a_year_and_month_are_not_decimal_years(header, spell):
    clean = read(dated("date", lambda month: "{}-{:02d}".format(*month), MONTHS))
    prepared = read(dated(header, lambda month: spell(*month), MONTHS))
    np.testing.assert_array_equal(prepared.own_times(), clean.own_times())
    assert any("years and months" in line for line in prepared.report.assumptions)


@pytest.mark.parametrize("dt", [1, 0.25, 0.1, 1 / 12, 0.01])
def test_decimal_years_stay_decimal(dt):
    prepared = read(dated("date", lambda step: f"{1900.01 + step * dt:.2f}", range(40)), time_unit="yr")
    assert prepared.report.dt == pytest.approx(dt, rel=0.01)


def test_doubtful_years_and_months():
    text = dated("time", lambda step: f"{1900 + step // 2}.{4 + step % 2 * 8:02d}", range(40))
    assert refusal(text).field == "time_unit"
    assert np.ptp(read(text, time_unit="yr").own_times()) == pytest.approx(19.08, abs=0.02)
    assert read(text, time_unit="month").report.dt == pytest.approx(8, rel=0.01)
    assert refusal(dated("date", lambda step: f"{1900 + step // 4}.{step % 4 + 1}", range(40))).field == "time_unit"
    monthly = dated("date", lambda month: "{}.{:02d}".format(*month), MONTHS)
    assert refusal(monthly.replace("1900.05", "1900.15")).cause.startswith("Line 6 of `date`")


@pytest.mark.parametrize(
    ("header", "direction", "unit"),
    [
        ("Age [ka b2k]", "backward", "ka"),
        ("age_calBP", "backward", "yr"),
        ("AgeBP", "backward", "yr"),
        ("years BP 2000", "backward", "yr"),
        ("Time (kyr BP)", "backward", "kyr"),
        ("EDC3 age (Ma)", "backward", "Ma"),
        ("Age (thousands of years)", "backward", "thousands of years"),
        ("Time (kyr)", "forward", "kyr"),
        ("Year", "forward", "yr"),
        ("Year (CE)", "forward", "yr"),
        ("age_CE", "forward", "yr"),
        ("t/ms", "forward", "ms"),
        ("Time [μs]", "forward", "µs"),
        ("t", "forward", None),
    ],
)
def test_direction_and_unit_follow_the_name(header, direction, unit):
    prepared = read(f"{header},x,y\n" + lines())
    assert (prepared.report.direction, prepared.report.time_unit) == (direction, unit)
    np.testing.assert_array_equal(prepared.samples.values[0], X[::-1] if direction == "backward" else X)


def test_the_request_overrules_the_direction():
    assert_is_the_sample(read("age,x,y\n" + lines(), direction="forward"))
    assert_is_the_sample(read("x,y\n" + lines("{1},{2}", ROWS[::-1]), dt=0.25, direction="backward"))


def test_a_window_is_inclusive_and_in_the_columns_own_values():
    text = "Age [ka],x,y\n" + lines()
    assert read(text, window=[2, 3], report_time_unit="yr").own_times().tolist() == [3, 2.75, 2.5, 2.25, 2]
    assert read(text, window=[3, 2]).report.dropped == {"outside_window": 35}
    assert read(text, window=[None, 1]).report.samples == 5
    assert "0 to 9.75" in refusal(text, window=[20, 70]).cause


def test_frames_stay_frames_until_they_have_a_length():
    text = table(frame=np.arange(40), x=X, y=Y)
    assert read(text).report.time_unit == "frame"
    assert_is_the_sample(read(text, dt=250, time_unit="ms", report_time_unit="s"))
    assert refusal(text, report_time_unit="s").field == "dt"


def test_dt_beside_a_time_column():
    assert_is_the_sample(read("t,x,y\n" + lines(), dt=0.25))
    assert_is_the_sample(read(table(t=np.arange(40), x=X, y=Y), dt=0.25))
    assert refusal("t,x,y\n" + lines(), dt=2).code == "conflicting_time"
    assert_is_the_sample(read("t,x,y\n" + lines(), dt=2, time="none"), dt=2)


def test_no_time_is_never_a_step_of_one():
    assert refusal(table(x=X)).code == "no_time"
    assert refusal(lines(), state=2).code == "no_time"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.permutations(ROWS + ROWS[:15]))
def test_the_order_of_rows_and_their_copies_do_not_matter(rows):
    prepared = read("t,x,y\n" + lines(rows=rows))
    assert_is_the_sample(prepared)
    assert prepared.report.dropped == {"duplicate": 15}


@pytest.mark.parametrize("order", [1, -1])
def test_ties_collapse_to_the_last(order):
    times = np.sort(np.random.default_rng(0).integers(0, 200, 150))
    prepared = read(table(t=times[::order], x=walk(150)[::order]))
    np.testing.assert_array_equal(prepared.samples.values[0], walk(150)[np.append(np.diff(times) > 0, True)])
    assert prepared.report.dropped == {"tied_time": 150 - len(set(times))}


def test_a_restarted_run_replaces_the_stretch_that_it_repeats():
    abandoned = [(t, x + 1, y) for t, x, y in ROWS[20:25]]
    assert_is_the_sample(read("t,x,y\n" + lines(rows=ROWS[:20] + abandoned + ROWS[20:])))


def test_a_staircase_gives_each_mean_once_at_its_middle():
    means = np.where(np.arange(40) == 9, np.nan, X)
    means[20] = means[21]
    prepared = read(table(age=np.repeat(np.arange(41) * 50, 2)[1:-1], d18O=np.repeat(means, 2)))
    np.testing.assert_array_equal(prepared.samples.values[0], np.delete(means, 9)[::-1])
    np.testing.assert_array_equal(prepared.own_times(), np.delete(np.arange(40) * 50 + 25, 9)[::-1])
    assert prepared.report.dropped == {"missing_value": 2, "staircase": 39}


@pytest.mark.parametrize(
    ("dt", "spelling"),
    [(1 / 30, "{:.3f}"), (1 / 80, "{:.2f}"), (1 / 145, "{:.4g}"), (1 / 12, "{:.0f}"), (1 / 300, "{:.2f}")],
)
def test_a_steady_clock_printed_with_too_few_digits(dt, spelling):
    prepared = read("t,x\n" + lines(spelling + ",{}", zip(np.arange(3000) * dt, walk(3000), strict=True)))
    assert (prepared.report.samples, prepared.report.steady) == (3000, True)
    assert prepared.report.dt == pytest.approx(dt, rel=1e-4)


@pytest.mark.parametrize(("dt", "spelling"), [(1, "{:.0f}"), (0.01, "{:.2f}"), (1 / 30, "{:.3f}")])
@pytest.mark.parametrize("skipped", [1, 3, 300])
def test_skipped_steps_stay_gaps(dt, spelling, skipped):
    beats = np.delete(np.arange(2000), np.random.default_rng(0).choice(np.arange(1, 1999), skipped, replace=False))
    prepared = read("t,x\n" + lines(spelling + ",{}", zip(beats * dt, walk(len(beats)), strict=True)))
    assert prepared.report.dt == pytest.approx(dt, rel=1e-5)
    np.testing.assert_allclose(prepared.samples.steps / prepared.report.dt, np.diff(beats), rtol=1e-9)


@pytest.mark.parametrize(
    "times",
    [
        np.logspace(-3, 3, 500),
        np.geomspace(1, 100, 500).cumsum().round(),
        np.random.default_rng(0).uniform(1, 2, 500).cumsum().round(1),
    ],
    ids=["log-spaced", "growing a hundredfold", "jittered"],
)
def test_irregular_times_are_kept_as_they_are(times):
    prepared = read(table(t=times, x=walk(500)))
    np.testing.assert_array_equal(prepared.own_times(), times)
    assert (prepared.report.steady, prepared.report.dt) == (False, np.median(np.diff(times)))
