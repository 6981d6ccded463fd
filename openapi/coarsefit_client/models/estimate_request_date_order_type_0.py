from typing import Literal

EstimateRequestDateOrderType0 = Literal['dmy', 'mdy', 'ymd']

ESTIMATE_REQUEST_DATE_ORDER_TYPE_0_VALUES: set[EstimateRequestDateOrderType0] = { 'dmy', 'mdy', 'ymd',  }

def check_estimate_request_date_order_type_0(value: str) -> EstimateRequestDateOrderType0:
    if value in ESTIMATE_REQUEST_DATE_ORDER_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_REQUEST_DATE_ORDER_TYPE_0_VALUES!r}")
