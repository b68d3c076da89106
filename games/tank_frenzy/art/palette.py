"""Every material in the game. Colours are sRGB, as 0xRRGGBB."""

from collections.abc import Callable
from dataclasses import dataclass

import textures


@dataclass(frozen=True)
class Paint:
    name: str
    colour: int = 0xFFFFFF
    emissive: bool = False
    texture: Callable[[], textures.Pixels] | None = None


TAN = Paint("tan", 0xD9B26F)
DARK_TAN = Paint("dark_tan", 0xA9814A)
TRACK = Paint("track", 0x3A3633)
STEEL = Paint("steel", 0x62656A)
CANVAS = Paint("canvas", 0x6D7444)
CREAM = Paint("cream", 0xF6EEDA)
RED = Paint("red", 0xC4432E)
RUST = Paint("rust", 0x8A5236)
LAMP = Paint("lamp", 0xFFEDB0, emissive=True)

SHELL_TIP = Paint("shell_tip", 0xFFE9A0, emissive=True)
TRACER = Paint("tracer", 0xFF8A24, emissive=True)

BARK = Paint("bark", 0x74502F)
BIRCH_BARK = Paint("birch_bark", 0xEAE3D2)
DARK_NEEDLES = Paint("dark_needles", 0x2C6140)
NEEDLES = Paint("needles", 0x3D7A48)
DARK_LEAVES = Paint("dark_leaves", 0x4A8032)
LEAVES = Paint("leaves", 0x6B9E3A)
GOLD_LEAVES = Paint("gold_leaves", 0xEBB335)
ORANGE_LEAVES = Paint("orange_leaves", 0xDD8229)
STONE = Paint("stone", 0x9D988E)
DARK_STONE = Paint("dark_stone", 0x807B74)

SANDSTONE = Paint("sandstone", 0xD3BC95)
DARK_SANDSTONE = Paint("dark_sandstone", 0xA8906E)
PAVING = Paint("paving", 0xBDB09A)
DARK_PAVING = Paint("dark_paving", 0xA39683)
ROOF_TILES = Paint("roof_tiles", 0xB24F38)
IRON = Paint("iron", 0x40444C)
SOOT = Paint("soot", 0x1E1B1A)
YELLOW = Paint("yellow", 0xF2BE2C)
MOUNTAIN = Paint("mountain", 0x66738C)
SNOW = Paint("snow", 0xF4F1F0)
GREEN_GLOW = Paint("green_glow", 0x3FD060, emissive=True)
ORANGE_GLOW = Paint("orange_glow", 0xF09A20, emissive=True)
BLUE_GLOW = Paint("blue_glow", 0x38A8F0, emissive=True)

# What each army paints in place of TAN, DARK_TAN and RED.
Livery = dict[Paint, Paint]


def _livery(name: str, light: int, dark: int, badge: int) -> Livery:
    return {
        TAN: Paint(name, light),
        DARK_TAN: Paint(f"dark_{name}", dark),
        RED: Paint(f"{name}_badge", badge),
    }


LIVERIES: dict[str, Livery] = {
    "sand": {},
    "blue": _livery("blue", 0x5B92D6, 0x3B659F, 0xF2BE2C),
    "red": _livery("red", 0xCC4A3A, 0x8F2F28, 0x2A2626),
    "black": _livery("black", 0x4A4D56, 0x303239, 0xD8402E),
}

MASONRY = Paint("masonry", texture=textures.masonry)
PLANKS = Paint("planks", texture=textures.planks)
GRASS = Paint("grass", texture=textures.grass)
