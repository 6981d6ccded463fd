from typing import Literal

EstimateFormMethod = Literal['auto', 'gapped-moments', 'likelihood']

ESTIMATE_FORM_METHOD_VALUES: set[EstimateFormMethod] = { 'auto', 'gapped-moments', 'likelihood',  }

def check_estimate_form_method(value: str) -> EstimateFormMethod:
    if value in ESTIMATE_FORM_METHOD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FORM_METHOD_VALUES!r}")
