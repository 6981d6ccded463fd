from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Parameter")



@_attrs_define
class Parameter:
    """ An estimate with its uncertainty.

        Attributes:
            value (float): The estimate.
            stderr (float): Its standard error, which allows for the lag and the noise model having been chosen from the
                data.
            interval (list[float]): The confidence interval at the requested level.
            unit (None | str): Its unit, where the formulas and the data imply one. A name in brackets is the unit of that
                column.
     """

    value: float
    stderr: float
    interval: list[float]
    unit: None | str





    def to_dict(self) -> dict[str, Any]:
        value = self.value

        stderr = self.stderr

        interval = []
        for interval_item_data in self.interval:
            interval_item: float
            interval_item = interval_item_data
            interval.append(interval_item)



        unit: None | str
        unit = self.unit


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "value": value,
            "stderr": stderr,
            "interval": interval,
            "unit": unit,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        value = d.pop("value")

        stderr = d.pop("stderr")

        interval = []
        _interval = d.pop("interval")
        for interval_item_data in (_interval):
            def _parse_interval_item(data: object) -> float:
                return cast(float, data)

            interval_item = _parse_interval_item(interval_item_data)

            interval.append(interval_item)


        def _parse_unit(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        unit = _parse_unit(d.pop("unit"))


        parameter = cls(
            value=value,
            stderr=stderr,
            interval=interval,
            unit=unit,
        )

        return parameter

