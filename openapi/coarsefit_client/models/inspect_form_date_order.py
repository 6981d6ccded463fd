from typing import Literal

InspectFormDateOrder = Literal['dmy', 'mdy', 'ymd']

INSPECT_FORM_DATE_ORDER_VALUES: set[InspectFormDateOrder] = { 'dmy', 'mdy', 'ymd',  }

def check_inspect_form_date_order(value: str) -> InspectFormDateOrder:
    if value in INSPECT_FORM_DATE_ORDER_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_FORM_DATE_ORDER_VALUES!r}")
