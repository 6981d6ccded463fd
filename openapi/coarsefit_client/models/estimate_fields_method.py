from typing import Literal

EstimateFieldsMethod = Literal['auto', 'gapped-moments', 'likelihood']

ESTIMATE_FIELDS_METHOD_VALUES: set[EstimateFieldsMethod] = { 'auto', 'gapped-moments', 'likelihood',  }

def check_estimate_fields_method(value: str) -> EstimateFieldsMethod:
    if value in ESTIMATE_FIELDS_METHOD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FIELDS_METHOD_VALUES!r}")
