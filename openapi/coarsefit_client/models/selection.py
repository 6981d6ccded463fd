from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.candidate import Candidate





T = TypeVar("T", bound="Selection")



@_attrs_define
class Selection:
    """ All candidates are judged at the same lags, and with the same freedom for the noise.

        Attributes:
            penalty (float): For each parameter: the logarithm of the number of increments, and more where there are many
                terms to pick.
            candidates (list[Candidate]): Up to twelve, best first.
     """

    penalty: float
    candidates: list[Candidate]





    def to_dict(self) -> dict[str, Any]:
        from ..models.candidate import Candidate # noqa: PLC0415
        penalty = self.penalty

        candidates = []
        for candidates_item_data in self.candidates:
            candidates_item = candidates_item_data.to_dict()
            candidates.append(candidates_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "penalty": penalty,
            "candidates": candidates,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.candidate import Candidate # noqa: PLC0415
        d = dict(src_dict)
        penalty = d.pop("penalty")

        candidates = []
        _candidates = d.pop("candidates")
        for candidates_item_data in (_candidates):
            candidates_item = Candidate.from_dict(candidates_item_data)



            candidates.append(candidates_item)


        selection = cls(
            penalty=penalty,
            candidates=candidates,
        )

        return selection

