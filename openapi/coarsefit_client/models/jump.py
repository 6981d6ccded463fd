from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Jump")



@_attrs_define
class Jump:
    """ A sudden and lasting move.

        Attributes:
            time (float | str): Of the first price after it: a date where the times are dates, or else in the answer's unit.
            size (float): The change in the log price.
     """

    time: float | str
    size: float





    def to_dict(self) -> dict[str, Any]:
        time: float | str
        time = self.time

        size = self.size


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "time": time,
            "size": size,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        def _parse_time(data: object) -> float | str:
            return cast(float | str, data)

        time = _parse_time(d.pop("time"))


        size = d.pop("size")

        jump = cls(
            time=time,
            size=size,
        )

        return jump

