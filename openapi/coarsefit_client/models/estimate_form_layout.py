from typing import Literal

EstimateFormLayout = Literal['columns', 'long', 'rows']

ESTIMATE_FORM_LAYOUT_VALUES: set[EstimateFormLayout] = { 'columns', 'long', 'rows',  }

def check_estimate_form_layout(value: str) -> EstimateFormLayout:
    if value in ESTIMATE_FORM_LAYOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FORM_LAYOUT_VALUES!r}")
