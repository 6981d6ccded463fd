"""Presets whose form the data decides."""

from coarsefit.presets.preset import Preset
from coarsefit.selection.choosing import choose
from coarsefit.selection.nonparametric import smooth
from coarsefit.series import MAX_STATES

PRESETS = (
    Preset(
        "auto",
        "The simplest candidate that the data supports: polynomials, sparse terms for several states, or Fourier "
        "terms for a periodic one. The parameters are the winner's, and `selection` ranks the candidates.",
        (),
        choose,
        MAX_STATES,
    ),
    Preset("nonparametric", "Penalised splines for f and g of one or two states: curves with bands.", (), smooth, 2),
)
