"""Each classical method gives what its formula gives, with errors of the right size."""

from typing import get_args

import coarsefit
import numpy as np
import pytest
from coarsefit.api.methods import METHODS
from coarsefit.core.control import Control
from coarsefit.core.options import MethodName, Options
from coarsefit.data.series import Series
from coarsefit.estimators.classical.unscented import filter_for
from coarsefit.estimators.fit import FitProblem
from coarsefit.estimators.general import fit_model
from coarsefit.filters.frame import Lanes
from coarsefit.filters.interface import filter_record
from scipy.optimize import minimize
from twins import model_of, ou_path, weak_trapezoid

DT = 0.05
LINEAR = {"drift": "-A*x", "diffusivity": "S"}
WELL = {"drift": "a*x - b*x^3", "volatility": "s"}


@pytest.fixture(scope="module")
def noisy():
    rng = np.random.default_rng(0)
    return ou_path(rng, 20_001, DT) + 0.3 * rng.standard_normal(20_001)


@pytest.fixture(scope="module")
def well():
    path = coarsefit.simulate(WELL, {"a": 1, "b": 1, "s": 0.7}, samples=20_000, dt=DT, start=1, seed=3)[:, 0]
    return path + 0.1 * np.random.default_rng(3).standard_normal(len(path))


@pytest.fixture(scope="module")
def log_prices():
    rng = np.random.default_rng(1)
    return (rng.standard_normal(8001) * 1e-4).cumsum() + 3e-4 * rng.standard_normal(8001)


def values(data, **request):
    return [each.value for each in coarsefit.estimate(data, **{"dt": DT} | request).parameters.values()]


def test_every_method_can_be_named():
    assert list(METHODS) == list(get_args(MethodName))


@pytest.mark.parametrize("stride", [1, 5])
def test_subsampling_gives_the_likelihood_and_both_estimators_of_the_drift(noisy, stride):
    kept, lag = noisy[::stride], stride * DT
    drift, diffusivity = (
        -kept[:-1] @ np.diff(kept) / (kept[:-1] @ kept[:-1] * lag),
        np.mean(np.diff(kept) ** 2) / (2 * lag),
    )
    assert values(noisy, model=LINEAR, method="subsampled", lag=lag) == pytest.approx([drift, diffusivity], rel=1e-6)
    second = values(noisy, model=LINEAR, method="subsampled-equilibrium", lag=lag)
    assert second == pytest.approx([diffusivity / np.mean(noisy[:-1] ** 2), diffusivity], rel=1e-6)


def test_a_variance_that_depends_on_the_state_maximises_the_euler_likelihood():
    x = coarsefit.simulate({"drift": "x - 2*x^3", "variance": "1 + x^2"}, samples=20_000, dt=DT, seed=2)[:, 0]

    def deviance(theta):
        drift, variance = theta[0] * x[:-1] - theta[1] * x[:-1] ** 3, theta[2] + theta[3] * x[:-1] ** 2
        return np.sum(np.log(variance) + (np.diff(x) - drift * DT) ** 2 / (variance * DT))

    best = minimize(deviance, [1, 2, 1, 1], method="Nelder-Mead", options={"xatol": 1e-5}).x
    found = coarsefit.estimate(x, dt=DT, model="landau", method="subsampled", lag=DT).parameters.values()
    assert all(abs(each.value - value) < 0.1 * each.stderr for each, value in zip(found, best, strict=True))


def test_autocorrelation_and_its_slope(noisy):
    first = noisy[:-4]
    rate = np.log(first @ first / (first @ noisy[4:])) / (4 * DT)
    expected = [rate, rate * np.mean(first**2)]
    assert values(noisy, model=LINEAR, method="autocorrelation", lag=4 * DT) == pytest.approx(expected, rel=1e-6)
    slope = coarsefit.estimate(noisy + 5, dt=DT, method="autocorrelation-slope", lag=4 * DT)
    assert slope.model.preset == "ou" and slope.verdict.status == "reliable"
    for each, truth in zip(slope.parameters.values(), (1, 5, np.sqrt(2)), strict=True):
        assert abs(each.value - truth) < 3 * each.stderr


