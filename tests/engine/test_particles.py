import numpy as np
import pytest
from coarsefit import Refusal, estimate, simulate
from coarsefit.api.pipeline import fit_series
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from coarsefit.fields.particles import screen
from coarsefit.fields.particles.defocus import stays_in_focus
from coarsefit.fields.particles.displacement import BRIEF, LAGS, pair_sums
from coarsefit.fields.particles.likelihood import Steps
from coarsefit.fields.particles.populations import MixtureLikelihood
from particle_tools import codes, made, near
from scipy.signal import lfilter
from scipy.stats import multivariate_normal

TURN = 2 * np.pi


def short(rng, count):
    return np.minimum(1 + rng.geometric(0.15, count), 40)


def two_kinds(rng, count=2000, **camera):
    """40% slow tracks, which last twice as long and so make 4/7 of the steps."""
    slow = rng.random(count) < 0.4
    lengths = 1 + rng.geometric(np.where(slow, 0.125, 0.25))
    return made.camera_tracks(rng, lengths, np.where(slow, 0.05, 1), **{"noise": 0.3, "averaging": 1} | camera)


def small_series(skipped, known_errors=False):
    rng = np.random.default_rng(0)
    seen = made.camera_tracks(rng, short(rng, 300), 1, noise=0.5, skipped=skipped)
    errors = rng.uniform(0.1, 1, seen["values"].shape) if known_errors else None
    offsets = np.append(0, np.cumsum(np.bincount(seen["track"])))
    return Series.build(seen["values"], times=seen["time"], offsets=offsets, errors=errors)


def tracks_of(series):
    return [slice(first, end) for first, end in zip(series.offsets[:-1], series.offsets[1:], strict=True)]


