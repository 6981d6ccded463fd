from typing import Literal

ColumnReportKind = Literal['clock', 'date', 'empty', 'measure', 'number', 'text']

COLUMN_REPORT_KIND_VALUES: set[ColumnReportKind] = { 'clock', 'date', 'empty', 'measure', 'number', 'text',  }

def check_column_report_kind(value: str) -> ColumnReportKind:
    if value in COLUMN_REPORT_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COLUMN_REPORT_KIND_VALUES!r}")
