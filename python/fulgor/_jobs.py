"""Runs a job in a thread of its own, while the caller's shows progress and waits for Ctrl-C.

scripts/generate/results writes what stands between "# results" and "# end", from the declarations in C++.
"""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from numbers import Integral, Real
from types import NoneType
from typing import Any, Literal, Self, TypedDict

from fulgor import _core
from fulgor._errors import InputError, Interrupted, SceneWarning
from fulgor._tables import File

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BEFORE_BAR = 0.5

_OPTION_TYPES: dict[str, tuple[Any, str]] = {
    "device": (str, 'a name such as "cpu", "cuda:1" or "cuda:0,cuda:1"'),
    "threads": (Integral, "a whole number"),
    "slice_ms": (Real | None, "a number"),
    "gpu_share": (Real, "a number"),
    "shard": (tuple, "two whole numbers, such as (0, 3)"),
    "time_limit": (Real | None, "a number of seconds"),
    "checkpoint_seconds": (Real | None, "a number"),
    "progress": ((bool, Callable, NoneType), "True, False or a function"),
}

Progress = bool | Callable[[float], object] | None


class Options(TypedDict, total=False):
    """The keywords that every job takes, which mean what the command's flags do.

    device: "auto", "cpu", "cuda" or "cuda:N". For optics and radiance also "cuda:all", or a list with commas.
    threads: On the CPU. By default one for each core.
    slice_ms: The time after which a launch ends.
    gpu_share: The share of the GPU's time to take.
    shard: (I, N) does part I of N, counted from 0.
    time_limit: Seconds, after which the job ends with what it has.
    checkpoint_seconds: The time between checkpoints of a job that has a folder.
    progress: Whether to show a bar, or a function to call with the share that is done. By default there is a bar in
        a terminal and in a notebook.
    """

    device: str
    threads: int
    slice_ms: float | None
    gpu_share: float
    shard: tuple[int, int]
    time_limit: float | None
    checkpoint_seconds: float | None
    progress: Progress


@dataclass(frozen=True, kw_only=True)
class Seconds:
    # results
    """The times of a job.

    compile: Loading or compiling kernels, and taking memory (s).
    solve: From the first launch until the result is on the host (s).
    total: The whole job, with saving (s).
    draft: In a trace, the part of `solve` that chose a plan (s).
    tables: In a radiance job, making or loading cross-sections and choosing groups, which is not part of `solve` (s).
    """

    compile: float
    solve: float
    total: float
    draft: float
    tables: float
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result:
    # results
    """What the result of any job has. It prints as the command's summary does.

    device: Where it ran.
    device_choice: Why that device was taken.
    digest: A hash of the exact result.
    ending: Why the job ended; only a trace can reach a target error.
    longest_launch_ms: Time of the longest launch; in a simulation, of the worst step (ms).
    seconds: Where the time went.
    warnings: What calls for action.
    notes: What was assumed.
    """

    device: str
    device_choice: str
    digest: str
    ending: Literal["finished", "target-error", "time-limit", "interrupted"]
    longest_launch_ms: float
    seconds: Seconds
    warnings: list[str]
    notes: list[str]
    # end
    _text: str
    _json: str

    @property
    def summary(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return dict(json.loads(self._json))

    def __copy__(self) -> Self:
        return self

    def __repr__(self) -> str:
        return self._text.rstrip()


def warn_of(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        warnings.warn(doubt, SceneWarning, stacklevel=2, skip_file_prefixes=(os.path.dirname(__file__),))


def _check(options: Options) -> None:
    for name, value in options.items():
        if name not in _OPTION_TYPES:
            raise TypeError(f"{name!r} is not an option. Use one of: {', '.join(_OPTION_TYPES)}.")
        kinds, cure = _OPTION_TYPES[name]
        if not isinstance(value, kinds) or (isinstance(value, tuple) and not _is_shard(value)):
            raise TypeError(f"{name} is {value!r}. Give {cure}.")


def _is_shard(numbers: tuple[object, ...]) -> bool:
    return len(numbers) == 2 and all(isinstance(number, Integral) for number in numbers)


def refuse_shard(options: Options) -> None:
    if "shard" in options:
        raise TypeError("shard is an option of a new job only. Remove it.")


def check_folder(folder: File | None) -> None:
    if folder is not None and not os.fspath(folder):
        raise InputError('The folder is "". Name one, or give "." for the working directory.')


def new_job(options: Options) -> _core.Job:
    _check(options)
    return _core.Job(
        options.get("device", "auto"),
        options.get("threads", 0),
        options.get("slice_ms"),
        options.get("gpu_share", 1),
        options.get("shard", (0, 1)),
        options.get("time_limit"),
        options.get("checkpoint_seconds"),
    )


@contextmanager
def _reporter(progress: Progress) -> Iterator[Callable[[float], object]]:
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress is True:
        from tqdm.auto import tqdm

        layout = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
        with tqdm(total=1, bar_format=layout, leave=False, delay=_SECONDS_BEFORE_BAR) as bar:
            yield lambda share: bar.update(share - bar.n)
    else:
        yield progress or (lambda share: None)


def _watch(job: _core.Job, outcome: Future[Any], progress: Progress) -> None:
    with ExitStack() as stack:
        report = None  # A small job never pays for a bar.
        while not wait([outcome], _SECONDS_BETWEEN_LOOKS).done:
            report = report or stack.enter_context(_reporter(progress))
            report(job.share_done)


def run[Outcome: Result](work: Callable[[_core.Job], Outcome | None], options: Options) -> Outcome:
    """`work` gives None if it was stopped with nothing to show."""
    job = new_job(options)
    with ThreadPoolExecutor(1, "fulgor") as pool:
        outcome = None
        try:
            outcome = pool.submit(work, job)
            _watch(job, outcome, options.get("progress"))
        except BaseException as cause:
            job.stop()
            if outcome and isinstance(cause, KeyboardInterrupt):
                raise Interrupted(outcome.result()) from None
            raise
    result = outcome.result()
    if result is None:
        raise TimeoutError("The time limit ended the job before it had an answer. Give a longer one.")
    if callable(progress := options.get("progress")) and result.ending == "finished":
        progress(1.0)
    warn_of(result.warnings)
    return result


def save_with(save: Callable[[File], None] | None, folder: File) -> None:
    if save is None:
        raise InputError("This result came through pickle or from a folder, and has no scene. Give the job a folder.")
    check_folder(folder)
    save(folder)
