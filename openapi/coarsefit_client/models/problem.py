from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Problem")



@_attrs_define
class Problem:
    """ Why a request was refused, as in RFC 9457.

        Attributes:
            type_ (str): Always `about:blank`; `code` tells problems apart.
            title (str): The name of the HTTP status.
            status (int): The HTTP status.
            detail (str): The cause and the remedy, in plain words.
            code (str): A stable name for the cause, such as `unknown_column`.
            field (None | str): The request's field that would mend it, if there is one.
     """

    type_: str
    title: str
    status: int
    detail: str
    code: str
    field: None | str





    def to_dict(self) -> dict[str, Any]:
        type_ = self.type_

        title = self.title

        status = self.status

        detail = self.detail

        code = self.code

        field: None | str
        field = self.field


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "type": type_,
            "title": title,
            "status": status,
            "detail": detail,
            "code": code,
            "field": field,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        type_ = d.pop("type")

        title = d.pop("title")

        status = d.pop("status")

        detail = d.pop("detail")

        code = d.pop("code")

        def _parse_field(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        field = _parse_field(d.pop("field"))


        problem = cls(
            type_=type_,
            title=title,
            status=status,
            detail=detail,
            code=code,
            field=field,
        )

        return problem

