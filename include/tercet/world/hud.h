#pragma once

#include <tercet/world/hud_elements.h>
#include <tercet/world/hud_menu.h>

namespace tercet {

// Where a new element goes. HudElement explains each of these.
struct HudPlace {
  Anchor anchor = Anchor::Center;
  Vec2 offset{0};
  Vec2 size{0};
  Ref<Node> parent{};    // it is attached to this; an element's box becomes its frame
  Ref<Camera> camera{};  // for a split screen
  Ref<Node> over{};      // in place of a parent: it is attached to this, and drawn where that is seen
  float lift = 0;        // metres above that
  float maxDistance = 0;
  int order = 0;
  std::string_view name{};
};

// Spawns text, images, bars and menus, which are drawn over the picture. See docs/hud.md.
//   auto score = world.hud().text("Score 0", {.anchor = Anchor::TopLeft, .offset = {20, 20}}, {.size = 32});
//   auto health = world.hud().bar(1, {.over = tank, .lift = 3});
class Hud {
 public:
  Hud(const Hud&) = delete;
  Hud& operator=(const Hud&) = delete;

  Ref<HudText> text(std::string_view text, const HudPlace& place = {}, const TextStyle& style = {});
  Ref<HudImage> image(std::string_view file, const HudPlace& place = {}, const ImageStyle& style = {});
  Ref<HudImage> image(ImagePtr image, const HudPlace& place = {}, const ImageStyle& style = {});
  Ref<HudBar> bar(float value, const HudPlace& place = {}, const BarStyle& style = {});
  Ref<HudPanel> panel(const HudPlace& place = {}, const PanelStyle& style = {});
  Ref<HudMenu> menu(const HudPlace& place = {}, const MenuStyle& style = {});

  // A clear panel: a parent by which a whole screen is shown, hidden, faded or destroyed.
  Ref<HudPanel> group(const HudPlace& place = {});

  // Of the screen, in units. The width follows the picture's shape.
  Vec2 size() const;

 private:
  friend class detail::HudSync;
  explicit Hud(World& world) : world_(world) {}

  World& world_;
};

}  // namespace tercet
