from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.autocorrelation_values import AutocorrelationValues





T = TypeVar("T", bound="Autocorrelation")



@_attrs_define
class Autocorrelation:
    """ Of the samples, from a few thousand pairs at each lag.

        Attributes:
            lags (list[float]): The mean time between the two samples of a pair.
            values (AutocorrelationValues): By state.
     """

    lags: list[float]
    values: AutocorrelationValues





    def to_dict(self) -> dict[str, Any]:
        from ..models.autocorrelation_values import AutocorrelationValues # noqa: PLC0415
        lags = self.lags



        values = self.values.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "lags": lags,
            "values": values,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.autocorrelation_values import AutocorrelationValues # noqa: PLC0415
        d = dict(src_dict)
        lags = cast(list[float], d.pop("lags"))


        values = AutocorrelationValues.from_dict(d.pop("values"))




        autocorrelation = cls(
            lags=lags,
            values=values,
        )

        return autocorrelation

