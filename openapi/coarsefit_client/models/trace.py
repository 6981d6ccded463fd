from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Trace")



@_attrs_define
class Trace:
    """ One parameter against the lag. Null where no value of it fits.

        Attributes:
            value (list[float | None]): The estimate at each lag.
            stderr (list[float | None]): Its standard error.
     """

    value: list[float | None]
    stderr: list[float | None]





    def to_dict(self) -> dict[str, Any]:
        value = []
        for value_item_data in self.value:
            value_item: float | None
            value_item = value_item_data
            value.append(value_item)



        stderr = []
        for stderr_item_data in self.stderr:
            stderr_item: float | None
            stderr_item = stderr_item_data
            stderr.append(stderr_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "value": value,
            "stderr": stderr,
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


        stderr = []
        _stderr = d.pop("stderr")
        for stderr_item_data in (_stderr):
            def _parse_stderr_item(data: object) -> float | None:
                if data is None:
                    return data
                return cast(float | None, data)

            stderr_item = _parse_stderr_item(stderr_item_data)

            stderr.append(stderr_item)


        trace = cls(
            value=value,
            stderr=stderr,
        )

        return trace

