from typing import Literal

InspectRequestDateOrderType0 = Literal['dmy', 'mdy', 'ymd']

INSPECT_REQUEST_DATE_ORDER_TYPE_0_VALUES: set[InspectRequestDateOrderType0] = { 'dmy', 'mdy', 'ymd',  }

def check_inspect_request_date_order_type_0(value: str) -> InspectRequestDateOrderType0:
    if value in INSPECT_REQUEST_DATE_ORDER_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_REQUEST_DATE_ORDER_TYPE_0_VALUES!r}")
