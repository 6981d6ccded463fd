"""How the rungs of a ladder may be biased: not at all, by white noise, or by a memory that is near exponential."""

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.estimators.gapped.ladder import lags_of

UNBIASED_PRIOR = 0.8  # that no rung of the window has any bias from a memory
WHITE_PRIOR = 0.25  # that the lowest rung of all, which alone sees white noise, has a bias of its own
AMPLITUDES = np.array([0.6, 2.0])  # of a memory's bias, relative to that seen on the first rung
WHITE_AMPLITUDE = 1.7
SHAPE_ERRORS = np.array([0.02, 0.3])  # relative, on each rung: for a tidy memory, and for any other
SPACING = 2 ** (1 / 3)  # between the memories that are tried


def hypotheses(rungs: Integers, seen: Floats, reach: float) -> tuple[Floats, Floats, Mask]:
    """The covariances of the rungs' biases, their prior probabilities, and which of them are tidy.

    `seen` is each rung's squared bias, roughly. `reach` is the lag at which the plateau begins.
    """
    count, own = len(rungs), int(rungs[0, 1] == 0)  # the first rung that sees memories alone
    memories = np.exp(np.arange(np.log(lags_of(rungs)[own] / 8), np.log(3 * reach), np.log(SPACING)))
    shorter, shapes, longer = (_shapes(rungs, memories * SPACING**shift, own) for shift in (-0.5, 0, 0.5))
    # Each stands for all the memories that are nearest to it.
    squares, between = (each[:, :, None] * each[:, None, :] for each in (shapes, longer - shorter))
    forms = (1 + SHAPE_ERRORS[:, None, None, None] ** 2 * np.eye(count)) * squares + between / 12
    biases = (seen[own] * AMPLITUDES[:, None, None, None, None] ** 2 * forms).reshape(-1, count, count)
    is_tidy = np.append(True, np.tile(np.repeat([True, False], len(memories)), len(AMPLITUDES)))
    priors = np.append(UNBIASED_PRIOR, np.full(len(biases), (1 - UNBIASED_PRIOR) / len(biases)))
    biases = np.concatenate([np.zeros((1, count, count)), biases])
    if not own:
        return biases, priors, is_tidy
    whites = biases.copy()
    whites[:, 0, 0] += WHITE_AMPLITUDE**2 * seen[0]
    priors = np.outer([1 - WHITE_PRIOR, WHITE_PRIOR], priors).ravel()
    return np.concatenate([biases, whites]), priors, np.concatenate([is_tidy, [False], is_tidy[1:]])


def _shapes(rungs: Integers, memories: Floats, reference: int) -> Floats:
    """Each rung's bias, relative to the reference's, from noise whose correlation is exp(-samples/memory)."""
    block, offset, memory = 2.0 ** rungs[:, 0], rungs[:, 1], memories[:, None]
    logs = 3 * np.log(-np.expm1(-block / memory) / block) + (1 - offset) * block / memory
    shapes: Floats = np.exp(logs - logs[:, reference, None])
    return shapes
