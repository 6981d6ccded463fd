import coarsefit
import numpy as np
import pytest
from coarsefit.data.series import Series
from coarsefit.filters.first_state import first_states
from coarsefit.filters.frame import Frame, Lanes
from coarsefit.filters.interface import Filtered
from coarsefit.filters.kalman import Kalman
from coarsefit.filters.prior import rough_domain
from coarsefit.filters.sigma_point import DESIGNS, SigmaPoints, _designs
from coarsefit.filters.smoother import smooth
from scipy.linalg import block_diag, expm, solve_continuous_lyapunov
from scipy.optimize import minimize
from scipy.stats import multivariate_normal
from twins import model_of, ou_path, weak_trapezoid

LINEAR = model_of(2, drift={"x": "a*x + b*y + 1", "y": "c*x - y"}, variance={"x": "p", "y": "2", "x,y": "r"})
THETA = np.array([-0.5, 1.0, -2.0, 1.0, 0.6])
MOTION, OFFSET, VARIANCE = np.array([[-0.5, 1], [-2, -1]]), np.array([1.0, 0]), np.array([[1, 0.6], [0.6, 2]])


def frame_of(series, model):
    return Frame(series, model, series.domain)


def run(filter_, theta, noise, averaging, pieces=1):
    """Innovations and their variances in the data's units, from the second of two lanes."""
    series = filter_.frame.series
    thetas, noises = np.column_stack([1.1 * theta, theta]), np.array([np.add(noise, 0.1), noise])
    fill = filter_.start(Lanes(thetas, noises.T, np.array([0.3, averaging]), np.zeros((series.columns, 2))))
    parts = []
    for samples in np.array_split(np.arange(series.samples), pieces):
        fill(out := Filtered.blank(filter_.frame, 2, samples[0], len(samples)))
        parts.append([out.innovations, out.variances])
    innovations, spreads = np.concatenate(parts, axis=3)[:, 1]
    return innovations * series.domain.spread[:, None], spreads * series.domain.spread[:, None] ** 2


def exact_log_likelihood(values, times, noise, averaging):
    """Of the samples after the tenth given those before, from their joint Gaussian law."""
    stationary = solve_continuous_lyapunov(MOTION, -VARIANCE)
    rates, axes = np.linalg.eig(MOTION)
    windows = averaging * np.diff(times, prepend=times[0] - 1) + 1e-9
    z = windows[:, None] * rates

    def matrix(diagonal):
        return (axes * diagonal @ np.linalg.inv(axes)).real @ stationary

    blocks = np.zeros((len(times), 2, len(times), 2))
    for i in range(len(times)):
        half = matrix((np.expm1(z[i]) - z[i]) / z[i] ** 2 if averaging else np.full(2, 0.5))
        blocks[i, :, i] = half + half.T + np.diag(noise)
        for j in range(i):
            apart = np.exp(rates * (times[i] - windows[i] - times[j]))
            blocks[i, :, j] = matrix(apart * np.expm1(z[i]) / z[i] * np.expm1(z[j]) / z[j])
            blocks[j, :, i] = blocks[i, :, j].T
    covariance, centred = blocks.reshape(values.size, -1), (values + np.linalg.solve(MOTION, OFFSET)).ravel()
    whole = multivariate_normal(cov=covariance).logpdf(centred)
    return whole - multivariate_normal(cov=covariance[:40, :40]).logpdf(centred[:40])


@pytest.mark.parametrize("averaging", [0.0, 0.6, 1.0])
@pytest.mark.parametrize("steps", ["steady", "few", "all different"])
def test_the_kalman_filter_gives_the_exact_likelihood(steps, averaging):
    rng = np.random.default_rng(3)
    gaps = {
        "steady": np.full(90, 0.7),
        "few": rng.choice([0.5, 0.83, 4.0], 90),
        "all different": rng.uniform(0.5, 1, 90),
    }
    values, times, noise = rng.standard_normal((90, 2)), np.cumsum(gaps[steps]), np.array([0.1, 0.2])
    kalman = Kalman(frame_of(Series.build(values, times=times), LINEAR))
    innovations, spreads = (rows[:, 20:] for rows in run(kalman, THETA, noise, averaging, pieces=3))
    ours = -0.5 * np.sum(innovations**2 / spreads + np.log(2 * np.pi * spreads))
    # Steps that all differ have their transitions interpolated.
    assert ours == pytest.approx(
        exact_log_likelihood(values, times, noise, averaging), rel=1e-4 if steps == "all different" else 1e-8
    )


