#include "entities/built_in_classes.h"

#include <tercet/entities/camera_rigs.h>
#include <tercet/entities/character.h>
#include <tercet/entities/doors.h>
#include <tercet/entities/level_changer.h>
#include <tercet/entities/logic.h>
#include <tercet/entities/mover.h>
#include <tercet/entities/player.h>
#include <tercet/entities/prop.h>
#include <tercet/entities/spawner.h>
#include <tercet/entities/switch.h>
#include <tercet/entities/trigger.h>
#include <tercet/entities/volumetric_light.h>
#include <tercet/world/joints.h>
#include <tercet/world/lights.h>

#include "world/engine_classes.h"

namespace tercet::detail {

void addBuiltInClasses() {
  listAsBuiltIn<ShapedEntity, Switch, Trigger, Prop>();
  listAsBuiltIn<MovingPart, BaseDoor, SlidingDoor, SwingingDoor, Mover>();
  listAsBuiltIn<Relay, Counter, Branch, PlayerStart, Player, Spawner, LevelChanger>();
  listAsBuiltIn<Character, Joint, FixedJoint, HingeJoint>();
  listAsBuiltIn<CameraRig, FreeFlyRig, OrbitRig, ThirdPersonRig>();
  listAsBuiltIn<Light, AmbientLight, DirectionalLight, PointLight, SpotLight, VolumetricLight>();
}

}  // namespace tercet::detail
