from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.traces_parameters import TracesParameters





T = TypeVar("T", bound="Traces")



@_attrs_define
class Traces:
    """ One estimator's results against the lag.

        Attributes:
            lags (list[float]): In the answer's unit of time.
            parameters (TracesParameters): From this term alone, also for a parameter that it shares with others.
     """

    lags: list[float]
    parameters: TracesParameters





    def to_dict(self) -> dict[str, Any]:
        from ..models.traces_parameters import TracesParameters # noqa: PLC0415
        lags = self.lags



        parameters = self.parameters.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "lags": lags,
            "parameters": parameters,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.traces_parameters import TracesParameters # noqa: PLC0415
        d = dict(src_dict)
        lags = cast(list[float], d.pop("lags"))


        parameters = TracesParameters.from_dict(d.pop("parameters"))




        traces = cls(
            lags=lags,
            parameters=parameters,
        )

        return traces

