from typing import Literal

EstimateFieldsDecimalType0 = Literal['comma', 'point']

ESTIMATE_FIELDS_DECIMAL_TYPE_0_VALUES: set[EstimateFieldsDecimalType0] = { 'comma', 'point',  }

def check_estimate_fields_decimal_type_0(value: str) -> EstimateFieldsDecimalType0:
    if value in ESTIMATE_FIELDS_DECIMAL_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FIELDS_DECIMAL_TYPE_0_VALUES!r}")
