from typing import Literal

EstimateFormDecimal = Literal['comma', 'point']

ESTIMATE_FORM_DECIMAL_VALUES: set[EstimateFormDecimal] = { 'comma', 'point',  }

def check_estimate_form_decimal(value: str) -> EstimateFormDecimal:
    if value in ESTIMATE_FORM_DECIMAL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FORM_DECIMAL_VALUES!r}")
