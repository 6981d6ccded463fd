from typing import Literal

InspectRequestLayout = Literal['columns', 'long', 'rows']

INSPECT_REQUEST_LAYOUT_VALUES: set[InspectRequestLayout] = { 'columns', 'long', 'rows',  }

def check_inspect_request_layout(value: str) -> InspectRequestLayout:
    if value in INSPECT_REQUEST_LAYOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INSPECT_REQUEST_LAYOUT_VALUES!r}")
