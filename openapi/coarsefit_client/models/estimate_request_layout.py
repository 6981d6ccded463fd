from typing import Literal

EstimateRequestLayout = Literal['columns', 'long', 'rows']

ESTIMATE_REQUEST_LAYOUT_VALUES: set[EstimateRequestLayout] = { 'columns', 'long', 'rows',  }

def check_estimate_request_layout(value: str) -> EstimateRequestLayout:
    if value in ESTIMATE_REQUEST_LAYOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_REQUEST_LAYOUT_VALUES!r}")
