#include <tercet/world/hud.h>

#include "world/hud/hud_sync.h"
#include "world/world_state.h"

namespace tercet {
namespace {

template <class Element, class Style>
Ref<Element> spawnOnHud(World& world, const HudPlace& place, const Style& style) {
  if (place.parent && place.over) fail("a HUD element was given both a `parent` and an object to be `over`");
  const Ref<Element> element = world.spawn<Element>(place.name);
  element->setAnchor(place.anchor);
  element->setOffset(place.offset);
  element->setSize(place.size);
  element->setCamera(place.camera);
  element->setLift(place.lift);
  element->setMaxDistance(place.maxDistance);
  element->setOrder(place.order);
  element->setStyle(style);

  // One that was destroyed in this tick takes the element with it.
  const Ref<Node> none;
  element->setInWorld(place.over != none);
  if (const Ref<Node> parent = element->inWorld() ? place.over : place.parent; parent != none) parent->attach(element);
  return element;
}

}  // namespace

Hud& World::hud() { return state_.hud->face; }

Ref<HudText> Hud::text(std::string_view text, const HudPlace& place, const TextStyle& style) {
  const Ref<HudText> element = spawnOnHud<HudText>(world_, place, style);
  element->setText(text);
  return element;
}

Ref<HudImage> Hud::image(std::string_view file, const HudPlace& place, const ImageStyle& style) {
  const Ref<HudImage> element = spawnOnHud<HudImage>(world_, place, style);
  element->setFile(file);
  return element;
}

Ref<HudImage> Hud::image(ImagePtr image, const HudPlace& place, const ImageStyle& style) {
  const Ref<HudImage> element = spawnOnHud<HudImage>(world_, place, style);
  element->setImage(std::move(image));
  return element;
}

Ref<HudBar> Hud::bar(float value, const HudPlace& place, const BarStyle& style) {
  const Ref<HudBar> element = spawnOnHud<HudBar>(world_, place, style);
  element->setValue(value);
  return element;
}

Ref<HudPanel> Hud::panel(const HudPlace& place, const PanelStyle& style) {
  return spawnOnHud<HudPanel>(world_, place, style);
}

Ref<HudMenu> Hud::menu(const HudPlace& place, const MenuStyle& style) {
  return spawnOnHud<HudMenu>(world_, place, style);
}

Ref<HudPanel> Hud::group(const HudPlace& place) { return panel(place, {.color = {0, 0, 0, 0}}); }

Vec2 Hud::size() const {
  return {detail::WorldState::of(world_).hud->toUnits(world_.input().pictureSize()).x, kHudHeight};
}

}  // namespace tercet
