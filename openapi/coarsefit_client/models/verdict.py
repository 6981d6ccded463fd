from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..models.verdict_status import check_verdict_status
from ..models.verdict_status import VerdictStatus
from typing import cast

if TYPE_CHECKING:
  from ..models.reason import Reason





T = TypeVar("T", bound="Verdict")



@_attrs_define
class Verdict:
    """ Whether the intervals can be trusted.

        Attributes:
            status (VerdictStatus): `reliable`: every test passed. `doubtful`: the numbers are a guide. `unsupported`: do
                not use them.
            summary (str): One or two plain sentences.
            reasons (list[Reason]): The failed tests, gravest first.
     """

    status: VerdictStatus
    summary: str
    reasons: list[Reason]





    def to_dict(self) -> dict[str, Any]:
        from ..models.reason import Reason # noqa: PLC0415
        status: str = self.status

        summary = self.summary

        reasons = []
        for reasons_item_data in self.reasons:
            reasons_item = reasons_item_data.to_dict()
            reasons.append(reasons_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "status": status,
            "summary": summary,
            "reasons": reasons,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.reason import Reason # noqa: PLC0415
        d = dict(src_dict)
        status = check_verdict_status(d.pop("status"))




        summary = d.pop("summary")

        reasons = []
        _reasons = d.pop("reasons")
        for reasons_item_data in (_reasons):
            reasons_item = Reason.from_dict(reasons_item_data)



            reasons.append(reasons_item)


        verdict = cls(
            status=status,
            summary=summary,
            reasons=reasons,
        )

        return verdict

