"""Writes every Tank Frenzy model to ../assets/.

    blender --background --factory-startup --python games/tank_frenzy/art/make_models.py

Models are built in Blender's axes, in metres: +X right, +Y forward, +Z up.
The export turns those into glTF's +X right, -Z forward, +Y up.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import bpy

ART_DIR = Path(__file__).resolve().parent
ASSETS_DIR = ART_DIR.parent / "assets"

# Blender does not put a script's folder on the import path.
sys.path.insert(0, str(ART_DIR))

import plants
import props
import tank

MODELS: dict[str, Callable[[], None]] = {
    "tank": tank.build,
    "shell": props.shell,
    "pine": plants.pine,
    "oak": plants.oak,
    "birch": plants.birch,
    "bush": plants.bush,
    "rock": props.rock,
    "crate": props.crate,
    "barrel": props.barrel,
    "hedgehog": props.hedgehog,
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
            export_animations=False,
        )


if __name__ == "__main__":
    main()
