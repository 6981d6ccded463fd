from typing import Literal

InspectFormDecimal = Literal['comma', 'point']

INSPECT_FORM_DECIMAL_VALUES: set[InspectFormDecimal] = { 'comma', 'point',  }

def check_inspect_form_decimal(value: str) -> InspectFormDecimal:
    if value in INSPECT_FORM_DECIMAL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_FORM_DECIMAL_VALUES!r}")
