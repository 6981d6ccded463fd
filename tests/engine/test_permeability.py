"""The permeability problem, forward against closed forms and inverse against the truth."""

import numpy as np
import pytest
from coarsefit import Refusal
from coarsefit.homogenization import make_readings, permeability
from scipy.integrate import cumulative_trapezoid
from scipy.signal import lfilter

EPSILON = 0.01
LAYERS = {"medium": "1/(2 + sin(2*pi*x))", "epsilon": EPSILON}
CRESTS = EPSILON * (np.arange(100) + 0.25)
X = np.linspace(0.05, 0.95, 19)
PARABOLA = X * (1 - X) / 2
SQUARE = [[0, 1], [0, 1]]


def codes(fit):
    return [reason.code for reason in fit.verdict.reasons]


def covers(found, truth):
    return found.interval[0] <= truth <= found.interval[1]


def test_pressures_give_two_and_gradients_three():
    pressures = make_readings(**LAYERS, readings={"x": CRESTS}, noise=0.01)
    gradients = make_readings(**LAYERS, readings={"x": CRESTS, "kind": "gradient"}, noise=0.01, seed=1)
    assert pressures.effective_log_permeability == pytest.approx(-np.log(2))
    # The standard error is the noise over the norm of the readings at u = 0, whose mean squares are 1/120 and 1/12.
    for made, limit, mean_square, status in ((pressures, 2, 1 / 120, "reliable"), (gradients, 3, 1 / 12, "doubtful")):
        fit, stderr = permeability(readings=made.readings, noise=0.01), 0.01 / np.sqrt(100 * mean_square)
        assert permeability(readings=made.readings, noise=0.01, epsilon=0).resistivity.stderr == pytest.approx(
            stderr, rel=0.01
        )
        assert fit.resistivity.value == pytest.approx(limit, abs=3 * stderr)
        assert fit.log_permeability.value == pytest.approx(-np.log(fit.resistivity.value))
        assert fit.verdict.status == status
    assert codes(fit) == ["gradient_readings"]
    assert permeability(readings=gradients.readings, epsilon=EPSILON).verdict.status == "unsupported"


@pytest.mark.parametrize(
    "places",
    [
        {"count": 400, "readings": {"kind": "gradient"}},
        {"readings": {"x": CRESTS[5:-5], "kind": "gradient", "width": 0.03}},
    ],
)
def test_scattered_or_averaged_gradients_recover_it(places):
    fit = permeability(readings=make_readings(**LAYERS, **places, noise=0.01).readings, epsilon=EPSILON)
    assert fit.verdict.status == "reliable"
    assert fit.resistivity.value == pytest.approx(2, abs=3 * fit.resistivity.stderr) and fit.resistivity.stderr < 0.06


def test_misleading_gradients_do_not_spoil_the_pressures():
    rows = [{"x": x, "kind": kind} for x in CRESTS for kind in ("point", "gradient")]
    fit = permeability(readings=make_readings(**LAYERS, readings=rows, noise=0.01).readings)
    assert fit.resistivity.value == pytest.approx(2, abs=3 * fit.resistivity.stderr)
    assert not fit.groups["gradient"].used and codes(fit) == ["gradient_readings"]


def test_the_forward_mode_matches_the_closed_form():
    turns, ripple = 2 * np.pi * (X + 0.002) / EPSILON, EPSILON / (2 * np.pi)
    x, c = X + 0.002, 0.5 - ripple / 2
    pressure = 2 * c * x - x**2 + ripple * (c - (c - x) * np.cos(turns)) - ripple**2 * np.sin(turns)
    for kind, exact in (("point", pressure), ("gradient", (c - x) * (2 + np.sin(turns)))):
        made = make_readings(
            medium="1/(2 + sin(2*pi*x/eps))", epsilon=EPSILON, readings={"x": x, "kind": kind}, noise=1e-3
        )
        noise = 1e-3 * np.random.default_rng(0).standard_normal(len(x))
        assert np.abs(made.readings.value - noise - exact).max() <= made.error < 1e-4


