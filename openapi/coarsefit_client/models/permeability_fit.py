from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..types import UNSET, Unset
from typing import cast

if TYPE_CHECKING:
  from ..models.check import Check
  from ..models.inferred import Inferred
  from ..models.permeability_fit_groups import PermeabilityFitGroups
  from ..models.permeability_profile import PermeabilityProfile
  from ..models.small_scales import SmallScales
  from ..models.travel_time import TravelTime
  from ..models.verdict import Verdict





T = TypeVar("T", bound="PermeabilityFit")



@_attrs_define
class PermeabilityFit:
    """ The homogenized log-permeability.

        Attributes:
            verdict (Verdict): Whether the intervals can be trusted.
            log_permeability (Inferred): An estimate that the readings may leave unbounded.
            permeability (Inferred): An estimate that the readings may leave unbounded.
            resistivity (Inferred): An estimate that the readings may leave unbounded.
            groups (PermeabilityFitGroups): A constant u fitted to the `pressure` readings alone, and to the `gradient`
                readings alone.
            checks (list[Check]): The tests behind the verdict.
            cells (list[int]): The finite elements along each axis.
            profile (None | PermeabilityProfile | Unset): With `prior`.
            travel_time (None | TravelTime | Unset): With `prior` or `tracer`.
            small_scales (None | SmallScales | Unset): With `small_scales` or `prior`: their size and length.
     """

    verdict: Verdict
    log_permeability: Inferred
    permeability: Inferred
    resistivity: Inferred
    groups: PermeabilityFitGroups
    checks: list[Check]
    cells: list[int]
    profile: None | PermeabilityProfile | Unset = UNSET
    travel_time: None | TravelTime | Unset = UNSET
    small_scales: None | SmallScales | Unset = UNSET





    def to_dict(self) -> dict[str, Any]:
        from ..models.check import Check # noqa: PLC0415
        from ..models.inferred import Inferred # noqa: PLC0415
        from ..models.permeability_fit_groups import PermeabilityFitGroups # noqa: PLC0415
        from ..models.permeability_profile import PermeabilityProfile # noqa: PLC0415
        from ..models.small_scales import SmallScales # noqa: PLC0415
        from ..models.travel_time import TravelTime # noqa: PLC0415
        from ..models.verdict import Verdict # noqa: PLC0415
        verdict = self.verdict.to_dict()

        log_permeability = self.log_permeability.to_dict()

        permeability = self.permeability.to_dict()

        resistivity = self.resistivity.to_dict()

        groups = self.groups.to_dict()

        checks = []
        for checks_item_data in self.checks:
            checks_item = checks_item_data.to_dict()
            checks.append(checks_item)



        cells = self.cells



        profile: dict[str, Any] | None | Unset
        if isinstance(self.profile, Unset):
            profile = UNSET
        elif isinstance(self.profile, PermeabilityProfile):
            profile = self.profile.to_dict()
        else:
            profile = self.profile

        travel_time: dict[str, Any] | None | Unset
        if isinstance(self.travel_time, Unset):
            travel_time = UNSET
        elif isinstance(self.travel_time, TravelTime):
            travel_time = self.travel_time.to_dict()
        else:
            travel_time = self.travel_time

        small_scales: dict[str, Any] | None | Unset
        if isinstance(self.small_scales, Unset):
            small_scales = UNSET
        elif isinstance(self.small_scales, SmallScales):
            small_scales = self.small_scales.to_dict()
        else:
            small_scales = self.small_scales


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "verdict": verdict,
            "log_permeability": log_permeability,
            "permeability": permeability,
            "resistivity": resistivity,
            "groups": groups,
            "checks": checks,
            "cells": cells,
        })
        if profile is not UNSET:
            field_dict["profile"] = profile
        if travel_time is not UNSET:
            field_dict["travel_time"] = travel_time
        if small_scales is not UNSET:
            field_dict["small_scales"] = small_scales

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.check import Check # noqa: PLC0415
        from ..models.inferred import Inferred # noqa: PLC0415
        from ..models.permeability_fit_groups import PermeabilityFitGroups # noqa: PLC0415
        from ..models.permeability_profile import PermeabilityProfile # noqa: PLC0415
        from ..models.small_scales import SmallScales # noqa: PLC0415
        from ..models.travel_time import TravelTime # noqa: PLC0415
        from ..models.verdict import Verdict # noqa: PLC0415
        d = dict(src_dict)
        verdict = Verdict.from_dict(d.pop("verdict"))




        log_permeability = Inferred.from_dict(d.pop("log_permeability"))




        permeability = Inferred.from_dict(d.pop("permeability"))




        resistivity = Inferred.from_dict(d.pop("resistivity"))




        groups = PermeabilityFitGroups.from_dict(d.pop("groups"))




        checks = []
        _checks = d.pop("checks")
        for checks_item_data in (_checks):
            checks_item = Check.from_dict(checks_item_data)



            checks.append(checks_item)


        cells = cast(list[int], d.pop("cells"))


        def _parse_profile(data: object) -> None | PermeabilityProfile | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                profile_type_0 = PermeabilityProfile.from_dict(data)



                return profile_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | PermeabilityProfile | Unset, data)

        profile = _parse_profile(d.pop("profile", UNSET))


        def _parse_travel_time(data: object) -> None | TravelTime | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                travel_time_type_0 = TravelTime.from_dict(data)



                return travel_time_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | TravelTime | Unset, data)

        travel_time = _parse_travel_time(d.pop("travel_time", UNSET))


        def _parse_small_scales(data: object) -> None | SmallScales | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                small_scales_type_0 = SmallScales.from_dict(data)



                return small_scales_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | SmallScales | Unset, data)

        small_scales = _parse_small_scales(d.pop("small_scales", UNSET))


        permeability_fit = cls(
            verdict=verdict,
            log_permeability=log_permeability,
            permeability=permeability,
            resistivity=resistivity,
            groups=groups,
            checks=checks,
            cells=cells,
            profile=profile,
            travel_time=travel_time,
            small_scales=small_scales,
        )

        return permeability_fit

