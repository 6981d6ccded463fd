from typing import Literal

EstimateRequestDirectionType0 = Literal['backward', 'forward']

ESTIMATE_REQUEST_DIRECTION_TYPE_0_VALUES: set[EstimateRequestDirectionType0] = { 'backward', 'forward',  }

def check_estimate_request_direction_type_0(value: str) -> EstimateRequestDirectionType0:
    if value in ESTIMATE_REQUEST_DIRECTION_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_REQUEST_DIRECTION_TYPE_0_VALUES!r}")
