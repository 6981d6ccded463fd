from typing import Literal

InspectRequestDecimalType0 = Literal['comma', 'point']

INSPECT_REQUEST_DECIMAL_TYPE_0_VALUES: set[InspectRequestDecimalType0] = { 'comma', 'point',  }

def check_inspect_request_decimal_type_0(value: str) -> InspectRequestDecimalType0:
    if value in INSPECT_REQUEST_DECIMAL_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_REQUEST_DECIMAL_TYPE_0_VALUES!r}")
