from dataclasses import replace

import numpy as np
import pytest
from coarsefit import Refusal, estimate, simulate
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from coarsefit.selection.ranking import best_combinations
from coarsefit.selection.structure import fit_largest
from twins import ou_path

CUBIC = {"c0", "c1", "c2", "c3"}
TWO = {"drift": {"x": "x - x^3 - y", "y": "x/2 - y"}, "variance": {"x": 1, "y": 1, "x,y": 0.4}}
CURVED = {"drift": "sin(3*x) - x", "variance": "1 + sin(2*x)/2"}


def noisy(model, samples, dt, sd=0.1, **run):
    path = simulate(model, samples=samples, dt=dt, **run)
    return path + sd * np.random.default_rng(1).standard_normal(path.shape)


@pytest.mark.parametrize(("samples", "dt"), [(80_000, 0.02), (6000, 0.1)], ids=["long", "short"])
@pytest.mark.parametrize(
    ("drift", "variance", "expected"),
    [
        ("0", 1, {"g0"}),
        ("-x", 2, {"c0", "c1", "g0"}),
        ("x - x^3", 0.5, CUBIC | {"g0"}),
        ("-x*(x^2 - 1)*(x^2 - 4)/4", 1, CUBIC | {"c4", "c5", "g0"}),
        ("-x", "0.5 + x^2/2", {"c0", "c1", "g0", "g1", "g2"}),
        ("-x", "where(x < 0.2, 0.3, 1.2)", {"c0", "c1", "threshold", "g_below", "g_above"}),
    ],
)
def test_the_true_structure_of_one_state_is_chosen(drift, variance, expected, samples, dt):
    result = estimate(noisy({"drift": drift, "variance": variance}, samples, dt, 0.05), dt=dt)
    assert set(result.parameters) == expected
    best, *others = result.selection.candidates
    assert (best.parameters, best.score) == (len(expected), 0)
    assert [each.score for each in others] == sorted(each.score for each in others)
    assert best.weight + sum(each.weight for each in others) == pytest.approx(1)


def test_a_fast_scale_does_not_change_the_choice():
    rng = np.random.default_rng(0)
    values = ou_path(rng, 100_000, 0.01) + ou_path(rng, 100_000, 0.01, 50, 9)
    assert set(estimate(values, dt=0.01).parameters) == {"c0", "c1", "g0"}


def test_several_states_get_sparse_terms():
    found = estimate(noisy(TWO, 80_000, 0.01), dt=0.01).parameters
    truth = {"fx_x": 1, "fx_y": -1, "fx_xxx": -1, "fy_x": 0.5, "fy_y": -1, "gx_1": 1, "gy_1": 1, "gxy": 0.4}
    assert {name: parameter.value for name, parameter in found.items()} == pytest.approx(truth, rel=0.2)


def test_a_periodic_state_gets_fourier_terms_and_a_force():
    ring = {"drift": "2 - 4*sin(2*pi*x/10)", "variance": 8}
    result = estimate(noisy(ring, 80_000, 0.01) % 10, dt=0.01, period=10)
    values = {name: parameter.value for name, parameter in result.parameters.items()}
    assert values == pytest.approx({"force": 2, "sin1": -4, "cos1": 0, "g0": 8}, abs=0.4)
    curves = result.curves["x"]
    assert (curves.grid[0], curves.grid[-1]) == (-5, 5)
    np.testing.assert_allclose(curves.density.value, curves.observed_density, atol=0.025)


def test_the_choice_does_not_depend_on_units_or_origin():
    values = noisy({"drift": "x - x^3", "variance": 0.5}, 40_000, 0.02)
    plain, moved = estimate(values, dt=0.02), estimate(2e6 + 1e-3 * values, dt=20)
    assert set(moved.parameters) == set(plain.parameters)
    assert moved.selection.candidates[1].score == pytest.approx(plain.selection.candidates[1].score, rel=0.05)


def test_a_candidate_can_be_sent_as_a_model():
    values = noisy({"drift": "-x", "variance": 2}, 30_000, 0.02)
    rival = estimate(values, dt=0.02).selection.candidates[1]
    fitted = estimate(values, dt=0.02, model={"drift": rival.drift, "variance": rival.variance})
    assert len(fitted.parameters) == rival.parameters