def test_shift_and_box_averaged_diffusivities():
    path = np.random.default_rng(4).standard_normal(12_000).cumsum()
    shifted = np.mean((path[6:] - path[:-6]) ** 2) / (2 * 6 * DT)
    boxed = np.mean(np.diff(path.reshape(-1, 6).mean(axis=1)) ** 2) / (2 * 6 * DT) * 108 / 73
    assert values(path, method="shift-averaged", lag=6 * DT) == pytest.approx([shifted], rel=1e-6)
    assert values(path, method="box-averaged", lag=6 * DT) == pytest.approx([boxed], rel=1e-6)


def test_the_tensor_and_its_axes_are_those_of_the_named_method():
    steps = np.random.default_rng(5).standard_normal((10, 800, 2)) @ [[2, 1], [0, 1]] + [0.5, 0]
    result = coarsefit.estimate(steps.cumsum(axis=1), dt=1, method="box-averaged", lag=4)
    found = {name: each.value for name, each in result.parameters.items()}
    for name, truth in {"u": 0.5, "v": 0, "K_xx": 2, "K_xy": 1, "K_yy": 1}.items():
        assert abs(found[name] - truth) < 3 * result.parameters[name].stderr
    sizes = np.linalg.eigvalsh([[found["K_xx"], found["K_xy"]], [found["K_xy"], found["K_yy"]]])
    assert [result.dispersion.axes.minor.value, result.dispersion.axes.major.value] == pytest.approx(sizes)


def test_the_two_step_estimator_solves_its_equations_over_an_ensembles_starts():
    starts = np.repeat([-2.0, -1, 0.5, 1, 2], 100)
    paths = coarsefit.simulate(LINEAR, {"A": 1, "S": 1}, samples=21, dt=DT, tracks=500, start=starts[:, None])[..., 0]
    moves, integrals = paths[:, 10] - starts, -np.trapezoid(paths[:, :11], dx=DT)
    by_start = [each.reshape(5, -1).mean(axis=1) for each in (moves, integrals)]
    drift = by_start[0] @ by_start[1] / (by_start[1] @ by_start[1])
    expected = [drift, np.mean((moves - drift * integrals) ** 2) / (2 * 10 * DT)]
    assert values(paths[..., None], model=LINEAR, method="semiparametric", lag=10 * DT) == pytest.approx(
        expected, rel=1e-4
    )


@pytest.mark.parametrize("method", ["semiparametric", "unscented", "density"])
def test_a_noisy_double_well_from_one_path(well, method):
    result = coarsefit.estimate(well, dt=DT, model=WELL, method=method)
    assert result.method == method and len(result.scan.drift["x"].lags) > 2
    for each, truth in zip(result.parameters.values(), (1, 1, 0.7), strict=True):
        assert abs(each.value - truth) < 3 * each.stderr < 0.6 * truth
    assert result.noise.sd == pytest.approx([0.1], rel=0.1)


def test_the_square_root_filter_matches_a_plain_unscented_filter(well):
    series, model = Series.build(well[:2000], dt=DT), model_of(**WELL)
    fit = fit_model(FitProblem(series, model, Options(), Control()))
    unscented, theta, noise = filter_for(fit, series), fit.theta, 0.01
    out = filter_record(unscented, Lanes(theta[2:, None], np.array([[noise]]), np.zeros(1), np.zeros((1, 1))))
    innovations, spreads = out.innovations, out.variances

    substeps = int(np.ceil(DT / unscented.paths.longest_substep))
    mean, covariance = np.append(theta[:2], well[0]), np.diag([0, 0, noise])
    covariance[:2, :2] = unscented.prior @ unscented.prior.T
    weights = np.append(1 - 4 / 3, np.full(8, 1 / 6))
    for k in range(1, 200):
        root = np.eye(4)
        root[:3, :3] = np.linalg.cholesky(covariance)
        points = np.append(mean, 0) + np.sqrt(3) * np.vstack([np.zeros(4), root.T, -root.T])
        for point in points:
            for _ in range(substeps):
                kicks = np.full(2, point[3] / np.sqrt(2 * substeps))
                point[2:3] = weak_trapezoid(model, [*point[:2], theta[2]], point[2:3], kicks, DT / substeps)
        mean = weights @ points[:, :3]
        apart = points[:, :3] - mean
        covariance = (apart.T * (weights + np.eye(9)[0] * (1 - 3 / 4 + 2))) @ apart
        spread = covariance[2, 2] + noise
        assert innovations[0, 0, k] * series.domain.spread[0] == pytest.approx(well[k] - mean[2], abs=1e-9)
        assert spreads[0, 0, k] * series.domain.spread[0] ** 2 == pytest.approx(spread)
        gain = covariance[2] / spread
        mean, covariance = mean + gain * (well[k] - mean[2]), covariance - np.outer(gain, gain) * spread


