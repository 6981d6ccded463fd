from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..models.column_report_kind import check_column_report_kind
from ..models.column_report_kind import ColumnReportKind
from ..models.column_report_used_as_type_0 import check_column_report_used_as_type_0
from ..models.column_report_used_as_type_0 import ColumnReportUsedAsType0
from typing import cast






T = TypeVar("T", bound="ColumnReport")



@_attrs_define
class ColumnReport:
    """ A column of the table.

        Attributes:
            number (int): Its position, from 1.
            name (str): Its name, less any unit.
            unit (None | str): Its unit, if the file gives one.
            kind (ColumnReportKind): What most of its cells hold. A `measure` is a number with its unit beside it; a `clock`
                is a time of day.
            used_as (ColumnReportUsedAsType0 | None): Its part in this request, if any.
     """

    number: int
    name: str
    unit: None | str
    kind: ColumnReportKind
    used_as: ColumnReportUsedAsType0 | None





    def to_dict(self) -> dict[str, Any]:
        number = self.number

        name = self.name

        unit: None | str
        unit = self.unit

        kind: str = self.kind

        used_as: None | str
        if isinstance(self.used_as, str):
            used_as = self.used_as
        else:
            used_as = self.used_as


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "number": number,
            "name": name,
            "unit": unit,
            "kind": kind,
            "used_as": used_as,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        number = d.pop("number")

        name = d.pop("name")

        def _parse_unit(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        unit = _parse_unit(d.pop("unit"))


        kind = check_column_report_kind(d.pop("kind"))




        def _parse_used_as(data: object) -> ColumnReportUsedAsType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                used_as_type_0 = check_column_report_used_as_type_0(data)



                return used_as_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(ColumnReportUsedAsType0 | None, data)

        used_as = _parse_used_as(d.pop("used_as"))


        column_report = cls(
            number=number,
            name=name,
            unit=unit,
            kind=kind,
            used_as=used_as,
        )

        return column_report

