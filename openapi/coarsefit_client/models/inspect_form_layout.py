from typing import Literal

InspectFormLayout = Literal['columns', 'long', 'rows']

INSPECT_FORM_LAYOUT_VALUES: set[InspectFormLayout] = { 'columns', 'long', 'rows',  }

def check_inspect_form_layout(value: str) -> InspectFormLayout:
    if value in INSPECT_FORM_LAYOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_FORM_LAYOUT_VALUES!r}")