@pytest.mark.parametrize("skipped", [0, 0.2])
def test_pair_sums_match_their_twin(skipped):
    series = small_series(skipped)
    plain, matched = (sums.sum(axis=0) for sums in pair_sums(series))
    centres = np.concatenate([BRIEF, LAGS])
    expected, triples = np.zeros((len(centres), 3)), np.zeros((len(centres), 3, 3))
    for track in tracks_of(series):
        path, times, own = series.values[:, track], series.times()[track], np.zeros((len(centres), 3))
        for lag in LAGS[: np.searchsorted(LAGS, len(times))]:
            for i in range(0, len(times) - lag, max(1, lag // 2)):
                span = times[i + lag] - times[i]
                own[np.abs(np.log(span / centres)).argmin()] += 1, span, np.sum((path[:, i + lag] - path[:, i]) ** 2)
        expected += own
        for k in range(2, len(centres)):
            if own[k - 2 : k + 1, 0].all():
                triples[k] += own[k, 0] * own[k - 2 : k + 1] / own[k - 2 : k + 1, :1]
    assert plain == pytest.approx(expected[: len(plain)])
    assert matched == pytest.approx(triples[: len(matched)])


@pytest.mark.parametrize("skipped", [0, 0.2])
def test_the_screens_squares_match_their_twin(skipped):
    series = small_series(skipped)
    squares, times = screen.squared_moves(series, series.offsets, 2, 0.5), series.times()
    for found, track in zip(squares.T, tracks_of(series), strict=True):
        path, spans = series.values[:, track], times[track][2:] - times[track][:-2]
        assert found == pytest.approx(np.sum((path[:, 2:] - path[:, :-2]) ** 2 / (spans + 0.5), axis=1))


@pytest.mark.parametrize(("skipped", "known_errors"), [(0, False), (0.2, True)])
def test_the_likelihood_matches_a_dense_normal(skipped, known_errors):
    series = small_series(skipped, known_errors)
    steps = Steps.of(series)
    found = steps.likelihoods(np.array([0.7]), np.array([[0.2, -0.1]]))[0, :, 0]
    for k, track in enumerate(tracks_of(series)[:30]):
        for state, net in enumerate((0.2, -0.1)):
            times = series.times()[track]
            noises = net + (series.errors[state, track] ** 2 / steps.unit if known_errors else 0 * times)
            difference = np.diff(np.eye(len(times)), axis=0)
            spread = np.diag(0.7 * np.diff(times)) + difference @ np.diag(noises) @ difference.T
            density = multivariate_normal(cov=spread).logpdf(np.diff(series.values[state, track]) / steps.unit**0.5)
            assert found[state, k] == pytest.approx(density + (len(times) - 1) * np.log(TURN) / 2)


def test_the_mixtures_gradient_is_its_slope():
    series = small_series(0.2)
    problem = MixtureLikelihood(Steps.of(series), None, None, Control(), np.tile(np.diff(series.offsets) - 1.0, (2, 1)))
    guess = problem.with_grade(problem.with_population(problem.alike(), 0))
    heights = [
        [problem.evaluate(guess.at(guess.vector + sign * nudge)).height for sign in (-1, 1)]
        for nudge in 1e-6 * np.eye(len(guess.vector))
    ]
    assert problem.evaluate(guess).gradient == pytest.approx(np.diff(heights)[:, 0] / 2e-6, abs=1e-4)


@pytest.mark.parametrize("skipped", [0, 0.2])
def test_noisy_blurred_tracks_follow_the_theory_and_have_an_exponent_of_one(skipped):
    rng = np.random.default_rng(1)
    seen = made.camera_tracks(rng, short(rng, 8000), 2, dt=0.01, noise=0.2, averaging=1, skipped=skipped)
    result = estimate(**seen, model="brownian", state_unit="µm", time_unit="s")
    curve = result.displacement
    theory = 4 * 2 * (np.array(curve.lags) - 0.01 / 3) + 4 * 0.2**2
    assert (np.abs(curve.mean_square.value - theory) < 3.5 * np.array(curve.stderr)).all()
    assert near(curve.exponent, 1, within=0.12)
    assert (curve.unit, curve.is_power_law, result.mixture, codes(result)) == ("µm²", True, None, [])


def test_irregular_times_are_respected():
    rng = np.random.default_rng(2)
    steps = rng.exponential(size=50_000)
    path = np.cumsum(np.sqrt(steps) * rng.standard_normal(len(steps))) + 0.5 * rng.standard_normal(len(steps))
    curve = estimate(path, time=np.cumsum(steps), model="brownian").displacement
    assert (np.abs(curve.mean_square.value - (np.array(curve.lags) + 0.5)) < 3.5 * np.array(curve.stderr)).all()
    assert near(curve.exponent, 1, within=0.08)


@pytest.mark.parametrize("exponent", [0.6, 1.4])
def test_anomalous_diffusion_is_measured_and_reported(exponent):
    paths = made.fractional_tracks(np.random.default_rng(3), 1500, 12, exponent, noise=0.4)
    result = estimate(paths, dt=1, model="brownian", averaging=1)
    assert near(result.displacement.exponent, exponent, within=0.12)
    assert "anomalous_diffusion" in codes(result)


def test_a_trap_is_no_power_law():
    path = simulate({"drift": "-x", "variance": 1}, samples=50_000, dt=0.05)
    result = estimate(path, dt=0.05, model="ou", include=["displacement"])
    assert (result.displacement.is_power_law, codes(result)) == (False, [])


def test_a_mixture_is_recovered_and_does_not_bend_the_exponent():
    result = estimate(**two_kinds(np.random.default_rng(4), 4000), model="brownian")
    slow, fast = result.mixture.populations
    assert near(slow.diffusivity, 0.05, within=0.008) and near(fast.diffusivity, 1, within=0.1)
    assert near(slow.share_of_tracks, 0.4, within=0.04) and near(slow.share_of_steps, 4 / 7, within=0.04)
    assert (result.verdict.status, "mixed_diffusivity" in codes(result)) == ("doubtful", True)
    assert near(result.displacement.exponent, 1, within=0.12)


@pytest.mark.parametrize(
    ("count", "length", "diffusivities", "noise"),
    [(3000, 8, [0.02, 0.3, 3], 0.2), (12, 400, [0.5, 1], 0.3), (600, 8, [0, 1], 0), (3000, 3, [0.1, 1], 0.1)],
)
def test_other_mixtures(count, length, diffusivities, noise):
    seen = made.camera_tracks(
        np.random.default_rng(5), np.full(count, length), np.resize(diffusivities, count), noise=noise, states=1
    )
    populations = estimate(**seen, model="brownian").mixture.populations
    for population, truth in zip(populations, diffusivities, strict=True):
        assert near(population.diffusivity, truth, within=0.4 * truth + 1e-4)


def test_a_few_stuck_particles_are_found():
    rng = np.random.default_rng(10)
    seen = made.camera_tracks(rng, short(rng, 500), np.arange(500) >= 25, noise=0.2, averaging=1)
    stuck, free = estimate(**seen, model="brownian").mixture.populations
    assert near(stuck.share_of_tracks, 0.05, within=0.05) and near(free.diffusivity, 1, within=0.15)


def defocused(rng, count=3000):
    """A third of the molecules are bound."""
    states = {"diffusivities": [0.02, 8], "rates": np.zeros((2, 2)), "shares": [1 / 3, 2 / 3]}
    return made.molecules(rng, count, 40, **states, dt=0.0075, depth=0.7, noise=0.03)


@pytest.mark.parametrize("model", ["brownian", "auto"])
def test_molecules_that_leave_the_focus_count_in_the_mean_over_steps(model):
    result = estimate(**defocused(np.random.default_rng(0), 1500), model=model)
    kept = 2 * stays_in_focus(np.array(8), 0.0075, 0.7)
    assert near(result.parameters["D"], 8 * kept / (kept + 1), within=1.2)
    mean = sum(each.diffusivity.value * each.share_of_steps.value for each in result.mixture.populations)
    assert result.parameters["D"].value == pytest.approx(mean)


def test_a_depth_restores_the_shares_of_molecules():
    seen = defocused(np.random.default_rng(1))
    bound, _ = estimate(**seen, model="brownian", focal_depth=0.7).mixture.populations
    assert near(bound.share_of_molecules, 1 / 3, within=0.08)
    assert bound.share_of_tracks.interval[1] < 1 / 3 < bound.share_of_steps.interval[0]
    with pytest.raises(Refusal, match="a fast molecule moves"):
        estimate(**seen, model="brownian", focal_depth=7e-7)


def test_the_chance_of_staying_in_focus_matches_its_twin():
    rng = np.random.default_rng(0)
    later = rng.uniform(0, 0.7, 100_000) + np.sqrt(2 * 8 * 0.01) * rng.standard_normal(100_000)
    twin = np.mean((later > 0) & (later < 0.7))
    assert stays_in_focus(np.array([8, 0]), 0.01, 0.7) == pytest.approx([twin, 1], abs=0.005)


def test_the_steps_of_a_few_fast_molecules_are_no_jumps():
    rng, fast = np.random.default_rng(2), np.arange(1000) < 100
    seen = made.camera_tracks(rng, 1 + rng.geometric(np.where(fast, 0.4, 0.1)), np.where(fast, 1, 0.001), noise=0.03)
    result = estimate(**seen, model="brownian")
    assert near(result.mixture.populations[1].diffusivity, 1, within=0.5)
    assert (result.parts, codes(result)) == ([], ["mixed_diffusivity"])


def test_stubs_do_not_hold_the_populations_to_short_lags():
    rng = np.random.default_rng(3)
    lengths = np.append(rng.integers(2, 8, 200), rng.integers(100, 300, 80))
    # A sluggish camera, whose single steps have a third of the variance.
    moves = (
        lfilter([0.5], [1, -0.5], rng.standard_normal((280, 320, 2)), axis=1) * np.resize([1, 2], 280)[:, None, None]
    )
    tracks = [path[-length:] for path, length in zip(moves.cumsum(axis=1), lengths, strict=True)]
    mixture = estimate(tracks, dt=1, model="brownian").mixture
    slow, fast = mixture.populations
    assert near(slow.diffusivity, 0.5, within=0.2) and near(fast.diffusivity, 2, within=0.8)
    assert mixture.frames_averaged > 1 and mixture.tracks < 150


@pytest.mark.parametrize("count", [1, 3])
def test_the_number_of_populations_may_be_given(count):
    mixture = estimate(**two_kinds(np.random.default_rng(4), 500), model="brownian", populations=count).mixture
    assert (len(mixture.populations) if mixture else 1) == count


def test_each_track_has_its_own_estimate():
    rng = np.random.default_rng(5)
    truth = np.resize([0.2, 3], 400)
    seen = made.camera_tracks(rng, rng.integers(10, 60, 400), truth, noise=0.4, averaging=1, skipped=0.05)
    rows = estimate(**seen, model="brownian", include="tracks").tracks
    assert [row.samples for row in rows] == np.bincount(seen["track"]).tolist()
    assert rows[7].centre == pytest.approx(seen["values"][seen["track"] == 7].mean(axis=0))
    assert np.mean([row.diffusivity for row in rows] / truth) == pytest.approx(1, abs=0.05)
    assert 0.92 < np.mean([row.lower < d < row.upper for row, d in zip(rows, truth, strict=True)]) < 0.98
    assert [row.population for row in rows] == [1, 2] * 200


@pytest.mark.parametrize(
    ("request_", "field"),
    [({"include": "tracks"}, "include"), ({"focal_depth": 1}, "focal_depth"), ({"bias": "x^2"}, "bias")],
)
def test_other_models_refuse_what_they_would_ignore(request_, field):
    with pytest.raises(Refusal) as refusal:
        estimate(simulate({"drift": "-x", "variance": 1}, samples=500, dt=0.2), dt=1, model="ou", **request_)
    assert refusal.value.field == field


def test_a_cage_that_outlasts_the_scan_is_fitted():
    rng = np.random.default_rng(1)
    cage = lfilter([0.55 * np.sqrt(1 - np.exp(-0.5))], [1, -np.exp(-0.25)], rng.standard_normal((10, 500, 3)), axis=1)
    result = estimate(cage + 0.2 * rng.standard_normal(cage.shape).cumsum(axis=1), dt=1, model="brownian")
    assert near(result.parameters["D"], 0.02, within=0.006) and codes(result) == ["caged"]
    assert near(result.cage.radius, 0.55 * 3**0.5, within=0.15) and near(result.cage.relaxation_time, 4, within=1.2)


def test_dim_particles_and_heavy_tails_are_no_mixture():
    rng = np.random.default_rng(6)
    uneven = made.camera_tracks(rng, short(rng, 3000), 1, noise=rng.lognormal(-0.4, 0.4, 3000), averaging=1)
    assert estimate(**uneven, model="brownian").mixture is None
    assert estimate(rng.standard_t(4, (1000, 15, 2)).cumsum(axis=1), dt=1, model="brownian").mixture is None


def test_one_population_rarely_passes_the_screen():
    rng = np.random.default_rng(7)
    values = [rng.standard_normal((1200, 2)).cumsum(axis=0) for _ in range(300)]
    for length in (3, 12, 120):
        offsets = np.arange(0, 1201, length)
        p = np.array([screen.sameness(Series.build(each, dt=1, offsets=offsets), 1, 0.0) for each in values])
        assert np.mean(p < 0.05) < 0.08


def test_units_and_the_order_of_tracks_do_not_matter():
    seen = two_kinds(np.random.default_rng(8), 600, skipped=0.1)
    other = {"values": seen["values"] * 1e-6, "time": seen["time"] * 0.003, "track": -seen["track"]}
    first, second = (estimate(**each, model="brownian") for each in (seen, other))
    assert second.displacement.exponent.interval == pytest.approx(first.displacement.exponent.interval, rel=1e-6)
    for a, b in zip(first.mixture.populations, second.mixture.populations, strict=True):
        assert np.multiply(b.diffusivity.interval, 0.003e12) == pytest.approx(a.diffusivity.interval, rel=1e-3)
        assert b.share_of_steps.interval == pytest.approx(a.share_of_steps.interval, rel=1e-3)


@pytest.mark.parametrize(
    "values",
    [
        np.random.default_rng(9).standard_normal(22).cumsum(),
        np.random.default_rng(9).standard_normal((300, 15, 2)),
        np.random.default_rng(9).standard_normal((30, 2, 1)).cumsum(axis=1),
        np.random.default_rng(9).integers(0, 2, (6, 5, 1)).astype(float),
    ],
)
def test_data_with_little_in_it_gets_no_claims(values):
    result = estimate(values, dt=1, model="brownian")
    assert result.mixture is None and result.verdict.status != "reliable"
    assert result.displacement is None or result.displacement.exponent is None


def test_states_in_different_units_are_not_added():
    series = Series.build(np.random.default_rng(0).standard_normal((500, 2)).cumsum(axis=0), dt=1, units=["m", "K"])
    for model, options in (("brownian", Options()), ("ou", Options(include=["displacement"]))):
        with pytest.raises(Refusal, match="different units"):
            fit_series(series, model, options)
