#!/usr/bin/python3
"""Synthesises Tank Frenzy's sounds into assets/sounds. It needs NumPy, and oggenc from vorbis-tools."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True

import effects  # noqa: E402
import music  # noqa: E402
from synth import RATE, Signal, peaking  # noqa: E402

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sounds"

# Each with its peak. They are balanced here, so that the game can play them all at a volume of 1.
SOUNDS: dict[str, tuple[Callable[[], Signal], float]] = {
    "shot": (effects.shot, 0.75),
    "impact": (effects.impact, 0.55),
    "hit": (effects.hit, 0.65),
    "explosion": (effects.explosion, 0.85),
    "engine": (effects.engine, 0.35),
    "pickup": (effects.pickup, 0.5),
    "gate": (effects.gate, 0.6),
    "click": (effects.click, 0.3),
    "select": (effects.select, 0.35),
    "wave": (effects.wave, 0.65),
    "victory": (effects.victory, 0.75),
    "defeat": (effects.defeat, 0.7),
    "music": (music.march, 0.7),
}


def write_ogg(file: Path, signal: Signal) -> None:
    channels = np.atleast_2d(signal)
    raw = ["--raw", "--raw-bits=16", f"--raw-chan={len(channels)}", f"--raw-rate={RATE}"]
    # With a fixed serial number, the same samples give the same bytes.
    command = ["oggenc", "--quiet", "--quality=3", "--serial=1", *raw, f"--output={file}", "-"]
    subprocess.run(command, input=np.round(channels.T * 32767).astype("<i2").tobytes(), check=True)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, (make, peak) in SOUNDS.items():
        write_ogg(FOLDER / f"{name}.ogg", peaking(make(), peak))


if __name__ == "__main__":
    main()
