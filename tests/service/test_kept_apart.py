"""Things that differ are not merged: labels, tables, spots, runs, hours and units of time."""

import numpy as np
import pytest
from coarsefit.data.readers.large_csv import read_clean_text
from coarsefit.data.report import InputNotes
from tables import ROWS, TIMES, X, Y, assert_is_the_sample, lines, read, refusal, table, walk
from writers import xlsx

LATER = [(t + 100, x + 1, y) for t, x, y in ROWS[:20]]


@pytest.mark.parametrize(("labels", "name"), [(["1", "01", "001"], "g"), (["1.1", "1.10", "1.2"], "track")])
def test_labels_that_are_one_number_are_several_tracks(labels, name):
    small = table(**{name: np.repeat(labels, 20)}, x=walk(60))
    assert read(small, track=name, dt=1).report.tracks == 3
    large = table(**{name: np.repeat([labels[0], labels[1], labels[2]], [9000, 3, 9000])}, x=walk(18_003))
    assert read_clean_text(large.encode(), InputNotes()) is not None
    assert read(large, track=name, dt=1).report.tracks == 3


def test_keep_tells_padded_labels_apart_only_where_there_are_both():
    content = table(g=np.repeat(["1", "01", "02", "1.0"], 10), t=TIMES, x=X)
    counts = [read(content, keep={"g": label}).report.samples for label in (1, "01", 2)]
    assert counts == [20, 10, 10]


TWO_TABLES = {
    "under a title": "t,x,y\n" + lines() + "\nSecond day\nt,x,y\n" + lines(rows=LATER),
    "under other names": "t,x,y\n" + lines() + "t,x,z\n" + lines(rows=LATER),
    "in other units": "t,x,y\ns,um,um\n" + lines() + "t,x,y\ns,nm,nm\n" + lines(rows=LATER),
    "of another width": "t,x,y\n" + lines() + "\nt,x\n" + lines("{},{}", LATER),
    "under comments": "# t x y\n" + lines("{} {} {}") + "# t x v\n" + lines("{} {} {}", LATER),
    "of plumed": "#! FIELDS t x y\n" + lines("{} {} {}") + "#! FIELDS t x\n" + lines("{} {}", LATER),
    "among prose": "Made 20 atoms\n t x y\n"
    + lines("{} {} {}")
    + "Loop time of 1.1 on 1 procs\n\n1 by 1 by 1 grid\nMemory = 4.0 Mbytes\n t x y\n"
    + lines("{} {} {}", LATER)
    + "Loop time of 0.5 on 1 procs\n  1 neighbor lists\n",
}


@pytest.mark.parametrize("name", TWO_TABLES)
def test_two_tables_are_numbered(name):
    assert refusal(TWO_TABLES[name]).remedy == "Set `sheet` to one of `1`, `2`."
    assert_is_the_sample(read(TWO_TABLES[name], sheet=1))
    second = read(TWO_TABLES[name], sheet="2", state="x")
    assert (second.samples.values.tolist(), second.report.sheet) == ([(X[:20] + 1).tolist()], "2")
    assert refusal(TWO_TABLES[name], sheet=3).code == "unknown_sheet"


def test_one_table_among_prose():
    prose = "Loop time of 1.1 on 1 procs\n\n1 by 1 by 1 grid\nNlocal: 2000 ave 2000 max\n  1 neighbor lists\n"
    assert_is_the_sample(read(prose + "Memory use\n t x y\n" + lines("{} {} {}") + prose))


def test_two_tables_in_a_sheet():
    content = xlsx(Data=[("t", "x", "y"), *ROWS, (), ("Later",), ("t", "x", "y"), *LATER], Notes=[("none",)])
    assert refusal(content).remedy == "Set `sheet` to one of `Data:1`, `Data:2`."
    assert_is_the_sample(read(content, sheet="Data:1"))
    assert read(content, sheet="Data:2").report.samples == 20


def test_a_small_table_of_settings_is_passed_over():
    content = "Missing value: -1\nlaser,power,gain\nred,1.5,2\nblue,2.5,3\n\nt,x,y\n" + lines() + "10,-1,-1\n"
    assert_is_the_sample(read(content))
    assert_is_the_sample(read("t,x,y\n" + lines() + "\nname,mean,sd\nx,1200,30\ny,0,1\n"))


@pytest.mark.parametrize("header", ["t,x,y\n", "#! FIELDS t x y\n"])
def test_runs_under_their_own_headers_are_tracks(header):
    pattern = "{} {} {}" if "#" in header else "{},{},{}"
    first = header + lines(pattern)

    def second(start, change=1):
        return header + lines(pattern, [(t + start, x + change, y) for t, x, y in ROWS])

    np.testing.assert_array_equal(read(first + second(0)).samples.values[0], [*X, *X + 1])
    assert read(first + second(0)).report.tracks == 2
    for start, samples in ((10, 80), (9, 76)):  # continued, and restarted from a checkpoint
        report = read(first + second(start)).report
        assert (report.tracks, report.samples) == (1, samples)
    assert_is_the_sample(read(first + second(0, change=0)))


def test_runs_with_no_headers_are_offered():
    content = table(t=np.tile(TIMES[:20], 2), x=X)
    assert "`runs`" in refusal(content).remedy
    assert read(content, track="runs").report.tracks == 2
    movies = table(particle=np.tile([1, 2], 20), frame=np.tile(np.repeat(np.arange(10), 2), 2), x=X)
    assert read(movies, track=["particle", "runs"]).report.tracks == 4


@pytest.mark.parametrize("count", [2, 12])
def test_spots_with_no_tracks_are_a_question(count):
    rng = np.random.default_rng(0)
    spots = rng.uniform(0, 300, count) + rng.normal(size=(40, count)).cumsum(axis=0)
    content = table(Time=np.repeat(np.arange(40), count), position=rng.permuted(spots, axis=1).ravel())
    assert refusal(content).field == "track"


def test_daughters_with_their_mothers_id_are_a_question():
    frames = np.array([*range(36), 32, 33, 34, 35])
    content = table(track=np.ones(40, int), frame=frames, x=X, y=Y)
    assert refusal(content).field == "ties"
    np.testing.assert_array_equal(read(content, ties="drop").samples.values[0], X[:32])


def test_dropping_most_rows_is_a_question():
    seconds = np.sort(np.random.default_rng(0).integers(100, size=400))
    content = table(time=seconds, price=100 + walk(400))
    assert refusal(content).field == refusal(content, track="none").field == "ties"
    assert read(content, ties="last").report.samples == len(set(seconds))


@pytest.mark.parametrize("factors", [(1, 1000), (1000, 10**6), (10**9, 1000)])
def test_stamps_that_change_their_unit(factors):
    stamps = (1_700_000_000 + 60 * np.arange(40)) * np.repeat(factors, 20)
    assert_is_the_sample(read(table(timestamp=stamps, x=X, y=Y)), dt=60)


@pytest.mark.parametrize("factors", [(1, 1000), (1000, 1), (1, 60)])
def test_a_plain_clock_that_changes_its_unit_is_refused_by_line(factors):
    assert refusal(table(t=TIMES * np.repeat(factors, 20), x=X)).cause.startswith("Line 22 of `t` starts a new unit")
