"""The tank's node tree. The game finds the nodes by name."""

import tank_hull
import tank_tracks
import tank_turret
from nodes import add_node


def build() -> None:
    hull = add_node("hull", [*tank_hull.parts(), *tank_tracks.parts()])
    turret = add_node("turret", tank_turret.parts(), hull, (0, 0, tank_hull.DECK))
    barrel = add_node("barrel", tank_turret.barrel_parts(), turret, tank_turret.HINGE)
    add_node("muzzle", parent=barrel, location=(0, tank_turret.BARREL_LENGTH, 0))
