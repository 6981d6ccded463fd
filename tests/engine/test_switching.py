from itertools import product

import numpy as np
import pytest
from coarsefit import Refusal, estimate
from coarsefit.core.control import Control
from coarsefit.data.series import Series
from coarsefit.fields.particles.likelihood import Steps
from coarsefit.fields.particles.populations import MixtureLikelihood
from coarsefit.fields.particles.switching.likelihood import Chain, SwitchingLikelihood
from coarsefit.fields.particles.switching.routes import ROUND_TRIPS, SWITCHES
from coarsefit.fields.particles.switching.screen import steadiness
from particle_tools import codes, made, near
from scipy.linalg import expm
from scipy.stats import multivariate_normal

BINDING = {"diffusivities": [0.05, 3], "rates": [[0, 5], [10, 0]], "dt": 0.01, "noise": 0.03}


@pytest.mark.parametrize(("blur", "noise", "tolerance"), [(0, 0, 1e-4), (0.8, 0.1, 0.01)])
def test_the_filter_matches_a_sum_over_every_history(blur, noise, tolerance):
    """Exactly without noise or blur. With them, merging beliefs is an approximation."""
    steps = Steps.of(Series.build([0, 0.3, 0.2, 1.9], dt=1))
    likelihood = SwitchingLikelihood(MixtureLikelihood(steps, None, None, Control(), np.full((2, 1), 3.0)), 2)
    vector = likelihood.vector(np.array([0.2, 3]), np.array([0.1, 0.2]), 0.1, 0.5, noise, blur)
    chain, times = Chain.of(vector, 2), (np.arange(16_000) + 0.5) / 4000 - 1
    seen = np.diff([np.clip((end - times) / max(blur, 1e-9), 0, 1) for end in range(4)], axis=0)
    total, stays = 0.0, np.exp(np.diag(chain.generator))
    onward = {length: expm(chain.generator * length) for length in (1, blur)}
    for first, *visits in product(range(2), *[[None, *SWITCHES, *ROUND_TRIPS]] * 4):
        states, chance, state = np.full(len(times), first), chain.first[first], first
        for step, visit in enumerate(visits, -1):
            length = 1 if step >= 0 else blur  # a track begins with an exposure
            if visit is None:
                chance *= stays[state] ** length
                continue
            (entered, left), reached = step + 1 - length * (1 - np.array(visit[:2])), onward[length][state]
            states[times > entered] = 1 - state
            if visit in SWITCHES:
                chance, state = chance * visit[2] * reached[1 - state], 1 - state
            else:
                states[times > left], chance = state, chance * visit[2] * (reached[state] - stays[state] ** length)
        spread = seen * chain.variances[states] @ seen.T / 4000 + noise * (
            2 * np.eye(3) - np.eye(3, k=1) - np.eye(3, k=-1)
        )
        total += chance * multivariate_normal(cov=spread).pdf(steps.moves[0, 1:])
    twin = np.log(total * np.exp(-0.2) * -np.expm1(-0.1) * (2 * np.pi) ** 1.5)
    assert likelihood.heights(vector[None]).sum() == pytest.approx(twin, abs=tolerance)


def test_rates_are_recovered_across_skipped_frames_in_a_few_long_tracks():
    rng = np.random.default_rng(0)
    seen = made.molecules(rng, 20, 300, **BINDING, averaging=0.5)
    kept = rng.random(len(seen["time"])) > 0.1
    seen = {name: each[kept] for name, each in seen.items()}
    result = estimate(**seen, model="switching", populations=2, time_unit="s")
    (bound, free), (unbinding, binding) = result.switching.states, result.switching.transitions
    assert near(bound.diffusivity, 0.05, within=0.01) and near(free.diffusivity, 3, within=0.5)
    assert near(unbinding.rate, 5, within=1.6) and near(binding.rate, 10, within=3.2)
    assert near(bound.occupancy, 2 / 3, within=0.1) and near(bound.dwell_time, 0.2, within=0.06)
    assert (unbinding.origin, unbinding.rate.unit, codes(result)) == (1, "1/s", [])
    assert "switching_diffusivity" in codes(estimate(**seen, model="brownian"))


def test_half_an_exposure_biases_neither_a_fast_diffusivity_nor_the_blur():
    """A bound step is 400 times smaller than a free one, so it shows when in the last exposure a molecule bound."""
    states = BINDING | {"diffusivities": [0.02, 8], "rates": [[0, 12], [15, 0]], "dt": 0.0075}
    seen = made.molecules(np.random.default_rng(3), 1500, 30, **states, averaging=0.5)
    result = estimate(**seen, model="switching", populations=2, parts="none")
    assert near(result.switching.states[1].diffusivity, 8, within=0.45)
    assert result.noise.averaging == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(("diffusivities", "count"), [([1], 0), ([0.05, 1], 2)])
def test_tracks_that_never_switch_are_told_so(diffusivities, count):
    seen = made.camera_tracks(np.random.default_rng(1), np.full(150, 15), np.resize(diffusivities, 150), noise=0.2)
    result = estimate(**seen, model="switching")
    assert (len(result.switching.states), codes(result)) == (count, ["few_switches"])
    assert near(result.parameters["D"], np.mean(diffusivities), within=0.4)


def test_unlike_tracks_and_heavy_tails_rarely_pass_for_switching():
    rng, offsets = np.random.default_rng(2), np.arange(0, 2001, 20)
    paths = (rng.standard_t(4, (100, 20, 2)).cumsum(axis=1) * rng.lognormal(0, 1, (100, 1, 1)) for _ in range(200))
    p = np.array([steadiness(Series.build(each.reshape(-1, 2), dt=1, offsets=offsets)).statistic for each in paths])
    assert 0.01 < np.mean(p < 0.05) < 0.1


def test_a_lag_is_refused():
    with pytest.raises(Refusal, match="takes no `lag`"):
        estimate(np.random.default_rng(0).standard_normal(500).cumsum(), dt=1, model="switching", lag=2)
