from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Signature")



@_attrs_define
class Signature:
    """ The plain realized variance against the spacing of the prices used. Noise lifts its left end.

        Attributes:
            ticks (list[int]): The spacing, in prices.
            lags (list[float]): The mean time that this is.
            realized_variance (list[float]): Over the whole record, averaged over all starting points, without jumps or
                overnight moves.
     """

    ticks: list[int]
    lags: list[float]
    realized_variance: list[float]





    def to_dict(self) -> dict[str, Any]:
        ticks = self.ticks



        lags = self.lags



        realized_variance = self.realized_variance




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "ticks": ticks,
            "lags": lags,
            "realized_variance": realized_variance,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        ticks = cast(list[int], d.pop("ticks"))


        lags = cast(list[float], d.pop("lags"))


        realized_variance = cast(list[float], d.pop("realized_variance"))


        signature = cls(
            ticks=ticks,
            lags=lags,
            realized_variance=realized_variance,
        )

        return signature

