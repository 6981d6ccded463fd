from typing import Literal

EstimateFieldsDirectionType0 = Literal['backward', 'forward']

ESTIMATE_FIELDS_DIRECTION_TYPE_0_VALUES: set[EstimateFieldsDirectionType0] = { 'backward', 'forward',  }

def check_estimate_fields_direction_type_0(value: str) -> EstimateFieldsDirectionType0:
    if value in ESTIMATE_FIELDS_DIRECTION_TYPE_0_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ESTIMATE_FIELDS_DIRECTION_TYPE_0_VALUES!r}")
