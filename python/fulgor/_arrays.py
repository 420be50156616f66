"""Arrays that a scene takes in place of files. They get their shapes here, and the solvers check their values."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from fulgor import _core
from fulgor._errors import InputError

DLPACK_CPU = 1

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Integers = NDArray[np.int64]
Columns = Mapping[str, ArrayLike]


def on_host(values: Any) -> NDArray[Any]:
    """An array of any library. One that is on a GPU is copied."""
    if hasattr(values, "detach") and hasattr(values, "cpu"):  # PyTorch's DLPack cannot copy before version 2.9.
        values = values.detach().cpu()
    if hasattr(values, "__dlpack_device__") and values.__dlpack_device__()[0] != DLPACK_CPU:
        return np.from_dlpack(values, device="cpu")
    return np.asarray(values)


def shaped(name: str, values: ArrayLike, shape: tuple[int | None, ...], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """A contiguous array of that shape, in which None is any length. One number or one row stands for all."""
    wanted = str(tuple("nmk"[axis] if length is None else length for axis, length in enumerate(shape))).replace("'", "")
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked values. Fill them in, or leave them out.")
    try:
        array = on_host(values)
    except ValueError as error:
        raise InputError(f"{name} has rows of several lengths. Give an array of the shape {wanted}.") from error
    is_whole = np.issubdtype(dtype, np.integer)
    if array.size and array.dtype.kind not in ("iu" if is_whole else "iuf"):
        raise InputError(f"{name} is an array of {array.dtype}. Give {'integers' if is_whole else 'real numbers'}.")
    given = array.shape
    if array.shape == (0,) and shape[0] in (0, None):
        array = array.reshape([length or 0 for length in shape])
    elif array.ndim == len(shape) - 1 and None not in shape[1:] and given == shape[1:]:
        array = np.broadcast_to(array, (1 if shape[0] is None else shape[0], *given))
    if array.ndim != len(shape) or any(want not in (has, None) for has, want in zip(array.shape, shape, strict=True)):
        raise InputError(f"{name} has the shape {given}. Give {wanted}.")
    converted = np.ascontiguousarray(array, dtype)
    if is_whole and (wrapped := converted != array).any():
        raise InputError(f"{name} has {array[wrapped][0]}, which is out of range. Count from 0.")
    return converted


def numbers(name: str, values: ArrayLike, count: int) -> list[float]:
    """Just that many, for which one does not stand."""
    if np.shape(values) == ():
        raise InputError(f"{name} is {values!r}. Give {count} numbers.")
    return list(shaped(name, values, (count,)))


def whole(name: str, number: Any) -> int:
    """A count may be written 1e9."""
    if not (isinstance(number, Real) and 0 <= float(number) < 2**63 and float(number).is_integer()):
        raise InputError(f"{name} is {number!r}. Give a whole number, 0 or more.")
    return int(float(number))


def side_by_side(dtype: DTypeLike = np.float64, /, **parts: tuple[ArrayLike, int]) -> NDArray[Any]:
    """A row for each item, from named parts and their widths. The part with the most rows says how many there are."""
    shapes = {name: (None,) if width == 1 else (None, width) for name, (_, width) in parts.items()}
    arrays = {name: shaped(name, values, shapes[name]) for name, (values, _) in parts.items()}
    count = next((len(array) for array in arrays.values() if len(array) != 1), 1)
    filled = [shaped(name, a[0] if len(a) == 1 else a, (count, *a.shape[1:])) for name, a in arrays.items()]
    return np.column_stack(filled).astype(dtype)


def named_columns(columns: Mapping[str, ArrayLike | None] | None, length: int) -> dict[str, Floats]:
    return {name: shaped(name, values, (length,)) for name, values in (columns or {}).items() if values is not None}


class Arrays(ABC):
    """They are read at each run, so changes in place count."""

    __slots__ = ()

    @abstractmethod
    def _bulk(self) -> _core.Bulk | dict[str, Any]: ...


@dataclass(slots=True, eq=False)
class Mesh(Arrays):
    """Triangles, as the `file` of the shape "mesh". Seen from outside, their corners run counterclockwise.

    vertices: (n, 3), in the scene's units.
    triangles: (m, 3): rows of `vertices`, counted from 0.
    normals: (n, 3), for `smooth`.
    """

    vertices: ArrayLike
    triangles: ArrayLike
    normals: ArrayLike | None = None

    def _bulk(self) -> _core.Bulk:
        vertices = shaped("vertices", self.vertices, (None, 3))
        normals = np.empty((0, 3)) if self.normals is None else shaped("normals", self.normals, (len(vertices), 3))
        return _core.mesh(vertices, shaped("triangles", self.triangles, (None, 3), np.uint32), normals)
