"""A world's poses, handed to other libraries by DLPack."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fulgor import _core
from fulgor._arrays import DLPACK_CPU


class DeviceArray(Protocol):
    """Memory on the world's device, for the `from_dlpack` of PyTorch, CuPy, JAX or NumPy."""

    def __dlpack__(self, *arguments: Any, **keywords: Any) -> Any: ...
    def __dlpack_device__(self) -> tuple[int, int]: ...


class SharedPoses:
    """The world's own memory, unless the reader asks for a copy, or for the host's memory."""

    def __init__(self, world: "_core.World", shared: DeviceArray) -> None:
        self._world = world
        self._shared = shared

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._shared.__dlpack_device__()

    def __dlpack__(self, *, copy: bool | None = None, dl_device: tuple[int, int] | None = None, **others: Any) -> Any:
        is_moved = dl_device is not None and tuple(dl_device) != self.__dlpack_device__()
        if is_moved and (copy is False or dl_device != (DLPACK_CPU, 0)):
            raise BufferError(f"The poses are on DLPack device {self.__dlpack_device__()}, and not on {dl_device}.")
        array = self._world.copy_of(self._shared, is_moved) if copy or is_moved else self._shared
        return array.__dlpack__(**others)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(np.from_dlpack(self, device="cpu", copy=copy), dtype)
