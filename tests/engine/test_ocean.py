"""Drifters, from the simulator of the benchmark."""

import runpy
from dataclasses import replace
from pathlib import Path

import coarsefit
import numpy as np
import pytest
from coarsefit.core.units import DAY
from coarsefit.data.geographic import in_metres, unrolled
from coarsefit.data.series import Series
from coarsefit.fields.ocean.spectrum import Spectrum
from coarsefit.fields.ocean.tensor import bands_below

BENCHMARK = runpy.run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "ocean.py"))
Sea, SEAS, drift, fit = (BENCHMARK[name] for name in ("Sea", "SEAS", "drift", "fit"))
SMALL = Sea(drifters=10, days=120, flow=(0.05, 0.0))


def rng(seed=0):
    return np.random.default_rng(seed)


def values(result):
    return [parameter.value for parameter in result.parameters.values()]


def assert_recovers(result, truth):
    for name, value in truth.items():
        assert abs(result.parameters[name].value - value) < 3.5 * result.parameters[name].stderr, name


def eddies(positions, **fields):
    return coarsefit.estimate(positions, model="eddy-diffusivity", **fields)


def test_steps_along_a_parallel_and_a_meridian_have_their_known_lengths():
    east = unrolled(
        np.array([(np.linspace(179.5, 180.5, 101) + 180) % 360 - 180, np.full(101, 60.0)]), np.array([0, 101])
    )
    north = unrolled(np.array([[10.0, 10.0], [44.5, 45.5]]), np.array([0, 2]))
    np.testing.assert_allclose([east[:, -1], north[:, -1]], [[55_800, 0], [0, 111_132]], atol=1)


def test_a_place_keeps_its_coordinates_within_a_region():
    turns = np.linspace(0, 40 * np.pi, 2001)
    circuit = in_metres(Series.build(np.column_stack([2 * np.cos(turns), 70 + np.sin(turns)]), dt=1))
    np.testing.assert_allclose(circuit.values[:, -1], circuit.values[:, 0], atol=1e-3)


def test_every_model_is_fitted_in_true_metres_across_the_globe():
    seas = [Sea(longitude=lon, latitude=lat, drifters=5, hours=24, memory=0.05) for lon, lat in ((0, 70), (150, -50))]
    (first, time, track), (second, _, _) = (drift(sea, rng(k)) for k, sea in enumerate(seas))
    result = coarsefit.estimate(
        np.vstack([first, second]),
        time=np.tile(time, 2),
        track=np.append(track, track + 5),
        time_unit="s",
        coordinates="lonlat",
        model=BENCHMARK["GENERAL"],
    )
    assert_recovers(result, seas[0].truth)
    assert result.parameters["K_xx"].unit == "m²/s"


@pytest.mark.parametrize("name", [name for name in SEAS if not name.startswith(("200", "2 drifters"))])
def test_the_tensor_and_the_flow_are_recovered(name):
    result = fit(SEAS[name], rng())
    assert_recovers(result, SEAS[name].truth)
    assert result.verdict.status == "reliable"


def test_tides_change_next_to_nothing_even_when_aliased():
    for hours in (1, 12, 24):
        calm = Sea(tensor=(100.0, 0.0, 100.0), memory=0.5, drifters=6, hours=hours)
        without, within = (fit(replace(calm, tide=tide), rng()).parameters["K_xx"] for tide in (0.0, 0.8))
        assert abs(within.value - without.value) < without.stderr


def test_axes_time_scale_noise_and_the_curve():
    sea = Sea(hours=1, noise=100.0, tide=0.3)
    found = fit(sea, rng()).dispersion
    minor, major = np.linalg.eigvalsh([[3000, 800], [800, 1500]])
    angle = np.degrees(np.arctan2(1600, 1500) / 2)
    for seen, truth in [(found.axes.major, major), (found.axes.minor, minor), (found.axes.angle, angle)]:
        assert abs(seen.value - truth) < 3 * seen.stderr
    assert abs(found.time_scale.value - 2 * DAY) < 3 * found.time_scale.stderr < DAY
    assert found.position_noise == pytest.approx(100, rel=0.1)
    assert 100 < found.position_noise_limit < 130
    lags = np.array(found.by_lag.lags)
    early = lags < 5 * DAY
    curve = np.array(found.by_lag.components["K_xx"].value)
    np.testing.assert_allclose(curve[early], -3000 * np.expm1(-lags[early] / (2 * DAY)), rtol=0.15)


def test_a_time_scale_under_one_step_is_withheld():
    assert fit(SEAS["shelf, daily, 30°N"], rng()).dispersion.time_scale is None


def test_only_drifters_aground_are_left_out():
    assert fit(replace(SMALL, inertial=0.1), rng()).dispersion.aground.samples == 0
    aground = fit(replace(SMALL, aground=2, noise=200.0), rng()).dispersion.aground
    assert sorted(stretch.track for stretch in aground.stretches) == ["0", "1"]
    assert [stretch.start for stretch in aground.stretches] == pytest.approx([80 * DAY] * 2, abs=DAY)
    assert aground.samples == pytest.approx(2 * 160, abs=8)


