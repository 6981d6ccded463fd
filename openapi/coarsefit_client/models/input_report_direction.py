from typing import Literal

InputReportDirection = Literal['backward', 'forward']

INPUT_REPORT_DIRECTION_VALUES: set[InputReportDirection] = { 'backward', 'forward',  }

def check_input_report_direction(value: str) -> InputReportDirection:
    if value in INPUT_REPORT_DIRECTION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INPUT_REPORT_DIRECTION_VALUES!r}")
