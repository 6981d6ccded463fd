"""From a model back to formulas that build it again."""

import numpy as np

from coarsefit.data.series import state_symbols
from coarsefit.formulas.notation import write
from coarsefit.models.model import Model
from coarsefit.models.spec import JumpSpec, ModelSpec, Written


def written(model: Model) -> Written:
    names = (*model.symbols, *model.covariates)
    texts = [(term.key, write(term.formula, names)) for term in model.terms]
    is_plain = model.symbols == state_symbols(model.states) and model.shows_its_states
    jumps = {
        names[each.state]: JumpSpec(
            rate=write(each.rate, names), mean=write(each.mean, names), sd=write(each.sd, names)
        )
        for each in model.jumps
    }
    return Written(
        drift=dict(texts[: model.states]),
        variance=dict(texts[model.states :]),
        observe=None if is_plain else [write(formula, names) for formula in model.observed],
        jumps=jumps or None,
    )


def spec_of(model: Model) -> ModelSpec:
    """With its parameters' names and bounds."""
    bounds = {
        name: (low if np.isfinite(low) else None, high if np.isfinite(high) else None)
        for name, low, high in zip(model.parameters, model.lower, model.upper, strict=True)
        if np.isfinite([low, high]).any()
    }
    return written(model).spec().model_copy(update={"bounds": bounds})
