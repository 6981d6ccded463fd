from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.band import Band





T = TypeVar("T", bound="Curves")



@_attrs_define
class Curves:
    """ Along one state, with any others at their means.

        Attributes:
            grid (list[float]): Values of the state, over the data's range, or over one period about zero if it covers that.
            drift (Band): A curve with pointwise limits at the requested level. Null where it is undefined.
            variance (Band): A curve with pointwise limits at the requested level. Null where it is undefined.
            potential (Band | None): Minus the integral of f, from its lowest point. For one state only.
            density (Band | None): The stationary density that the model predicts, noise included. For one confined or
                periodic state.
            observed_density (list[float]): The histogram of the samples.
     """

    grid: list[float]
    drift: Band
    variance: Band
    potential: Band | None
    density: Band | None
    observed_density: list[float]





    def to_dict(self) -> dict[str, Any]:
        from ..models.band import Band # noqa: PLC0415
        grid = self.grid



        drift = self.drift.to_dict()

        variance = self.variance.to_dict()

        potential: dict[str, Any] | None
        if isinstance(self.potential, Band):
            potential = self.potential.to_dict()
        else:
            potential = self.potential

        density: dict[str, Any] | None
        if isinstance(self.density, Band):
            density = self.density.to_dict()
        else:
            density = self.density

        observed_density = self.observed_density




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "grid": grid,
            "drift": drift,
            "variance": variance,
            "potential": potential,
            "density": density,
            "observed_density": observed_density,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.band import Band # noqa: PLC0415
        d = dict(src_dict)
        grid = cast(list[float], d.pop("grid"))


        drift = Band.from_dict(d.pop("drift"))




        variance = Band.from_dict(d.pop("variance"))




        def _parse_potential(data: object) -> Band | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                potential_type_0 = Band.from_dict(data)



                return potential_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Band | None, data)

        potential = _parse_potential(d.pop("potential"))


        def _parse_density(data: object) -> Band | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                density_type_0 = Band.from_dict(data)



                return density_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Band | None, data)

        density = _parse_density(d.pop("density"))


        observed_density = cast(list[float], d.pop("observed_density"))


        curves = cls(
            grid=grid,
            drift=drift,
            variance=variance,
            potential=potential,
            density=density,
            observed_density=observed_density,
        )

        return curves

