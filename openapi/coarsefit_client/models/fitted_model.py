from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.fitted_model_drift import FittedModelDrift
  from ..models.fitted_model_states import FittedModelStates
  from ..models.fitted_model_variance import FittedModelVariance





T = TypeVar("T", bound="FittedModel")



@_attrs_define
class FittedModel:
    """ The equation dX = f dt + sqrt(g) dW with the fitted numbers.

        Attributes:
            equation (str): For reading: one line for each state, with rounded numbers.
            preset (None | str): The preset's name, or null for formulas.
            states (FittedModelStates): The column that each state's symbol stands for.
            drift (FittedModelDrift): The formula of f for each state, at full precision.
            variance (FittedModelVariance): The formula of g for each state and cross term, at full precision.
            centre (float | None): The value that a preset's polynomial is expanded about.
     """

    equation: str
    preset: None | str
    states: FittedModelStates
    drift: FittedModelDrift
    variance: FittedModelVariance
    centre: float | None





    def to_dict(self) -> dict[str, Any]:
        from ..models.fitted_model_drift import FittedModelDrift # noqa: PLC0415
        from ..models.fitted_model_states import FittedModelStates # noqa: PLC0415
        from ..models.fitted_model_variance import FittedModelVariance # noqa: PLC0415
        equation = self.equation

        preset: None | str
        preset = self.preset

        states = self.states.to_dict()

        drift = self.drift.to_dict()

        variance = self.variance.to_dict()

        centre: float | None
        centre = self.centre


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "equation": equation,
            "preset": preset,
            "states": states,
            "drift": drift,
            "variance": variance,
            "centre": centre,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.fitted_model_drift import FittedModelDrift # noqa: PLC0415
        from ..models.fitted_model_states import FittedModelStates # noqa: PLC0415
        from ..models.fitted_model_variance import FittedModelVariance # noqa: PLC0415
        d = dict(src_dict)
        equation = d.pop("equation")

        def _parse_preset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        preset = _parse_preset(d.pop("preset"))


        states = FittedModelStates.from_dict(d.pop("states"))




        drift = FittedModelDrift.from_dict(d.pop("drift"))




        variance = FittedModelVariance.from_dict(d.pop("variance"))




        def _parse_centre(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        centre = _parse_centre(d.pop("centre"))


        fitted_model = cls(
            equation=equation,
            preset=preset,
            states=states,
            drift=drift,
            variance=variance,
            centre=centre,
        )

        return fitted_model