def test_conventions_do_not_matter():
    degrees, time, track = drift(replace(SMALL, longitude=179), rng())
    plain = eddies(degrees, time=time, track=track, time_unit="s", coordinates="lonlat")
    turned = np.column_stack([degrees[:, 1], degrees[:, 0] % 360])
    other = eddies(turned, time=time / DAY, track=track, time_unit="d", coordinates="latlon")
    np.testing.assert_allclose(values(other), values(plain), rtol=1e-6)
    assert (other.parameters["K_xy"].unit, other.parameters["u"].unit) == ("m²/s", "m/s")


def test_plain_coordinates_are_converted_only_where_their_units_are_known():
    walk = rng().standard_normal((5000, 2)).cumsum(axis=0)
    bare, known = eddies(walk, dt=1), eddies(walk, dt=1, state_unit="km", time_unit="yr")
    assert_recovers(bare, {"K_xx": 0.5, "K_xy": 0, "K_yy": 0.5})
    assert known.parameters["K_xx"].value == pytest.approx(
        bare.parameters["K_xx"].value * 1e6 / (365.25 * DAY), rel=0.01
    )
    assert (bare.parameters["K_xx"].unit, bare.dispersion.axes.angle) == (None, None)


@pytest.mark.parametrize("exponent", [-0.5, 0.5, 2.0])
def test_motion_that_is_no_diffusion_is_not_reliable(exponent):
    waves = np.fft.rfft(rng().standard_normal((10, 2, 8192)))
    steps = np.fft.irfft(waves * np.maximum(np.arange(4097), 1) ** (exponent / 2))[..., :1000]
    assert eddies(steps.cumsum(axis=-1).transpose(0, 2, 1), dt=1).verdict.status != "reliable"


def test_a_given_lag_is_used_and_judged():
    short, long = (fit(Sea(memory=4), rng(), lag=days * DAY) for days in (1, 8))
    assert long.lag.variance["x"] == pytest.approx(8 * DAY, rel=0.05)
    assert (short.verdict.reasons[0].code, long.verdict.status) == ("short_lag", "reliable")


def test_tracks_of_minutes_have_no_tides_to_avoid():
    walk = rng().standard_normal((10, 600, 2)).cumsum(axis=1)
    result = eddies(walk, dt=1, state_unit="m", time_unit="s")
    assert_recovers(result, {"K_xx": 0.5, "K_yy": 0.5})
    assert result.verdict.status == "reliable"


def test_tracks_shorter_than_the_memory_are_not_reliable():
    assert fit(Sea(drifters=200, days=8, memory=5), rng()).verdict.status != "reliable"


@pytest.mark.parametrize(
    ("columns", "fields", "code"),
    [
        ([0, 1], {"coordinates": "lonlat"}, "unit_needed"),
        ([0, 1], {"coordinates": "latlon", "time_unit": "s"}, "out_of_range"),
        ([0], {"coordinates": "lonlat"}, "bad_field"),
        ([0], {}, "bad_model"),
        ([0, 1], {"method": "likelihood"}, "bad_field"),
    ],
)
def test_refusals(columns, fields, code):
    degrees, time, track = drift(replace(SMALL, longitude=120, days=20), rng())
    with pytest.raises(coarsefit.Refusal) as caught:
        eddies(degrees[:, columns], time=time, track=track, **fields)
    assert caught.value.code == code


def test_noise_that_swamps_one_direction_more_than_the_other_biases_neither():
    rng = np.random.default_rng(0)
    tracks = rng.standard_normal((60, 10_000, 2)).cumsum(axis=1) * [1, 2] + rng.standard_normal((60, 10_000, 2))
    found = [coarsefit.estimate(track, dt=1, model="eddy-diffusivity").parameters["K_xx"].value for track in tracks]
    assert abs(np.mean(found) - 0.5) < 3 * np.std(found) / np.sqrt(len(found))


def test_tracks_of_nearly_one_length_leave_no_band_too_narrow_for_a_quadratic():
    frequencies = np.sort(np.outer(np.arange(1, 200), 1 / np.arange(2000, 2020)).ravel())
    amplitudes = rng().standard_normal((2, len(frequencies)))
    bands = bands_below(Spectrum(1.0, frequencies, amplitudes, frequencies, np.zeros(len(frequencies), int)), np.inf)
    assert max(np.linalg.norm(band.weights) for band in bands) < 0.5


def test_drifters_that_travel_together_count_as_one():
    degrees, time, track = drift(SMALL, rng(5))
    fields = {"time_unit": "s", "coordinates": "lonlat"}
    alone = eddies(degrees, time=time, track=track, **fields).parameters
    beside = np.vstack([degrees + 1e-3 * k for k in range(4)])
    copied = eddies(beside, time=np.tile(time, 4), track=np.ravel(4 * track + np.arange(4)[:, None]), **fields)
    for name in ("u", "K_xx", "K_yy"):
        assert copied.parameters[name].stderr == pytest.approx(alone[name].stderr, rel=0.3)
