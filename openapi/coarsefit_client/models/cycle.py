from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..types import UNSET, Unset
from typing import cast






T = TypeVar("T", bound="Cycle")



@_attrs_define
class Cycle:
    """ A periodic level, in the time since the model's `origin`.

        Attributes:
            period (float): Of the first harmonic.
            cosines (list[float]): The coefficient of cos(2 pi k t / period), for k = 1, 2, ...
            sines (list[float]): Likewise.
            growth (float | Unset): Their sum is multiplied by 1 + growth t, or by zero once that is negative. Default: 0.0.
            error (float | Unset): The standard error of the level at any one time. Default: 0.0.
     """

    period: float
    cosines: list[float]
    sines: list[float]
    growth: float | Unset = 0.0
    error: float | Unset = 0.0





    def to_dict(self) -> dict[str, Any]:
        period = self.period

        cosines = self.cosines



        sines = self.sines



        growth = self.growth

        error = self.error


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "period": period,
            "cosines": cosines,
            "sines": sines,
        })
        if growth is not UNSET:
            field_dict["growth"] = growth
        if error is not UNSET:
            field_dict["error"] = error

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        period = d.pop("period")

        cosines = cast(list[float], d.pop("cosines"))


        sines = cast(list[float], d.pop("sines"))


        growth = d.pop("growth", UNSET)

        error = d.pop("error", UNSET)

        cycle = cls(
            period=period,
            cosines=cosines,
            sines=sines,
            growth=growth,
            error=error,
        )

        return cycle

