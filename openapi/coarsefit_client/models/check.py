from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset







T = TypeVar("T", bound="Check")



@_attrs_define
class Check:
    """ One test behind the verdict.

        Attributes:
            name (str): What it tests.
            passed (bool): False if it gave one of the verdict's reasons.
            statistic (float): The figure that it judged.
            measures (str): What that figure is, and its limit.
     """

    name: str
    passed: bool
    statistic: float
    measures: str





    def to_dict(self) -> dict[str, Any]:
        name = self.name

        passed = self.passed

        statistic = self.statistic

        measures = self.measures


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "name": name,
            "passed": passed,
            "statistic": statistic,
            "measures": measures,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        passed = d.pop("passed")

        statistic = d.pop("statistic")

        measures = d.pop("measures")

        check = cls(
            name=name,
            passed=passed,
            statistic=statistic,
            measures=measures,
        )

        return check

