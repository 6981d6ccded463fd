from typing import Literal

EstimateFieldsLayout = Literal['columns', 'long', 'rows']

ESTIMATE_FIELDS_LAYOUT_VALUES: set[EstimateFieldsLayout] = { 'columns', 'long', 'rows',  }

def check_estimate_fields_layout(value: str) -> EstimateFieldsLayout:
    if value in ESTIMATE_FIELDS_LAYOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FIELDS_LAYOUT_VALUES!r}")
