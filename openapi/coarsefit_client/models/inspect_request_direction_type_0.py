from typing import Literal

InspectRequestDirectionType0 = Literal['backward', 'forward']

INSPECT_REQUEST_DIRECTION_TYPE_0_VALUES: set[InspectRequestDirectionType0] = { 'backward', 'forward',  }

def check_inspect_request_direction_type_0(value: str) -> InspectRequestDirectionType0:
    if value in INSPECT_REQUEST_DIRECTION_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_REQUEST_DIRECTION_TYPE_0_VALUES!r}")
