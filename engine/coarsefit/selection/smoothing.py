"""How much to smooth, by restricted maximum likelihood."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from coarsefit.series import Floats

LOG_WEIGHTS = np.arange(-16, 12.1, 0.5)  # of a penalty, relative to the data's information
# The roughest curve within this deviance of the best is taken. The best can be a straight line merely because the
# data is weak, and its band would then miss.
PLAUSIBLE = 2.0
JITTER = 1e-10


def smoothing_penalty(design: Floats, target: Floats, roots: Sequence[Floats]) -> Floats:
    """For target = design @ coefficients + unit noise: the stacked `roots`, each scaled as the data prefers."""
    information, score = design.T @ design, design.T @ target
    roots = [root for root in roots if root.size]
    squares = [root.T @ root for root in roots]
    scales = [np.diag(information)[np.diag(square) > 0].sum() / np.trace(square) for square in squares]
    ranks = np.array([np.linalg.matrix_rank(root) for root in roots])

    def deviance(logs: Floats) -> float:
        total = information + sum(
            np.exp(log) * s * square for log, s, square in zip(logs, scales, squares, strict=True)
        )
        sizes = np.sqrt(np.diag(total))
        factor = cho_factor(total / np.outer(sizes, sizes) + JITTER * np.eye(len(total)), check_finite=False)
        explained = score / sizes @ cho_solve(factor, score / sizes, check_finite=False)
        return float(2 * np.log(np.diag(factor[0]) * sizes).sum() - explained - ranks @ logs)

    logs = np.zeros(len(roots))
    for k in [*range(len(roots))] * min(len(roots), 2):
        deviances = np.array([deviance(np.where(np.arange(len(logs)) == k, log, logs)) for log in LOG_WEIGHTS])
        logs[k] = LOG_WEIGHTS[np.argmax(deviances <= deviances.min() + PLAUSIBLE)]
    scaled = [np.sqrt(np.exp(log) * scale) * root for log, scale, root in zip(logs, scales, roots, strict=True)]
    return np.vstack([np.zeros((0, design.shape[1])), *scaled])
