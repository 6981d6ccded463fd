import numpy as np
from coarsefit.core.kernels import LINE, kernel
from coarsefit.core.vectors import at_least, exponential, padded, put, root, take, zeros


@kernel
def mixed(rows, out):
    for c in range(0, rows.shape[1], LINE):
        total = zeros()
        total += 2.0 / take(rows, (0, c)) - take(rows, (1, c)) * take(rows, (0, c))
        put(out, (c,), (total + 1.0) * 3.0 + exponential(root(at_least(take(rows, (0, c)), 1.5))))


def test_vectors_compute_as_arrays_do():
    rows, out = np.random.default_rng(0).uniform(1, 2, (2, padded(LINE + 1))), np.zeros(2 * LINE)
    mixed(rows, out)
    wanted = (2 / rows[0] - rows[1] * rows[0] + 1) * 3 + exponential(np.sqrt(np.maximum(rows[0], 1.5)))
    np.testing.assert_allclose(out, wanted, atol=1e-12)


def test_the_exponential_has_nine_digits():
    np.testing.assert_allclose(exponential(np.linspace(-16, 16, 99)), np.exp(np.linspace(-16, 16, 99)), rtol=1e-9)
