from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Band")



@_attrs_define
class Band:
    """ A curve with pointwise limits at the requested level. Null where it is undefined.

        Attributes:
            value (list[float | None]): At each point of the grid.
            lower (list[float | None]): The lower limit.
            upper (list[float | None]): The upper limit.
     """

    value: list[float | None]
    lower: list[float | None]
    upper: list[float | None]





    def to_dict(self) -> dict[str, Any]:
        value = []
        for value_item_data in self.value:
            value_item: float | None
            value_item = value_item_data
            value.append(value_item)



        lower = []
        for lower_item_data in self.lower:
            lower_item: float | None
            lower_item = lower_item_data
            lower.append(lower_item)



        upper = []
        for upper_item_data in self.upper:
            upper_item: float | None
            upper_item = upper_item_data
            upper.append(upper_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "value": value,
            "lower": lower,
            "upper": upper,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        value = []
        _value = d.pop("value")
        for value_item_data in (_value):
            def _parse_value_item(data: object) -> float | None:
                if data is None:
                    return data
                return cast(float | None, data)

            value_item = _parse_value_item(value_item_data)

            value.append(value_item)


        lower = []
        _lower = d.pop("lower")
        for lower_item_data in (_lower):
            def _parse_lower_item(data: object) -> float | None:
                if data is None:
                    return data
                return cast(float | None, data)

            lower_item = _parse_lower_item(lower_item_data)

            lower.append(lower_item)


        upper = []
        _upper = d.pop("upper")
        for upper_item_data in (_upper):
            def _parse_upper_item(data: object) -> float | None:
                if data is None:
                    return data
                return cast(float | None, data)

            upper_item = _parse_upper_item(upper_item_data)

            upper.append(upper_item)


        band = cls(
            value=value,
            lower=lower,
            upper=upper,
        )

        return band

