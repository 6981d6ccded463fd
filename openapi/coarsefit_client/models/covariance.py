from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Covariance")



@_attrs_define
class Covariance:
    """ Of the parameters.

        Attributes:
            names (list[str]): The order of the rows and columns.
            matrix (list[list[float]]): The covariances.
     """

    names: list[str]
    matrix: list[list[float]]





    def to_dict(self) -> dict[str, Any]:
        names = self.names



        matrix = []
        for matrix_item_data in self.matrix:
            matrix_item = matrix_item_data


            matrix.append(matrix_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "names": names,
            "matrix": matrix,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        names = cast(list[str], d.pop("names"))


        matrix = []
        _matrix = d.pop("matrix")
        for matrix_item_data in (_matrix):
            matrix_item = cast(list[float], matrix_item_data)

            matrix.append(matrix_item)


        covariance = cls(
            names=names,
            matrix=matrix,
        )

        return covariance