@pytest.mark.parametrize("averaging", [0.0, 0.45, 1.0])
def test_sigma_paths_converge_to_the_kalman_filter_on_a_linear_model(averaging):
    rng = np.random.default_rng(4)
    series = Series.build(
        rng.standard_normal((3000, 2)), times=np.cumsum(rng.uniform(0.1, 0.4, 3000)), offsets=[0, 900, 3000]
    )
    frame, noise = frame_of(series, LINEAR), np.array([0.05, 0.1])
    exact = run(Kalman(frame), THETA, noise, averaging)
    errors = []
    for sets_substeps in (THETA, THETA * [4, 4, 4, 1, 1]):
        innovations, spreads = run(SigmaPoints(frame, sets_substeps, 0), THETA, noise, averaging, pieces=2)
        errors.append([np.abs(spreads / exact[1] - 1).mean(), np.std(innovations - exact[0]) / np.std(exact[0])])
    assert np.all(np.less(errors[0], np.sqrt(2 / 3000) / 2))  # half the least error of any estimate
    assert np.all(np.less(errors[1], np.divide(errors[0], 5)))  # second order, for substeps about a third as long


def test_sigma_paths_agree_with_following_each_point_by_hand():
    model, theta, noise, dt = model_of(drift="a*x - x^3", variance="p + 0.1*x^2"), np.array([1.0, 0.5]), 0.04, 0.1
    values = coarsefit.simulate({"drift": "x - x^3", "variance": "0.5"}, samples=40, dt=dt, start=0.5)[:, 0]
    filter_ = SigmaPoints(frame_of(Series.build(values, dt=dt), model), theta, 0)
    filter_.box[:] = [[-np.inf], [np.inf]]
    innovations, spreads = run(filter_, theta, [noise], 0.0)
    designs, weights = _designs(filter_.dimensions, 0)
    substeps = filter_.dimensions // 2
    trust = 1 - noise / filter_.frame.series.domain.spread[0] ** 2
    centre = filter_.frame.series.domain.centre[0]
    mean, variance = centre + trust * (values[0] - centre), noise * trust
    for sample in range(1, 40):
        ends = []
        for normals in designs[sample % DESIGNS].T:
            point = mean + np.sqrt(variance) * normals[:1]
            for pair in normals[1:].reshape(-1, 2):
                point = weak_trapezoid(model, theta, point, pair, dt / substeps)
            ends.append(point[0])
        predicted = weights @ ends
        second, third = (weights @ (ends - predicted) ** power for power in (2, 3))
        innovation, spread = values[sample] - predicted, second + noise
        assert (innovations[0, sample], spreads[0, sample]) == pytest.approx((innovation, spread), rel=1e-6)
        mean = predicted + second / spread * innovation + noise * third * (innovation**2 - spread) / (2 * spread**3)
        variance = second * noise / spread + noise**2 * third * innovation / spread**3


def test_the_estimate_is_the_maximum_of_a_textbook_kalman_likelihood():
    rng, dt = np.random.default_rng(5), 0.3
    values = 3 + ou_path(rng, 3000, dt) + 0.7 * rng.standard_normal(3000)

    def deviance(vector):
        rate, mean, sigma, noise = vector
        decay = expm(np.array([[-rate * dt]]))[0, 0]
        position, variance, total = mean, sigma**2 / (2 * rate), 0.0
        for value in values.tolist():
            spread = variance + noise**2
            total += (value - position) ** 2 / spread + np.log(spread)
            position = mean + decay * (position + variance / spread * (value - position) - mean)
            variance = decay**2 * variance * noise**2 / spread + sigma**2 * (1 - decay**2) / (2 * rate)
        return total

    exact = minimize(deviance, [1, 3, 1.4, 0.7], method="L-BFGS-B", bounds=[(0.1, 9)] * 4).x
    result = coarsefit.estimate(values, dt=dt, model="ou", method="likelihood", averaging=0)
    for name, value in zip(("rate", "mean", "sigma"), exact, strict=False):
        assert abs(result.parameters[name].value - value) < 0.1 * result.parameters[name].stderr
    assert result.noise.sd[0] == pytest.approx(exact[3], rel=0.005)


