#include "levels/saves/saved_world.h"

#include <algorithm>
#include <cmath>

#include "core/slots.h"

namespace tercet::detail {

void transfer(Archive& archive, SavedChoice& choice) { archive(choice.name, choice.value); }
void transfer(Archive& archive, SavedClass& saved) {
  archive(saved.name);
  archive.list(saved.properties, [&](SavedProperty& property) {
    archive(property.name, property.kind, property.choices);
    archive.require(property.kind != ValueKind::None && property.kind <= ValueKind::Shape &&
                    (property.choices.empty() || property.kind == ValueKind::Int));
  });
}

void transfer(Archive& archive, SavedHolder& holder) { archive(holder.prefab, holder.instances); }
void transfer(Archive& archive, SavedCamera& camera) {
  archive(camera.worldUp, camera.viewport.position, camera.viewport.size, camera.background, camera.target,
          camera.screenEffects);
}

void transfer(Archive& archive, SavedObject& object) {
  archive(object.slot, object.generation, object.parent, object.objectClass, object.exactClass, object.name);
  archive(object.maker, object.partKey, object.partCount, object.namePlace, object.classPlace, object.updatePlace);
  archive(object.awake, object.rotation, object.values, object.moreValues, object.parameters, object.camera,
          object.holder);
}

void transfer(Archive& archive, SavedSurroundings& around) {
  Sky& sky = around.atmosphere.sky;
  Fog& fog = around.atmosphere.fog;
  archive(around.background, around.sun, around.ambient, around.toSun, around.gravity, around.sunShadows,
          around.sunShadowDistance);
  archive(sky.kind, around.skyPicture, sky.rotation, sky.zenith, sky.horizon, sky.ground, sky.intensity, sky.visible,
          sky.lights);
  archive(fog.density, fog.start, fog.height, fog.falloff, fog.color);
  archive(around.atmosphere.exposure, around.atmosphere.toneMapping);
  archive.require(sky.kind <= SkyKind::Picture && around.atmosphere.toneMapping <= ToneMapping::Filmic &&
                  std::isfinite(glm::dot(around.gravity, around.gravity)));
}

namespace {

void transferWorld(Archive& archive, SavedWorld& world) {
  archive(world.tick, world.random, world.assets, world.classes, world.objects, world.freeSlots, world.typeOrder,
          world.moving, world.cameras, world.surroundings, world.functions.setUpCount);
  archive.list(world.functions.live,
               [&](TickFunctions::Mark& mark) { archive(mark.setUpNumber, mark.owner, mark.late); });
  archive(world.timerCount, world.wiring, world.clips, world.contacts, world.physicsLayout, world.physics);
}

bool fitsPicture(const Viewport& viewport) {
  const Vec2 end = viewport.position + viewport.size;
  return viewport.position.x >= 0 && viewport.position.y >= 0 && viewport.size.x > 0 && viewport.size.y > 0 &&
         end.x <= 1 + 1e-5f && end.y <= 1 + 1e-5f;
}

// Every slot is named once, and each parent comes before its children.
bool slotsAgree(const SavedWorld& world) {
  if (world.objects.empty() || world.objects[0].slot != kRootSlot || world.objects[0].maker != kNone ||
      world.slotCount() >= kMaxSlots)
    return false;
  std::vector<bool> seen(world.slotCount());
  const auto isSeen = [&](std::uint32_t slot) { return slot < seen.size() && seen[slot]; };
  const auto see = [&](std::uint32_t slot) { return slot < seen.size() && !seen[slot] && (seen[slot] = true); };
  for (const SavedObject& object : world.objects) {
    if ((object.slot != kRootSlot && !isSeen(object.parent)) || !see(object.slot) ||
        object.objectClass >= world.classes.size() || (object.camera && !fitsPicture(object.camera->viewport)))
      return false;
  }
  const auto hasMaker = [&](const SavedObject& object) { return object.maker == kNone || isSeen(object.maker); };
  return std::ranges::all_of(world.objects, hasMaker) && std::ranges::all_of(world.moving, isSeen) &&
         std::ranges::all_of(world.cameras, isSeen) && std::ranges::all_of(world.freeSlots, see);
}

}  // namespace

std::string SavedWorld::encode() {
  std::string bytes;
  Archive archive = Archive::writingTo(bytes);
  transferWorld(archive, *this);
  return bytes;
}

std::optional<SavedWorld> SavedWorld::decode(std::string_view bytes) {
  SavedWorld world;
  Archive archive = Archive::readingFrom(bytes);
  transferWorld(archive, world);
  if (!archive.finished() || !slotsAgree(world)) return std::nullopt;
  return world;
}

}  // namespace tercet::detail
