from typing import Literal

EstimateRequestDecimalType0 = Literal['comma', 'point']

ESTIMATE_REQUEST_DECIMAL_TYPE_0_VALUES: set[EstimateRequestDecimalType0] = { 'comma', 'point',  }

def check_estimate_request_decimal_type_0(value: str) -> EstimateRequestDecimalType0:
    if value in ESTIMATE_REQUEST_DECIMAL_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_REQUEST_DECIMAL_TYPE_0_VALUES!r}")
