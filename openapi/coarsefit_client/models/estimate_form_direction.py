from typing import Literal

EstimateFormDirection = Literal['backward', 'forward']

ESTIMATE_FORM_DIRECTION_VALUES: set[EstimateFormDirection] = { 'backward', 'forward',  }

def check_estimate_form_direction(value: str) -> EstimateFormDirection:
    if value in ESTIMATE_FORM_DIRECTION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FORM_DIRECTION_VALUES!r}")