def test_every_kind_of_reading_on_a_rectangle():
    """p = x + y/2 + exp(-u) sin(a) sin(b), with a = π(x - 1)/2 and b = πy, under a full tensor."""
    random = np.random.default_rng(0)
    x, y, width = random.uniform(1.2, 2.8, 40), random.uniform(0.2, 0.8, 40), np.tile([0, 0.3], 20)
    a, b, damping = np.pi * (x - 1) / 2, np.pi * y, np.sinc(width / 4) * np.sinc(width / 2) * np.exp(-0.7)
    waves = "sin(pi*(x - 1)/2)*sin(pi*y)"
    problem = {
        "domain": [[1, 3], [0, 1]],
        "tensor": [[2, 0.5], [0.5, 1]],
        "source": f"pi^2*(1.5*{waves} - {waves.replace('sin', 'cos')}/2)",
        "boundary": "x + y/2",
        "epsilon": 0,
        "noise": 5e-3,
    }
    for columns, value in (
        ({}, x + y / 2 + damping * np.sin(a) * np.sin(b)),
        ({"kind": "gradient", "direction": "x"}, 1 + damping * np.pi / 2 * np.cos(a) * np.sin(b)),
        ({"kind": "gradient", "direction": "y"}, 0.5 + damping * np.pi * np.sin(a) * np.cos(b)),
    ):
        fit = permeability(readings={"x": x, "y": y, "width": width, "value": value} | columns, **problem)
        assert fit.log_permeability.value == pytest.approx(0.7, abs=fit.log_permeability.stderr / 5)
        assert fit.verdict.status == "reliable"


def test_layers_in_two_dimensions():
    made = make_readings(medium="where(x < 0.5, 1, 4)", epsilon=0.1, domain=SQUARE, noise=1e-3)
    assert made.effective_permeability == pytest.approx(np.diag([1.6, 2.5])) and made.effective_log_permeability is None
    fit = permeability(readings=made.readings, domain=SQUARE, tensor=made.effective_permeability, epsilon=0.1)
    assert covers(fit.log_permeability, 0) and fit.verdict.status == "reliable"


def test_the_interval_with_estimated_noise_is_students():
    value = 2 * PARABOLA[::6] + [0.01, -0.02, 0.005, 0.01]
    (slope,), (squares,), *_ = np.linalg.lstsq(PARABOLA[::6, None], value)
    reach = 3.182446 * np.sqrt(squares / 3) / np.linalg.norm(PARABOLA[::6])
    fit = permeability(readings={"x": X[::6], "value": value}, epsilon=0)
    assert fit.log_permeability.interval == pytest.approx(-np.log([slope + reach, slope - reach]))


@pytest.mark.parametrize(("medium", "epsilon"), [("1/(2 + sin(2*pi*x))", 0.043), ("where(x < 0.5, 1, 10)", 0.07)])
def test_precise_readings_of_unstated_small_scales_are_still_covered(medium, epsilon):
    made = make_readings(medium=medium, epsilon=epsilon, count=1000, noise=1e-4)
    assert covers(permeability(readings=made.readings).log_permeability, made.effective_log_permeability)
    assert not covers(permeability(readings=made.readings, epsilon=0).log_permeability, made.effective_log_permeability)


def test_the_units_do_not_matter():
    value = 2 * PARABOLA + 0.01 * np.random.default_rng(0).standard_normal(len(X))
    for options in ({}, {"prior": {}, "small_scales": {}}):
        plain = permeability(readings={"x": X, "value": value}, **options).log_permeability
        scaled = permeability(
            readings={"x": 5e5 + 1e3 * X, "value": 1e7 * value},
            domain=[5e5, 5.01e5],
            source=1e-11,
            tensor=1e-12,
            **options,
        )
        assert scaled.log_permeability.interval == pytest.approx(plain.interval, abs=1e-3)


def test_no_minimiser():
    fit = permeability(readings={"x": X, "value": -PARABOLA}, noise=0.01)
    assert fit.verdict.status == "unsupported" and codes(fit) == ["no_minimiser"]
    assert fit.log_permeability.value is None and fit.resistivity.value == pytest.approx(-1)
    faint = permeability(readings={"x": X, "value": PARABOLA}, noise=1)
    assert codes(faint) == ["unbounded"] and faint.log_permeability.interval[1] is None


