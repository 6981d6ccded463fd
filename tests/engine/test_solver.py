import numpy as np
import pytest
from coarsefit.estimators.solver import Local, best_step
from scipy.optimize import LinearConstraint, minimize


@pytest.mark.parametrize("seed", range(3))
def test_a_step_under_many_limits_is_the_best_that_keeps_them(seed):
    rng = np.random.default_rng(seed)
    design, residual = rng.standard_normal((20, 6)), 5 * rng.standard_normal(20)
    limits, floors = rng.standard_normal((600, 6)), -rng.uniform(0.5, 2, 600)
    wanted = minimize(
        lambda step: np.sum((residual - design @ step) ** 2),
        np.zeros(6),
        jac=lambda step: 2 * (design @ step - residual) @ design,
        constraints=LinearConstraint(limits, floors),
        tol=1e-12,
    )
    np.testing.assert_allclose(best_step(Local(0.0, design, residual, limits, floors)), wanted.x, atol=1e-6)
