from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..types import UNSET, Unset
from typing import cast
from typing import Literal, cast

if TYPE_CHECKING:
  from ..models.permeability_request_medium_type_4 import PermeabilityRequestMediumType4
  from ..models.permeability_request_parameters import PermeabilityRequestParameters
  from ..models.permeability_request_tensor_type_4 import PermeabilityRequestTensorType4
  from ..models.pressure_reading import PressureReading
  from ..models.pressure_readings import PressureReadings
  from ..models.profile_prior import ProfilePrior
  from ..models.small_scales import SmallScales
  from ..models.tracer import Tracer





T = TypeVar("T", bound="PermeabilityRequest")



@_attrs_define
class PermeabilityRequest:
    """ The flow -div(exp(u) A grad p) = f, with readings of p. With `medium`, readings are made instead of fitted.

        Attributes:
            domain (list[float] | list[list[float]] | Unset): An interval [from, to], or a rectangle [[from, to], [from,
                to]].
            source (float | str | Unset): f, a formula of x and y. Default: '1'.
            tensor (float | list[float | str] | list[list[float | str]] | PermeabilityRequestTensorType4 | str | Unset): A,
                which is known: a positive number or formula, or a symmetric matrix of them. Default: '1'.
            boundary (float | str | Unset): The pressure on the boundary, a formula of x and y. Default: '0'.
            readings (list[PressureReading] | None | PressureReadings | Unset): An object of columns, or a list of objects.
            noise (float | list[float] | Literal['auto'] | Unset): The readings' standard deviation, for all or for each.
                `auto` estimates it, and in the forward mode adds none. Default: 'auto'.
            epsilon (float | None | Unset): The period of the medium's small scales, or 0 if it has none. Gradients are
                checked against it, and intervals
                allow for the bias of that order. Left out, they allow for at least a hundredth of the domain.
            parameters (PermeabilityRequestParameters | Unset): Values of the other names in the formulas.
            level (float | Unset): The level of intervals and bands. Default: 0.95.
            prior (None | ProfilePrior | Unset): In one dimension: fit a smooth u(x) under this prior. `{}` takes the
                defaults.
            small_scales (None | SmallScales | Unset): In one dimension: treat the small scales as a correlated error. `{}`
                estimates their size, as is done
                under a `prior` unless `epsilon` is 0.
            tracer (None | Tracer | Unset): In one dimension: the tracer whose travel time is predicted. With `prior` there
                is one by default.
            medium (float | list[float | str] | list[list[float | str]] | None | PermeabilityRequestMediumType4 | str |
                Unset): Forward mode: the permeability K of the unit cell. The medium is exp(u(x)) K(x/epsilon).
            log_permeability (float | None | str | Unset): Forward mode: the large-scale u(x), by default 0.
            count (int | None | Unset): Forward mode: how many readings to take at random places, where `readings` gives
                none. By default 100.
            seed (int | Unset): Forward mode: the seed of the places and the noise. Default: 0.
     """

    domain: list[float] | list[list[float]] | Unset = UNSET
    source: float | str | Unset = '1'
    tensor: float | list[float | str] | list[list[float | str]] | PermeabilityRequestTensorType4 | str | Unset = '1'
    boundary: float | str | Unset = '0'
    readings: list[PressureReading] | None | PressureReadings | Unset = UNSET
    noise: float | list[float] | Literal['auto'] | Unset = 'auto'
    epsilon: float | None | Unset = UNSET
    parameters: PermeabilityRequestParameters | Unset = UNSET
    level: float | Unset = 0.95
    prior: None | ProfilePrior | Unset = UNSET
    small_scales: None | SmallScales | Unset = UNSET
    tracer: None | Tracer | Unset = UNSET
    medium: float | list[float | str] | list[list[float | str]] | None | PermeabilityRequestMediumType4 | str | Unset = UNSET
    log_permeability: float | None | str | Unset = UNSET
    count: int | None | Unset = UNSET
    seed: int | Unset = 0





    def to_dict(self) -> dict[str, Any]:
        from ..models.permeability_request_medium_type_4 import PermeabilityRequestMediumType4 # noqa: PLC0415
        from ..models.permeability_request_parameters import PermeabilityRequestParameters # noqa: PLC0415
        from ..models.permeability_request_tensor_type_4 import PermeabilityRequestTensorType4 # noqa: PLC0415
        from ..models.pressure_reading import PressureReading # noqa: PLC0415
        from ..models.pressure_readings import PressureReadings # noqa: PLC0415
        from ..models.profile_prior import ProfilePrior # noqa: PLC0415
        from ..models.small_scales import SmallScales # noqa: PLC0415
        from ..models.tracer import Tracer # noqa: PLC0415
        domain: list[float] | list[list[float]] | Unset
        if isinstance(self.domain, Unset):
            domain = UNSET
        elif isinstance(self.domain, list):
            domain = self.domain


        else:
            domain = []
            for domain_type_1_item_data in self.domain:
                domain_type_1_item = domain_type_1_item_data


                domain.append(domain_type_1_item)




        source: float | str | Unset
        if isinstance(self.source, Unset):
            source = UNSET
        else:
            source = self.source

        tensor: dict[str, Any] | float | list[float | str] | list[list[float | str]] | str | Unset
        if isinstance(self.tensor, Unset):
            tensor = UNSET
        elif isinstance(self.tensor, list):
            tensor = []
            for tensor_type_2_item_data in self.tensor:
                tensor_type_2_item: float | str
                tensor_type_2_item = tensor_type_2_item_data
                tensor.append(tensor_type_2_item)


        elif isinstance(self.tensor, list):
            tensor = []
            for tensor_type_3_item_data in self.tensor:
                tensor_type_3_item = []
                for tensor_type_3_item_item_data in tensor_type_3_item_data:
                    tensor_type_3_item_item: float | str
                    tensor_type_3_item_item = tensor_type_3_item_item_data
                    tensor_type_3_item.append(tensor_type_3_item_item)


                tensor.append(tensor_type_3_item)


        elif isinstance(self.tensor, PermeabilityRequestTensorType4):
            tensor = self.tensor.to_dict()
        else:
            tensor = self.tensor

        boundary: float | str | Unset
        if isinstance(self.boundary, Unset):
            boundary = UNSET
        else:
            boundary = self.boundary

        readings: dict[str, Any] | list[dict[str, Any]] | None | Unset
        if isinstance(self.readings, Unset):
            readings = UNSET
        elif isinstance(self.readings, PressureReadings):
            readings = self.readings.to_dict()
        elif isinstance(self.readings, list):
            readings = []
            for readings_type_1_item_data in self.readings:
                readings_type_1_item = readings_type_1_item_data.to_dict()
                readings.append(readings_type_1_item)


        else:
            readings = self.readings

        noise: float | list[float] | Literal['auto'] | Unset
        if isinstance(self.noise, Unset):
            noise = UNSET
        elif isinstance(self.noise, list):
            noise = self.noise


        else:
            noise = self.noise

        epsilon: float | None | Unset
        if isinstance(self.epsilon, Unset):
            epsilon = UNSET
        else:
            epsilon = self.epsilon

        parameters: dict[str, Any] | Unset = UNSET
        if not isinstance(self.parameters, Unset):
            parameters = self.parameters.to_dict()

        level = self.level

        prior: dict[str, Any] | None | Unset
        if isinstance(self.prior, Unset):
            prior = UNSET
        elif isinstance(self.prior, ProfilePrior):
            prior = self.prior.to_dict()
        else:
            prior = self.prior

        small_scales: dict[str, Any] | None | Unset
        if isinstance(self.small_scales, Unset):
            small_scales = UNSET
        elif isinstance(self.small_scales, SmallScales):
            small_scales = self.small_scales.to_dict()
        else:
            small_scales = self.small_scales

        tracer: dict[str, Any] | None | Unset
        if isinstance(self.tracer, Unset):
            tracer = UNSET
        elif isinstance(self.tracer, Tracer):
            tracer = self.tracer.to_dict()
        else:
            tracer = self.tracer

        medium: dict[str, Any] | float | list[float | str] | list[list[float | str]] | None | str | Unset
        if isinstance(self.medium, Unset):
            medium = UNSET
        elif isinstance(self.medium, list):
            medium = []
            for medium_type_2_item_data in self.medium:
                medium_type_2_item: float | str
                medium_type_2_item = medium_type_2_item_data
                medium.append(medium_type_2_item)


        elif isinstance(self.medium, list):
            medium = []
            for medium_type_3_item_data in self.medium:
                medium_type_3_item = []
                for medium_type_3_item_item_data in medium_type_3_item_data:
                    medium_type_3_item_item: float | str
                    medium_type_3_item_item = medium_type_3_item_item_data
                    medium_type_3_item.append(medium_type_3_item_item)


                medium.append(medium_type_3_item)


        elif isinstance(self.medium, PermeabilityRequestMediumType4):
            medium = self.medium.to_dict()
        else:
            medium = self.medium

        log_permeability: float | None | str | Unset
        if isinstance(self.log_permeability, Unset):
            log_permeability = UNSET
        else:
            log_permeability = self.log_permeability

        count: int | None | Unset
        if isinstance(self.count, Unset):
            count = UNSET
        else:
            count = self.count

        seed = self.seed


        field_dict: dict[str, Any] = {}

        field_dict.update({
        })
        if domain is not UNSET:
            field_dict["domain"] = domain
        if source is not UNSET:
            field_dict["source"] = source
        if tensor is not UNSET:
            field_dict["tensor"] = tensor
        if boundary is not UNSET:
            field_dict["boundary"] = boundary
        if readings is not UNSET:
            field_dict["readings"] = readings
        if noise is not UNSET:
            field_dict["noise"] = noise
        if epsilon is not UNSET:
            field_dict["epsilon"] = epsilon
        if parameters is not UNSET:
            field_dict["parameters"] = parameters
        if level is not UNSET:
            field_dict["level"] = level
        if prior is not UNSET:
            field_dict["prior"] = prior
        if small_scales is not UNSET:
            field_dict["small_scales"] = small_scales
        if tracer is not UNSET:
            field_dict["tracer"] = tracer
        if medium is not UNSET:
            field_dict["medium"] = medium
        if log_permeability is not UNSET:
            field_dict["log_permeability"] = log_permeability
        if count is not UNSET:
            field_dict["count"] = count
        if seed is not UNSET:
            field_dict["seed"] = seed

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.permeability_request_medium_type_4 import PermeabilityRequestMediumType4 # noqa: PLC0415
        from ..models.permeability_request_parameters import PermeabilityRequestParameters # noqa: PLC0415
        from ..models.permeability_request_tensor_type_4 import PermeabilityRequestTensorType4 # noqa: PLC0415
        from ..models.pressure_reading import PressureReading # noqa: PLC0415
        from ..models.pressure_readings import PressureReadings # noqa: PLC0415
        from ..models.profile_prior import ProfilePrior # noqa: PLC0415
        from ..models.small_scales import SmallScales # noqa: PLC0415
        from ..models.tracer import Tracer # noqa: PLC0415
        d = dict(src_dict)
        def _parse_domain(data: object) -> list[float] | list[list[float]] | Unset:
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                domain_type_0 = cast(list[float], data)

                return domain_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            if not isinstance(data, list):
                raise TypeError()
            domain_type_1 = []
            _domain_type_1 = data
            for domain_type_1_item_data in (_domain_type_1):
                domain_type_1_item = cast(list[float], domain_type_1_item_data)

                domain_type_1.append(domain_type_1_item)

            return domain_type_1

        domain = _parse_domain(d.pop("domain", UNSET))


        def _parse_source(data: object) -> float | str | Unset:
            if isinstance(data, Unset):
                return data
            return cast(float | str | Unset, data)

        source = _parse_source(d.pop("source", UNSET))


        def _parse_tensor(data: object) -> float | list[float | str] | list[list[float | str]] | PermeabilityRequestTensorType4 | str | Unset:
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                tensor_type_2 = []
                _tensor_type_2 = data
                for tensor_type_2_item_data in (_tensor_type_2):
                    def _parse_tensor_type_2_item(data: object) -> float | str:
                        return cast(float | str, data)

                    tensor_type_2_item = _parse_tensor_type_2_item(tensor_type_2_item_data)

                    tensor_type_2.append(tensor_type_2_item)

                return tensor_type_2
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, list):
                    raise TypeError()
                tensor_type_3 = []
                _tensor_type_3 = data
                for tensor_type_3_item_data in (_tensor_type_3):
                    tensor_type_3_item = []
                    _tensor_type_3_item = tensor_type_3_item_data
                    for tensor_type_3_item_item_data in (_tensor_type_3_item):
                        def _parse_tensor_type_3_item_item(data: object) -> float | str:
                            return cast(float | str, data)

                        tensor_type_3_item_item = _parse_tensor_type_3_item_item(tensor_type_3_item_item_data)

                        tensor_type_3_item.append(tensor_type_3_item_item)

                    tensor_type_3.append(tensor_type_3_item)

                return tensor_type_3
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                tensor_type_4 = PermeabilityRequestTensorType4.from_dict(data)



                return tensor_type_4
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(float | list[float | str] | list[list[float | str]] | PermeabilityRequestTensorType4 | str | Unset, data)

        tensor = _parse_tensor(d.pop("tensor", UNSET))


        def _parse_boundary(data: object) -> float | str | Unset:
            if isinstance(data, Unset):
                return data
            return cast(float | str | Unset, data)

        boundary = _parse_boundary(d.pop("boundary", UNSET))


        def _parse_readings(data: object) -> list[PressureReading] | None | PressureReadings | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                readings_type_0 = PressureReadings.from_dict(data)



                return readings_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, list):
                    raise TypeError()
                readings_type_1 = []
                _readings_type_1 = data
                for readings_type_1_item_data in (_readings_type_1):
                    readings_type_1_item = PressureReading.from_dict(readings_type_1_item_data)



                    readings_type_1.append(readings_type_1_item)

                return readings_type_1
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[PressureReading] | None | PressureReadings | Unset, data)

        readings = _parse_readings(d.pop("readings", UNSET))


        def _parse_noise(data: object) -> float | list[float] | Literal['auto'] | Unset:
            if isinstance(data, Unset):
                return data
            noise_type_0 = cast(Literal['auto'] , data)
            if noise_type_0 != 'auto':
                raise ValueError(f"noise_type_0 must match const 'auto', got '{noise_type_0}'")
            return noise_type_0
            try:
                if not isinstance(data, list):
                    raise TypeError()
                noise_type_2 = cast(list[float], data)

                return noise_type_2
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(float | list[float] | Literal['auto'] | Unset, data)

        noise = _parse_noise(d.pop("noise", UNSET))


        def _parse_epsilon(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        epsilon = _parse_epsilon(d.pop("epsilon", UNSET))


        _parameters = d.pop("parameters", UNSET)
        parameters: PermeabilityRequestParameters | Unset
        if isinstance(_parameters,  Unset):
            parameters = UNSET
        else:
            parameters = PermeabilityRequestParameters.from_dict(_parameters)




        level = d.pop("level", UNSET)

        def _parse_prior(data: object) -> None | ProfilePrior | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                prior_type_0 = ProfilePrior.from_dict(data)



                return prior_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | ProfilePrior | Unset, data)

        prior = _parse_prior(d.pop("prior", UNSET))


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


        def _parse_tracer(data: object) -> None | Tracer | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                tracer_type_0 = Tracer.from_dict(data)



                return tracer_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Tracer | Unset, data)

        tracer = _parse_tracer(d.pop("tracer", UNSET))


        def _parse_medium(data: object) -> float | list[float | str] | list[list[float | str]] | None | PermeabilityRequestMediumType4 | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                medium_type_2 = []
                _medium_type_2 = data
                for medium_type_2_item_data in (_medium_type_2):
                    def _parse_medium_type_2_item(data: object) -> float | str:
                        return cast(float | str, data)

                    medium_type_2_item = _parse_medium_type_2_item(medium_type_2_item_data)

                    medium_type_2.append(medium_type_2_item)

                return medium_type_2
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, list):
                    raise TypeError()
                medium_type_3 = []
                _medium_type_3 = data
                for medium_type_3_item_data in (_medium_type_3):
                    medium_type_3_item = []
                    _medium_type_3_item = medium_type_3_item_data
                    for medium_type_3_item_item_data in (_medium_type_3_item):
                        def _parse_medium_type_3_item_item(data: object) -> float | str:
                            return cast(float | str, data)

                        medium_type_3_item_item = _parse_medium_type_3_item_item(medium_type_3_item_item_data)

                        medium_type_3_item.append(medium_type_3_item_item)

                    medium_type_3.append(medium_type_3_item)

                return medium_type_3
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                medium_type_4 = PermeabilityRequestMediumType4.from_dict(data)



                return medium_type_4
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(float | list[float | str] | list[list[float | str]] | None | PermeabilityRequestMediumType4 | str | Unset, data)

        medium = _parse_medium(d.pop("medium", UNSET))


        def _parse_log_permeability(data: object) -> float | None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | str | Unset, data)

        log_permeability = _parse_log_permeability(d.pop("log_permeability", UNSET))


        def _parse_count(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        count = _parse_count(d.pop("count", UNSET))


        seed = d.pop("seed", UNSET)

        permeability_request = cls(
            domain=domain,
            source=source,
            tensor=tensor,
            boundary=boundary,
            readings=readings,
            noise=noise,
            epsilon=epsilon,
            parameters=parameters,
            level=level,
            prior=prior,
            small_scales=small_scales,
            tracer=tracer,
            medium=medium,
            log_permeability=log_permeability,
            count=count,
            seed=seed,
        )

        return permeability_request

