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

PLANKS = Paint("planks", texture=textures.planks)
GRASS = Paint("grass", texture=textures.grass)
