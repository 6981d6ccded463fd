from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.band import Band
  from ..models.parameter import Parameter





T = TypeVar("T", bound="Displacement")



@_attrs_define
class Displacement:
    """ The mean squared displacement, summed over the states, and the power law that it follows.

        Attributes:
            lags (list[float]): The mean time between the two samples of a pair.
            mean_square (Band): A curve with pointwise limits at the requested level. Null where it is undefined.
            stderr (list[float]): Its standard error at each lag.
            pairs (list[int]): The number of pairs at each lag.
            unit (None | str): Of the mean square, where it is known.
            exponent (None | Parameter): Of the lag, free of localisation error and blur: 1 for diffusion. Null where the
                data cannot tell it.
            exponent_lags (list[float] | None): The shortest and the longest lag that the exponent describes.
            is_power_law (bool | None): False if one exponent does not fit all those lags, as in a trap. Null where there
                are too few to tell.
     """

    lags: list[float]
    mean_square: Band
    stderr: list[float]
    pairs: list[int]
    unit: None | str
    exponent: None | Parameter
    exponent_lags: list[float] | None
    is_power_law: bool | None





    def to_dict(self) -> dict[str, Any]:
        from ..models.band import Band # noqa: PLC0415
        from ..models.parameter import Parameter # noqa: PLC0415
        lags = self.lags



        mean_square = self.mean_square.to_dict()

        stderr = self.stderr



        pairs = self.pairs



        unit: None | str
        unit = self.unit

        exponent: dict[str, Any] | None
        if isinstance(self.exponent, Parameter):
            exponent = self.exponent.to_dict()
        else:
            exponent = self.exponent

        exponent_lags: list[float] | None
        if isinstance(self.exponent_lags, list):
            exponent_lags = []
            for exponent_lags_type_0_item_data in self.exponent_lags:
                exponent_lags_type_0_item: float
                exponent_lags_type_0_item = exponent_lags_type_0_item_data
                exponent_lags.append(exponent_lags_type_0_item)


        else:
            exponent_lags = self.exponent_lags

        is_power_law: bool | None
        is_power_law = self.is_power_law


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "lags": lags,
            "mean_square": mean_square,
            "stderr": stderr,
            "pairs": pairs,
            "unit": unit,
            "exponent": exponent,
            "exponent_lags": exponent_lags,
            "is_power_law": is_power_law,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.band import Band # noqa: PLC0415
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        lags = cast(list[float], d.pop("lags"))


        mean_square = Band.from_dict(d.pop("mean_square"))




        stderr = cast(list[float], d.pop("stderr"))


        pairs = cast(list[int], d.pop("pairs"))


        def _parse_unit(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        unit = _parse_unit(d.pop("unit"))


        def _parse_exponent(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                exponent_type_0 = Parameter.from_dict(data)



                return exponent_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        exponent = _parse_exponent(d.pop("exponent"))


        def _parse_exponent_lags(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                exponent_lags_type_0 = []
                _exponent_lags_type_0 = data
                for exponent_lags_type_0_item_data in (_exponent_lags_type_0):
                    def _parse_exponent_lags_type_0_item(data: object) -> float:
                        return cast(float, data)

                    exponent_lags_type_0_item = _parse_exponent_lags_type_0_item(exponent_lags_type_0_item_data)

                    exponent_lags_type_0.append(exponent_lags_type_0_item)

                return exponent_lags_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        exponent_lags = _parse_exponent_lags(d.pop("exponent_lags"))


        def _parse_is_power_law(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        is_power_law = _parse_is_power_law(d.pop("is_power_law"))


        displacement = cls(
            lags=lags,
            mean_square=mean_square,
            stderr=stderr,
            pairs=pairs,
            unit=unit,
            exponent=exponent,
            exponent_lags=exponent_lags,
            is_power_law=is_power_law,
        )

        return displacement

