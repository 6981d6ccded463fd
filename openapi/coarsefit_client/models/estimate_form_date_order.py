from typing import Literal

EstimateFormDateOrder = Literal['dmy', 'mdy', 'ymd']

ESTIMATE_FORM_DATE_ORDER_VALUES: set[EstimateFormDateOrder] = { 'dmy', 'mdy', 'ymd',  }

def check_estimate_form_date_order(value: str) -> EstimateFormDateOrder:
    if value in ESTIMATE_FORM_DATE_ORDER_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FORM_DATE_ORDER_VALUES!r}")
