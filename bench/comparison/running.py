"""Runs the benchmark programs and reads their results."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

ROUNDS = 3
FRAMES = 30
LONGEST_RUN = 600  # seconds


class BenchError(Exception):
    """No figure can be given, or none that should be believed."""


@dataclass(frozen=True)
class Result:
    """bench/peers/WORKLOADS.md defines the fields."""

    median_ms: float
    p99_ms: float
    cpu_ms_per_frame: float
    visible: int
    check: int
    build_ms: float
    first_frame_ms: float
    peak_rss_mb: float


@dataclass(frozen=True)
class Program:
    engine: str
    path: Path
    variant: str = "default"
    environment: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.engine if self.variant == "default" else f"{self.engine} `{self.variant}`"

    def run(self, workload: str, objects: int, frames: int = FRAMES, screenshot: Path | None = None) -> Result:
        """Draws are discarded unless there is a screenshot to take."""
        # `timeout` also forks afresh. A direct child would report this script's peak memory if that were the higher.
        command = ["timeout", "--foreground", str(LONGEST_RUN), str(self.path)]
        command += ["--variant", self.variant, "--workload", workload]
        command += ["--objects", str(objects), "--frames", str(frames)]
        if screenshot:
            command += ["--screenshot", str(screenshot)]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TERCET_BENCH_")}
        environment |= dict(self.environment, GALLIUM_NOOP="0" if screenshot else "1")
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise BenchError(f"{' '.join(command)} ended with status {done.returncode}: {done.stderr.strip()}")
        printed = json.loads(done.stdout.splitlines()[-1])
        return Result(**{field.name: printed[field.name] for field in fields(Result)})


@dataclass(frozen=True)
class Setup:
    """Where the programs are, and how large the scenes."""

    tercet_path: Path
    peers_folder: Path
    objects: int

    @property
    def many_objects(self) -> int:
        return 10 * self.objects

    def has(self, peer: str) -> bool:
        return self.peer_path(peer).exists()

    def peer_path(self, peer: str) -> Path:
        return self.peers_folder / f"bench_{peer}"

    def tercet(self, **environment: str) -> Program:
        return Program("Tercet", self.tercet_path, environment=tuple(environment.items()))


def lowest(results: Sequence[Result]) -> Result:
    return min(results, key=lambda result: result.median_ms)


def take_turns(programs: Sequence[Program], workload: str, objects: int, frames: int = FRAMES,
               rounds: int = ROUNDS) -> list[Result]:
    """Each program's run with the lowest median. They alternate, so that a noisy moment does not fall on one alone."""
    runs = [[program.run(workload, objects, frames) for program in programs] for _ in range(rounds)]
    return [lowest(results) for results in zip(*runs)]
