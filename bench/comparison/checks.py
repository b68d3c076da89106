"""Refuses a time if the program did not do the work. Each check raises BenchError."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .running import BenchError, Program, Result

WIDTH, HEIGHT = 1280, 720
PICTURE_OBJECTS, PICTURE_FRAMES = 10_000, 7
VISIBLE_DIFFERENCE = 8  # in one channel, of 255
MOST_DIFFERENT = 0.02  # of the foreground


def check_drawn(workload: str, program: Program, result: Result) -> None:
    """A peer's batched variants may submit any number more than are in view. Tercet must cull each object."""
    too_many = program.engine == "Tercet" and result.visible > 1.25 * result.check
    if too_many or result.visible < 0.95 * result.check:
        raise BenchError(f"{workload}: {program} drew {result.visible} objects, but {result.check} are in view")


def check_counts(workload: str, results: dict[Program, Result]) -> None:
    if len({result.check for result in results.values()}) != 1:
        counts = ", ".join(f"{program} {result.check}" for program, result in results.items())
        raise BenchError(f"{workload}: the programs have different scenes, with these numbers in view: {counts}")
    for program, result in results.items():
        check_drawn(workload, program, result)


def check_answers(workload: str, ours: Result, theirs: Result) -> None:
    for our, their in ((ours.visible, theirs.visible), (ours.check, theirs.check)):
        if abs(our - their) > 1e-4 * their:
            raise BenchError(f"{workload}: Tercet's answer is {our}, but the library's is {their}")
    if workload == "rays" and ours.cpu_ms_per_frame > 1.2 * ours.p99_ms:
        raise BenchError("rays: Tercet used more than one thread")


@cache
def picture(program: Program, workload: str) -> NDArray[np.int16]:
    """One row for each pixel."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "picture.ppm"
        program.run(workload, PICTURE_OBJECTS, PICTURE_FRAMES, path)
        return np.frombuffer(path.read_bytes()[-WIDTH * HEIGHT * 3:], np.uint8).reshape(-1, 3).astype(np.int16)


def check_picture(workload: str, program: Program, reference: Program) -> None:
    actual, expected = picture(program, workload), picture(reference, workload)
    foreground = np.count_nonzero((expected != expected[0]).any(axis=1))
    if foreground == 0:
        raise BenchError(f"{workload}: {reference} drew a blank picture")
    share = np.count_nonzero(np.abs(actual - expected).max(axis=1) > VISIBLE_DIFFERENCE) / foreground
    if share > MOST_DIFFERENT:
        raise BenchError(f"{workload}: {share:.1%} of the picture of {program} differs from that of {reference}")