def test_the_filter_survives_samples_with_no_noise():
    path = ou_path(np.random.default_rng(6), 3000, DT)
    result = coarsefit.estimate(path, dt=DT, model=LINEAR, method="unscented", noise="none", lag=DT)
    assert all(abs(each.value - 1) < 3 * each.stderr for each in result.parameters.values())


def test_two_scale_and_frequency_domain_variances(log_prices):
    returns, count = np.diff(log_prices), len(log_prices) - 1
    share = (count - 20 + 1) / 20 / count
    two_scale = (np.sum((log_prices[20:] - log_prices[:-20]) ** 2) / 20 - share * returns @ returns) / (1 - share)
    assert values(np.exp(log_prices), method="two-scale", lag=20 * DT) == pytest.approx([two_scale], rel=1e-6)

    powers, shape = np.abs(np.fft.fft(returns))[1:] ** 2 / count, 4 * np.sin(np.pi * np.arange(1, count) / count) ** 2

    def deviance(logs):
        spectrum = np.exp(logs[0]) + np.exp(logs[1]) * shape
        return np.sum(np.log(spectrum) + powers / spectrum)

    signal, noise = np.exp(minimize(deviance, [-18, -16], method="Nelder-Mead").x)
    result = coarsefit.estimate(np.exp(log_prices), dt=DT, method="frequency-domain", lag=DT)
    found = result.parameters["integrated_variance"]
    assert abs(found.value - np.sum(signal / (signal + noise * shape) * powers)) < 0.05 * found.stderr
    assert abs(result.volatility.days[0].integrated_variance - found.value) < 0.2 * found.stderr


@pytest.mark.parametrize("method", ["two-scale", "frequency-domain"])
def test_pure_noise_has_no_negative_variance(method):
    for seed in range(4):
        prices = np.exp(1e-3 * np.random.default_rng(seed).standard_normal(2000))
        result = coarsefit.estimate(prices, dt=1, method=method)
        assert 0 <= result.parameters["integrated_variance"].value < 2e-5
        assert result.verdict.status != "reliable"


def test_a_biased_method_is_never_called_reliable(noisy):
    result = coarsefit.estimate(noisy, dt=DT, model="ou", method="subsampled", lag=DT)
    assert [reason.code for reason in result.verdict.reasons] == ["biased_method"]
    assert result.lag.drift == result.lag.variance == {"x": pytest.approx(DT)}
    scan = result.scan.variance["x"]
    assert scan.parameters["sigma"].value[0] == pytest.approx(result.parameters["sigma"].value)


def test_the_comparison_sets_every_suitable_method_beside_auto(noisy):
    result = coarsefit.estimate(noisy, dt=DT, model="ou", method="subsampled", lag=DT, include="comparison")
    rows = {row.method: row for row in result.comparison}
    assert set(METHODS) - set(rows) == {"shift-averaged", "box-averaged", "two-scale", "frequency-domain"}
    for row, alone in ((rows["auto"], coarsefit.estimate(noisy, dt=DT, model="ou")), (rows["subsampled"], result)):
        assert row.model_dump()["parameters"] == {
            k: p.model_dump(exclude={"trust"}) for k, p in alone.parameters.items()
        }
    unbiased = {"auto", "gapped-moments", "likelihood", "autocorrelation-slope", "unscented"}
    assert {name for name, row in rows.items() if row.agrees} == unbiased


