from typing import Literal

InspectFormDirection = Literal['backward', 'forward']

INSPECT_FORM_DIRECTION_VALUES: set[InspectFormDirection] = { 'backward', 'forward',  }

def check_inspect_form_direction(value: str) -> InspectFormDirection:
    if value in INSPECT_FORM_DIRECTION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_FORM_DIRECTION_VALUES!r}")