@pytest.mark.parametrize("sd", [0.0, 0.1, 1.0])
def test_segments_forget_their_false_starts(sd):
    model, theta = model_of(drift="a*x - x^3", variance="p"), np.array([1.0, 0.5])
    path = coarsefit.simulate({"drift": "x - x^3", "variance": "0.5"}, samples=20_000, dt=0.02)
    series = Series.build(
        path + sd * np.random.default_rng(0).standard_normal(path.shape), dt=0.02, offsets=[0, 7001, 20_000]
    )
    cut, whole = (SigmaPoints(frame_of(series, model), theta, 0) for _ in range(2))
    vars(whole)["lead"] = series.samples
    assert 16 * cut.lead < series.samples
    np.testing.assert_allclose(run(cut, theta, [sd**2], 0.5, pieces=3), run(whole, theta, [sd**2], 0.5), atol=1e-6)


@pytest.mark.parametrize(
    ("formulas", "forgets"),
    [
        ({"drift": {"x": "v", "v": "a*v - x^2*v - x"}, "variance": {"v": "0.3"}}, True),
        ({"drift": {"x": "-a*x"}, "variance": {"x": "1"}, "jumps": {"rate": "0.2", "mean": "2", "sd": "1"}}, True),
        ({"drift": {"x": "a*x - x^3 + y", "y": "-y/500"}, "variance": {"x": "1", "y": "0.0001"}}, False),
    ],
)
def test_hidden_states_are_filtered_in_segments_only_where_those_join_up(formulas, forgets):
    spec, theta = formulas | {"observe": "x"}, np.ones(1)
    model, series = (
        model_of(**spec),
        Series.build(coarsefit.simulate(spec, {"a": 1}, samples=9000, dt=0.1, noise=0.1), dt=0.1),
    )
    cut, whole = (
        SigmaPoints(Frame(series, model, rough_domain(model, series.domain, theta)), theta, 0) for _ in range(2)
    )
    vars(whole)["lead"] = 0
    found, wanted = (run(each, theta, [0.01], 0.0, pieces=2) for each in (cut, whole))
    np.testing.assert_allclose(found, wanted, atol=1e-4 if forgets else 0)
    lane = Lanes(theta[:, None], np.array([[0.01]]), np.zeros(1), np.zeros((1, 1)))
    has_filled = cut._start(lane, first_states(cut.frame, lane), False, cut.lead)
    assert has_filled(Filtered.blank(cut.frame, 1, 0, series.samples)) == forgets


@pytest.mark.parametrize("kind", [Kalman, lambda frame: SigmaPoints(frame, 9 * THETA, 0)])
def test_the_smoother_agrees_with_solving_the_whole_system(kind):
    rng, dt, noise = np.random.default_rng(0), 0.2, np.array([0.1, 0.4])
    series = Series.build(rng.standard_normal((40, 2)), dt=dt)
    frame, lane = frame_of(series, LINEAR), Lanes(THETA[:, None], noise[:, None], np.zeros(1), np.zeros((2, 1)))
    means, covariances = smooth(kind(frame), lane)

    decay, stationary = expm(MOTION * dt), solve_continuous_lyapunov(MOTION, -VARIANCE)
    first, (centre, spread) = first_states(frame, lane), (series.domain.centre, series.domain.spread)
    kicks = np.eye(80) - np.kron(np.eye(40, k=-1), decay)
    scatters = [
        first.covariances[0, ..., 0] * np.outer(spread, spread),
        *[stationary - decay @ stationary @ decay.T] * 39,
    ]
    pushes = [centre + spread * first.means[0, :, 0], *[(decay - np.eye(2)) @ np.linalg.solve(MOTION, OFFSET)] * 39]
    weighted, precisions = kicks.T @ np.linalg.inv(block_diag(*scatters)), np.append([0, 0], np.tile(1 / noise, 39))
    posterior = np.linalg.inv(weighted @ kicks + np.diag(precisions))
    expected = posterior @ (weighted @ np.concatenate(pushes) + precisions * series.values.T.ravel())
    tolerance = 1e-9 if kind is Kalman else 2e-3  # the second takes substeps
    np.testing.assert_allclose(means.ravel(), expected, atol=tolerance)
    np.testing.assert_allclose(covariances, np.einsum("kikj->kij", posterior.reshape(40, 2, 40, 2)), atol=tolerance)
