"""Units, origins and the order of tracks change the answer only as they should."""

import numpy as np
import pytest
from coarsefit import estimate, simulate
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import ou_path

seeded = settings(derandomize=True, deadline=None, max_examples=8, database=None)
factors = st.floats(-9, 9).map(lambda power: 10**power)
methods = pytest.mark.parametrize("method", ["auto", "gapped-moments", "likelihood"])


@pytest.fixture(scope="module")
def well():
    path = simulate({"drift": "x - x^3", "variance": "0.5 + 0.2*x^2"}, samples=3000, dt=0.05)
    return path + 0.1 * np.random.default_rng(1).standard_normal(path.shape)


def assert_same(result, reference, scales, shifts=None):
    """To a fiftieth of a standard error, the searches having stopped at a small share of one."""
    assert (result.method, result.verdict.status, result.noise.kind) == (
        reference.method,
        reference.verdict.status,
        reference.noise.kind,
    )
    for name, scale in scales.items():
        found, expected = result.parameters[name], reference.parameters[name]
        assert (found.value - (shifts or {}).get(name, 0)) / scale == pytest.approx(
            expected.value, abs=0.02 * expected.stderr
        )
        assert found.stderr / scale == pytest.approx(expected.stderr, rel=0.01)


@methods
@seeded
@given(length=factors, time=factors)
def test_units(well, method, length, time):
    reference = estimate(well, dt=0.05, model="landau", method=method)
    result = estimate(well * length, dt=0.05 * time, model="landau", method=method)
    assert_same(result, reference, {"a": 1 / time, "b": 1 / time / length**2, "sa": length**2 / time, "sb": 1 / time})
    assert result.noise.sd[0] / length == pytest.approx(reference.noise.sd[0], rel=1e-3)
    assert result.lag.variance["x"] / time == pytest.approx(reference.lag.variance["x"])


@methods
@seeded
@given(x=factors, y=factors, time=factors)
def test_each_state_may_have_its_own_unit(method, x, y, time):
    model = {"drift": {"x": "a*x + b*y", "y": "c*y"}, "variance": {"x": "p", "y": "q", "x,y": "r"}}
    values = simulate(model, {"a": -1, "b": 1, "c": -2, "p": 1, "q": 2, "r": 0.7}, samples=3000, dt=0.05)
    values += 0.2 * np.random.default_rng(2).standard_normal(values.shape)
    times = np.cumsum(np.random.default_rng(3).uniform(0.04, 0.06, 3000))
    reference = estimate(values, time=times, model=model, method=method)
    result = estimate(values * [x, y], time=times * time, model=model, method=method)
    scales = {"a": 1, "b": x / y, "c": 1, "p": x * x, "q": y * y, "r": x * y}
    assert_same(result, reference, {name: scale / time for name, scale in scales.items()})


@seeded
@given(length=factors, time=factors)
def test_units_of_a_nonlinear_parameter(length, time):
    model = {"drift": "-a*tanh(x/w)", "volatility": "s"}
    values = simulate(model, {"a": 2, "w": 0.5, "s": 1.5}, samples=20_000, dt=0.02)
    result, reference = estimate(values * length, dt=0.02 * time, model=model), estimate(values, dt=0.02, model=model)
    assert_same(result, reference, {"a": length / time, "w": length, "s": length / np.sqrt(time)})


@methods
@seeded
@given(shift=st.floats(-2e6, 2e6))
def test_shifting_the_state(well, method, shift):
    reference, result = (estimate(well + by, dt=0.05, model="double-well", method=method) for by in (0, shift))
    assert_same(result, reference, {"c3": 1, "sigma": 1})
    wells = [[well.position for well in each.landscape.wells] for each in (result, reference)]
    assert np.subtract(wells[0], shift) == pytest.approx(wells[1], abs=1e-3)
    reference, result = (estimate(well + by, dt=0.05, model="ou", method=method) for by in (0, shift))
    assert_same(result, reference, {"rate": 1, "mean": 1, "sigma": 1}, {"mean": shift})


@methods
@seeded
@given(order=st.permutations(range(30)))
def test_reordering_tracks(method, order):
    generator = np.random.default_rng(4)
    tracks = [
        ou_path(generator, size, 0.05) + 0.2 * generator.standard_normal(size)
        for size in generator.integers(20, 300, 30)
    ]

    def fit(chosen):
        labels = np.repeat(np.arange(30), [len(track) for track in chosen])
        return estimate(np.concatenate(chosen), dt=0.05, track=labels, model="ou", method=method)

    assert fit([tracks[k] for k in order]) == fit(tracks)
