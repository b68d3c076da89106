"""Writes every Tank Frenzy model, and the arena's landscape, to ../assets/.

    blender --background --factory-startup --python games/tank_frenzy/art/make_models.py

Models are built in Blender's axes, in metres: +X right, +Y forward, +Z up.
The export turns those into glTF's +X right, -Z forward, +Y up.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bpy

ART_DIR = Path(__file__).resolve().parent
ASSETS_DIR = ART_DIR.parent / "assets"

# Blender does not put a script's folder on the import path.
sys.path.insert(0, str(ART_DIR))

import fort
import landscape
import machines
import pickups
import plants
import props
import tank
import tank_tracks
from palette import LIVERIES

MODELS: dict[str, Callable[[], None]] = {
    **{f"tank_{name}": partial(tank.build, livery) for name, livery in LIVERIES.items()},
    **{f"crowd_{name}": partial(tank.build_plain, LIVERIES[name]) for name in ("blue", "red")},
    "track": tank_tracks.build,
    "pickup_repair": pickups.repair,
    "pickup_rapid": pickups.rapid,
    "pickup_shield": pickups.shield,
    "wall": fort.wall,
    "cover": fort.cover,
    "tower": fort.tower,
    "gatehouse": fort.gatehouse,
    "keep": fort.keep,
    "plaza": fort.plaza,
    "gate": machines.gate,
    "lift": machines.lift,
    "lamp": machines.lamp,
    "grate": machines.grate,
    "spikes": machines.spikes,
    "pylon": machines.pylon,
    "crater": props.crater,
    "mountains": props.mountains,
    "shell": props.shell,
    "pine": plants.pine,
    "oak": plants.oak,
    "birch": plants.birch,
    "bush": plants.bush,
    "rock": props.rock,
    "crate": props.crate,
    "barrel": props.barrel,
    "ground": props.ground,
}


def main() -> None:
    ASSETS_DIR.mkdir(exist_ok=True)
    for name, build in MODELS.items():
        bpy.ops.wm.read_factory_settings(use_empty=True)
        build()
        bpy.ops.export_scene.gltf(
            filepath=str(ASSETS_DIR / f"{name}.glb"),
            export_format="GLB",
            export_yup=True,
        )
    landscape.write(ASSETS_DIR)


if __name__ == "__main__":
    main()