def test_a_varying_medium_needs_a_prior():
    readings = make_readings(medium=1, log_permeability="sin(3*x)", noise=2e-4).readings
    assert codes(permeability(readings=readings, noise=2e-4)) == ["lack_of_fit", "excess_scatter"]
    fit = permeability(readings=readings, prior={}, tracer={"porosity": 0.3})
    band, truth = fit.profile.log_permeability, np.sin(3 * np.array(fit.profile.x))
    assert np.all(np.abs(band.value - truth) < np.subtract(band.upper, band.lower))  # four standard deviations
    assert np.median(np.subtract(band.upper, band.lower)) < 0.1 and fit.verdict.status == "reliable"
    # The flow divides at the mean of x weighted by 1/k.
    x = np.linspace(0, 1, 2001)
    divide = np.trapezoid(x * np.exp(-np.sin(3 * x))) / np.trapezoid(np.exp(-np.sin(3 * x)))
    assert fit.travel_time.value == pytest.approx(
        0.3 * np.log(divide / (divide - 0.25)), abs=3 * fit.travel_time.stderr
    )
    assert permeability(readings=readings, prior={}, tracer={"end": 1}).travel_time.value is None


def test_a_drop_without_a_source_shows_the_shape_alone():
    problem = {"source": 0, "boundary": "1 - x"}
    readings = make_readings(medium=1, log_permeability="x", noise=1e-3, **problem).readings
    fit = permeability(readings=readings, prior={}, **problem)
    u = fit.profile.log_permeability.value
    assert u[96] - u[32] == pytest.approx(0.5, abs=0.05) and fit.log_permeability.stderr > 0.3


def test_small_scales_as_a_correlated_error_restore_the_band():
    random, x, memory = np.random.default_rng(0), np.linspace(0, 1, 4097), np.exp(-1 / 4096 / 0.005)
    shares = []
    for _ in range(4):
        fast = lfilter([np.sqrt(1 - memory**2)], [1, -memory], random.standard_normal(len(x)))
        resistivity = np.exp(-np.sin(3 * x) + 0.4 * fast - 0.08)
        pressure = cumulative_trapezoid((np.average(x, weights=resistivity) - x) * resistivity, x, initial=0)
        readings = {"x": x[32::64], "value": pressure[32::64] + 1e-4 * random.standard_normal(64)}
        for fields in ({"epsilon": 0}, {}, {"small_scales": {"length": 0.005}}):
            fit = permeability(readings=readings, prior={}, **fields)
            band, truth = fit.profile.log_permeability, np.sin(3 * x[::32])
            shares.append(np.mean((band.lower <= truth) & (truth <= band.upper)))
        assert fit.small_scales.sd == pytest.approx(0.4, rel=0.4)  # about four standard errors of 64 readings
    assert np.mean(shares[::3]) < 0.7 and min(np.mean(shares[1::3]), np.mean(shares[2::3])) > 0.85


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"readings": None}, "missing_field"),
        ({"readings": {"x": [0.5], "value": [1]}}, "too_few_readings"),
        ({"readings": {"x": [0, 1], "value": [1, 1]}}, "uninformative"),
        ({"readings": {"x": [0.5, 2], "value": [1, 1]}}, "bad_readings"),
        ({"readings": {"x": [0.2, 0.5], "value": [1]}}, "invalid_field"),
        ({"readings": {"x": [0.2, 0.5], "value": [1, 1], "kind": "average"}}, "bad_readings"),
        ({"readings": {"x": [0.5] * 5001, "value": [1] * 5001}, "prior": {}}, "too_large"),
        ({"source": 0}, "uninformative"),
        ({"tensor": -1}, "not_positive"),
        ({"domain": [1, 0]}, "invalid_field"),
        ({"domain": SQUARE}, "bad_readings"),
        ({"source": "y"}, "invalid_field"),
    ],
)
def test_inverse_refusals(fields, code):
    with pytest.raises(Refusal) as refusal:
        permeability(**{"readings": {"x": X, "value": PARABOLA}} | fields)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"epsilon": None}, "missing_field"),
        ({"epsilon": 1e-9}, "too_large"),
        ({"count": 10**9}, "too_large"),
        ({"medium": "2 + sin(x)"}, "not_periodic"),
        ({"medium": "3 + sin(2*pi*x/eps) + sin(2*pi*x)"}, "not_periodic"),
    ],
)
def test_forward_refusals(fields, code):
    with pytest.raises(Refusal) as refusal:
        make_readings(**LAYERS | fields)
    assert refusal.value.code == code
