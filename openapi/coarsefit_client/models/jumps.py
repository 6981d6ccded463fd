from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.jump import Jump





T = TypeVar("T", bound="Jumps")



@_attrs_define
class Jumps:
    """ The moves that were kept out of the integrated variance.

        Attributes:
            count (int): How many there were.
            variation (float): The sum of their squares. With the integrated variance, it makes up the quadratic variation.
            largest (list[Jump]): Up to 50 of them, the largest first.
     """

    count: int
    variation: float
    largest: list[Jump]





    def to_dict(self) -> dict[str, Any]:
        from ..models.jump import Jump # noqa: PLC0415
        count = self.count

        variation = self.variation

        largest = []
        for largest_item_data in self.largest:
            largest_item = largest_item_data.to_dict()
            largest.append(largest_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "count": count,
            "variation": variation,
            "largest": largest,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.jump import Jump # noqa: PLC0415
        d = dict(src_dict)
        count = d.pop("count")

        variation = d.pop("variation")

        largest = []
        _largest = d.pop("largest")
        for largest_item_data in (_largest):
            largest_item = Jump.from_dict(largest_item_data)



            largest.append(largest_item)


        jumps = cls(
            count=count,
            variation=variation,
            largest=largest,
        )

        return jumps

