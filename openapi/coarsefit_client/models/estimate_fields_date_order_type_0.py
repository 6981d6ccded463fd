from typing import Literal

EstimateFieldsDateOrderType0 = Literal['dmy', 'mdy', 'ymd']

ESTIMATE_FIELDS_DATE_ORDER_TYPE_0_VALUES: set[EstimateFieldsDateOrderType0] = { 'dmy', 'mdy', 'ymd',  }

def check_estimate_fields_date_order_type_0(value: str) -> EstimateFieldsDateOrderType0:
    if value in ESTIMATE_FIELDS_DATE_ORDER_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FIELDS_DATE_ORDER_TYPE_0_VALUES!r}")