def inside(band, true, where):
    lower, upper = np.array(band.lower, float), np.array(band.upper, float)
    return np.mean(((lower < true) & (true < upper))[where]), np.mean((upper - lower)[where])


@pytest.mark.parametrize(
    ("samples", "dt", "method", "widest"), [(100_000, 0.02, "gapped-moments", 0.7), (5000, 0.1, "likelihood", 1.5)]
)
def test_splines_follow_curves_that_no_polynomial_can(samples, dt, method, widest):
    result = estimate(noisy(CURVED, samples, dt, 0.05), dt=dt, model="nonparametric")
    curves = result.curves["x"]
    x = np.array(curves.grid)
    assert (result.method, result.parameters, result.verdict.status) == (method, {}, "reliable")
    for band, true in ((curves.drift, np.sin(3 * x) - x), (curves.variance, 1 + np.sin(2 * x) / 2)):
        covered, width = inside(band, true, np.abs(x) < 1.3)
        assert covered > 0.8
        assert width < widest
    assert np.std(simulate(result.model, samples=20_000, dt=0.05)) == pytest.approx(
        np.std(simulate(CURVED, samples=20_000, dt=0.05)), rel=0.1
    )


def test_splines_round_a_ring():
    values = noisy({"drift": "0.5 - sin(x) + sin(2*x)", "variance": 1.5}, 80_000, 0.02) % (2 * np.pi)
    curves = estimate(values, dt=0.02, model="nonparametric", period=2 * np.pi).curves["x"]
    x = np.array(curves.grid)
    covered, width = inside(curves.drift, 0.5 - np.sin(x) + np.sin(2 * x), np.isfinite(x))
    assert covered > 0.8
    assert width < 0.8


def test_splines_of_two_states():
    result = estimate(noisy(TWO, 60_000, 0.02, 0.05), dt=0.02, model="nonparametric")
    surfaces = result.surfaces
    x, y = (axis.ravel() for axis in np.meshgrid(surfaces.x, surfaces.y))
    near = np.hypot(x, y) < 1
    for band, true in (
        (surfaces.drift["x"], x - x**3 - y),
        (surfaces.drift["y"], x / 2 - y),
        (surfaces.variance["x,y"], 0.4),
    ):
        covered, width = inside(band, true, near)
        assert covered > 0.8
        assert width < 0.6
    assert None in surfaces.drift["x"].value
    assert simulate(result.model, samples=10, dt=0.01).shape == (10, 2)


def test_splines_need_a_few_hundred_samples():
    with pytest.raises(Refusal, match="at least 300"):
        estimate(ou_path(np.random.default_rng(0), 200, 0.1), dt=0.1, model="nonparametric")


def codes(result):
    return [reason.code for reason in result.verdict.reasons]


def test_unlike_tracks_do_not_pass_for_a_varying_variance():
    steps = np.random.default_rng(0).standard_normal((100, 40, 1)) * np.repeat([1, 2], 50)[:, None, None]
    assert "mixed_diffusivity" in codes(estimate(steps.cumsum(axis=1), dt=1))


def test_a_short_record_does_not_settle_the_form():
    assert "unsettled_choice" in codes(estimate(ou_path(np.random.default_rng(0), 150, 0.1), dt=0.1))


def test_states_that_copy_each_other_are_named_as_such():
    values = ou_path(np.random.default_rng(0), 2000, 0.1)
    with pytest.raises(Refusal, match="follows exactly"):
        estimate(np.column_stack([values, 2 * values]), dt=0.1)


def test_no_threshold_is_sought_in_a_record_without_dynamics():
    with pytest.raises(Refusal, match="period of 3 .* Nothing random"):
        estimate(np.tile([1.0, 2, 3], 3000), dt=1)
    result = estimate(np.tile([1.0, 2, 3], 300), dt=1, parts="none")
    assert result.verdict.status == "unsupported"
    assert not any("where" in str(candidate.variance) for candidate in result.selection.candidates)


def test_the_search_for_terms_ends_where_the_fit_has_no_errors():
    series = Series.build(simulate(TWO, samples=3000, dt=0.1), dt=0.1)
    menus, fit = fit_largest(series, Options(), Control())
    collapsed = replace(fit, allowance=np.full(fit.allowance.shape, np.nan))
    assert all(np.isfinite(misfit) for _, misfit in best_combinations(collapsed, menus, 8.0))
