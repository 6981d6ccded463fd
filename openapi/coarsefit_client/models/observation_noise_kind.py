from typing import Literal

ObservationNoiseKind = Literal['correlated', 'none', 'white']

OBSERVATION_NOISE_KIND_VALUES: set[ObservationNoiseKind] = { 'correlated', 'none', 'white',  }

def check_observation_noise_kind(value: str) -> ObservationNoiseKind:
    if value in OBSERVATION_NOISE_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {OBSERVATION_NOISE_KIND_VALUES!r}")