def test_a_method_that_does_not_fit_the_model_names_those_that_do(well):
    with pytest.raises(
        coarsefit.Refusal, match=r"Ornstein-Uhlenbeck.*These do: auto, .*unscented, density\."
    ) as caught:
        coarsefit.estimate(well, dt=DT, model="double-well", method="autocorrelation")
    assert caught.value.field == "method"
    with pytest.raises(coarsefit.Refusal, match="at this lag"):
        coarsefit.estimate(well, dt=DT, model="double-well", method="subsampled", lag=900)


def test_a_certain_bias_of_three_errors_is_not_reliable():
    """The quadratic variation is low by rate × lag/2 = 2.5%, and its error is √(2/samples) = 0.85%."""
    path = ou_path(np.random.default_rng(5), 28_000, DT)
    default = coarsefit.estimate(path, dt=DT, model=LINEAR).parameters["S"]
    result = coarsefit.estimate(path, dt=DT, model=LINEAR, method="subsampled", lag=DT)
    assert 2 < (default.value - result.parameters["S"].value) / result.parameters["S"].stderr < 3.3
    assert [reason.code for reason in result.verdict.reasons] == ["biased_method"]
    assert coarsefit.estimate(path, dt=DT, model=LINEAR, method="autocorrelation", lag=DT).verdict.status == "reliable"


def test_the_filter_is_indifferent_to_how_a_rate_is_written(noisy):
    request = {"dt": DT, "method": "unscented", "lag": DT}
    by_rate, by_time = (
        coarsefit.estimate(noisy[:3000], model={"drift": drift, "volatility": "s"}, **request).parameters
        for drift in ("-k*x", "-x/tau")
    )
    assert 1 / by_time["tau"].value == pytest.approx(by_rate["k"].value, abs=0.1 * by_rate["k"].stderr)
    assert by_time["s"].stderr == pytest.approx(by_rate["s"].stderr, rel=0.05)


def test_the_density_fit_is_free_of_units_and_reports_the_lag_that_it_used(noisy):
    plain, tiny = (
        coarsefit.estimate(noisy * size, dt=DT * span, model="ou", method="density", lag=4 * DT * span).parameters
        for size, span in ((1, 1), (1e-9, 1e-6))
    )
    assert tiny["rate"].stderr * 1e-6 == pytest.approx(plain["rate"].stderr, rel=0.01)
    result = coarsefit.estimate(noisy, dt=DT, model="ou", method="density", lag=900)
    assert result.lag.variance["x"] == pytest.approx(result.scan.variance["x"].lags[-1])
    assert result.lag.variance["x"] < 10


def test_a_model_with_nothing_to_fit_has_nothing_to_compare(noisy):
    assert coarsefit.estimate(noisy, dt=DT, model={"drift": "-x", "variance": 2}, include="comparison").comparison == []


def test_a_threshold_that_leaves_the_data_leaves_its_method_unsettled():
    """On records this short it does so more often than not, but rounding decides for which method."""
    paths = (ou_path(np.random.default_rng(seed), 60, DT) for seed in range(4))
    results = [coarsefit.estimate(path, dt=DT, model="double-well-two-noise", include="comparison") for path in paths]
    assert any("did not settle" in (row.note or "") for result in results for row in result.comparison)


@pytest.mark.parametrize("method", ["gapped-moments", "likelihood"])
def test_the_comparison_gives_what_each_estimator_gives_alone(noisy, method):
    fields = {"dt": DT, "model": "ou", "parts": "none"}
    rows = {row.method: row for row in coarsefit.estimate(noisy, include="comparison", **fields).comparison}
    alone = coarsefit.estimate(noisy, method=method, **fields).parameters
    assert [each.value for each in rows[method].parameters.values()] == [each.value for each in alone.values()]
