from coarsefit.presets.preset import Preset

PRESETS: tuple[Preset, ...] = ()
