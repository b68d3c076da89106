#pragma once

#include <tercet/world/hud.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>

#include "core/column.h"
#include "core/slab.h"
#include "world/hud/menu_controls.h"

namespace tercet::detail {

struct HudBox;
struct HudFont;
struct HudPlacement;
struct Packet;
struct WorldState;

// Works the menus, and sends the elements that have changed.
class HudSync {
 public:
  explicit HudSync(WorldState& state);

  static HudSync& of(const Spatial& object);

  void beginTick();
  void release(std::span<const std::uint32_t> freed);
  void write(Packet& packet);

  // From their constructors.
  void addElement(const HudElement& element);
  void addMenu(HudMenu& menu);
  void addItem(const HudMenuItem& item);

  // The order of spawning. The next is one above the highest alive, so a saved game needs no counter.
  std::int64_t serialOf(const HudElement& element) const;
  void setSerial(const HudElement& element, std::int64_t serial);

  // `order` has indices into `objects`, which are to be spawned again. The elements among them trade places so that
  // they will be drawn in the same order.
  void keepDrawingOrder(std::span<std::uint32_t> order, std::span<const Ref<Spatial>> objects) const;

  void watchCamera(const Camera& camera);
  void note(std::uint32_t slot);
  void noteItem(std::uint32_t slot);
  void imageReplaced(const ImagePtr& old, const ImagePtr& fresh);

  // Each file is read once. Null for no name, or after a warning.
  const std::shared_ptr<const HudFont>& font(const std::string& file);

  // In units from the corner of the picture. None if it is not shown.
  std::optional<HudBox> boxOf(const HudElement& element) const;
  Vec2 toUnits(Vec2 pixels) const;

  Hud face;

 private:
  enum class Kind : std::uint8_t { None, Element, Item };
  struct Entry {
    std::int64_t serial = 0;
    std::uint32_t menu = kNone;  // the parent that an item was last seen below
    Kind kind = Kind::None;
    bool noted = false;
    bool namedAsCamera = false;
  };

  static HudPlacement placementOf(const HudElement& element);
  std::optional<HudBox> outerFrame(const HudElement& element) const;
  void noteMovedItems();
  void hideUsersOfLostCameras();
  void describe(const HudElement& element, HudRecord& record);

  WorldState& state_;
  SparseColumn<Entry> entries_;
  bool used_ = false;
  std::multiset<std::int64_t> serials_;
  std::vector<std::uint32_t> changed_, released_;
  std::vector<Ref<HudMenu>> menus_;
  MenuControls controls_;
  std::map<std::string, std::shared_ptr<const HudFont>> fonts_;
};

}  // namespace tercet::detail
