from typing import Literal

EstimateRequestMethod = Literal['auto', 'gapped-moments', 'likelihood']

ESTIMATE_REQUEST_METHOD_VALUES: set[EstimateRequestMethod] = { 'auto', 'gapped-moments', 'likelihood',  }

def check_estimate_request_method(value: str) -> EstimateRequestMethod:
    if value in ESTIMATE_REQUEST_METHOD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_REQUEST_METHOD_VALUES!r}")
