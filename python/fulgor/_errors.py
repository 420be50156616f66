"""Exceptions and warnings."""

from typing import Any


class InputError(ValueError):
    """Bad input, or a place that cannot be written. The message has the place, the value and the cure.

    place, problem, cure: Its parts. The first and the last may be empty.
    """

    __module__ = "fulgor"

    def __init__(self, message: str, place: str = "", problem: str = "", cure: str = "") -> None:
        super().__init__(message)
        self.place = place
        self.problem = problem or message
        self.cure = cure


class DeviceError(RuntimeError):
    """The device cannot be used, has failed, or is out of memory."""

    __module__ = "fulgor"


class SceneWarning(UserWarning):
    """Something that was accepted but may surprise."""

    __module__ = "fulgor"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a job. `result` covers the work that it had finished."""

    __module__ = "fulgor"

    def __init__(self, result: Any = None) -> None:
        super().__init__()
        self.result = result
