#include "world/hud/hud_sync.h"

#include <algorithm>

#include "core/files.h"
#include "frame/hud/hud_record.h"
#include "frame/packet.h"
#include "world/hud/anchors.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

static_assert(kHudHeight == kHudUnitsHigh);

Result<std::vector<std::byte>> readFontFile(const AssetRoot& root, const std::string& file) {
  const Result<std::filesystem::path> path = root.find(file);
  if (!path) return path.error();
  return readFile(path.value());
}

// It may have been destroyed in this tick.
bool namesCamera(const HudElement& element) { return element.camera() != Ref<Camera>(); }

}  // namespace

HudSync::HudSync(WorldState& state) : face(state.world), state_(state) {}

HudSync& HudSync::of(const Spatial& object) { return *WorldState::of(object.world()).hud; }

void HudSync::addElement(const HudElement& element) {
  const std::uint32_t slot = SceneGraph::slotOf(element);
  const std::int64_t serial = serials_.empty() ? 1 : *serials_.rbegin() + 1;
  serials_.insert(serial);
  entries_.edit(slot) = {.serial = serial, .kind = Kind::Element};
  used_ = true;
  note(slot);
}

std::int64_t HudSync::serialOf(const HudElement& element) const { return entries_[SceneGraph::slotOf(element)].serial; }

void HudSync::setSerial(const HudElement& element, std::int64_t serial) {
  const std::uint32_t slot = SceneGraph::slotOf(element);
  serials_.erase(serials_.find(std::exchange(entries_.edit(slot).serial, serial)));
  serials_.insert(serial);
  note(slot);
}

void HudSync::keepDrawingOrder(std::span<std::uint32_t> order, std::span<const Ref<Spatial>> objects) const {
  const auto serialAt = [&](std::uint32_t index) { return entries_[SceneGraph::slotOf(*objects[index])].serial; };
  std::vector<std::uint32_t> elements;
  std::ranges::copy_if(order, std::back_inserter(elements), serialAt);
  std::ranges::sort(elements, {}, serialAt);
  auto next = elements.begin();
  for (std::uint32_t& index : order) {
    if (serialAt(index) != 0) index = *next++;
  }
}

void HudSync::watchCamera(const Camera& camera) { entries_.edit(SceneGraph::slotOf(camera)).namedAsCamera = true; }

// In the order of their slots, which a saved game keeps.
void HudSync::addMenu(HudMenu& menu) {
  const auto isLater = [&](const Ref<HudMenu>& other) { return SceneGraph::slotOf(*other) > SceneGraph::slotOf(menu); };
  std::erase_if(menus_, [](const Ref<HudMenu>& other) { return !other; });
  menus_.emplace(std::ranges::find_if(menus_, isLater), &menu);
}

void HudSync::addItem(const HudMenuItem& item) {
  entries_.edit(SceneGraph::slotOf(item)) = {.kind = Kind::Item};
  used_ = true;
}

void HudSync::note(std::uint32_t slot) {
  if (slot == kNone || entries_[slot].kind != Kind::Element || entries_[slot].noted) return;
  entries_.edit(slot).noted = true;
  changed_.push_back(slot);
}

void HudSync::noteItem(std::uint32_t slot) {
  const std::uint32_t parent = state_.graph.hierarchy.parent(slot);
  note(std::exchange(entries_.edit(slot).menu, parent));
  note(parent);
}

// Items that have been spawned, attached, hidden or shown change their menus.
void HudSync::noteMovedItems() {
  for (const std::span<const std::uint32_t> slots : {state_.graph.changedStates(), state_.graph.doomedSlots()}) {
    for (const std::uint32_t slot : slots) {
      if (entries_[slot].kind == Kind::Item) noteItem(slot);
    }
  }
}

void HudSync::imageReplaced(const ImagePtr& old, const ImagePtr& fresh) {
  if (serials_.empty()) return;
  for (const Ref<HudImage>& image : state_.world.findAll<HudImage>()) {
    if (image->image_ == old) image->change(image->image_, fresh);
  }
}

void HudSync::hideUsersOfLostCameras() {
  for (const Ref<HudElement>& element : state_.world.findAll<HudElement>()) {
    if (namesCamera(*element) && !element->camera()) element->setCamera(element->camera());
  }
}

void HudSync::beginTick() {
  if (!menus_.empty()) controls_.run(state_.world, menus_);
}

void HudSync::release(std::span<const std::uint32_t> freed) {
  if (!used_) return;
  bool lostElement = false, lostCamera = false;
  for (const std::uint32_t slot : freed) {
    const Entry entry = entries_[slot];
    entries_.reset(slot);
    lostCamera |= entry.namedAsCamera;
    if (entry.kind == Kind::Item) note(entry.menu);
    if (entry.kind != Kind::Element) continue;
    released_.push_back(slot);
    serials_.erase(serials_.find(entry.serial));
    lostElement = true;
  }
  if (lostCamera) hideUsersOfLostCameras();
  if (lostElement) std::erase_if(menus_, [](const Ref<HudMenu>& menu) { return !menu; });
}

void HudSync::write(Packet& packet) {
  if (!menus_.empty()) noteMovedItems();
  for (const std::uint32_t slot : released_) packet.hud.write(slot);
  for (const std::uint32_t slot : changed_) {
    if (!std::exchange(entries_.edit(slot).noted, false) || !state_.graph.alive(slot)) continue;
    describe(static_cast<const HudElement&>(*state_.graph.object(slot)), packet.hud.write(slot));
  }
  released_.clear();
  changed_.clear();
}

void HudSync::describe(const HudElement& element, HudRecord& record) {
  record.serial = entries_[record.slot].serial;
  record.order = element.order();
  if (namesCamera(element)) record.camera = SceneGraph::slotOf(*element.camera());
  record.inWorld = element.inWorld();
  record.lift = element.lift();
  record.maxDistance = element.maxDistance();
  record.opacity = element.opacity() > 0 ? std::min(element.opacity(), 1.0f) : 0;
  record.placement = placementOf(element);
  element.describe(record);
}

const std::shared_ptr<const HudFont>& HudSync::font(const std::string& file) {
  const auto [entry, isNew] = fonts_.try_emplace(file);
  if (!isNew || file.empty()) return entry->second;
  if (Result<std::vector<std::byte>> bytes = readFontFile(state_.assetRoot, file)) {
    entry->second = std::make_shared<const HudFont>(HudFont{file, std::move(bytes).value()});
  } else {
    warn(bytes.error().message() + "; the built-in font takes its place");
  }
  return entry->second;
}

HudPlacement HudSync::placementOf(const HudElement& element) {
  return {sharesOf(element.anchor()), element.offset(), element.boxSize()};
}

// The frame of an element that is not placed in its parent's box.
std::optional<HudBox> HudSync::outerFrame(const HudElement& element) const {
  const Vec2 screen = face.size();
  if (!element.inWorld() && !namesCamera(element)) return HudBox{Vec2(0), screen};
  const Ref<Camera> camera = namesCamera(element) ? element.camera() : state_.world.camera();
  if (!camera || camera->target()) return std::nullopt;
  if (!element.inWorld()) return HudBox{camera->viewport().position * screen, camera->viewport().size * screen};

  const Vec3 position = element.worldPosition() + kUp * element.lift();
  const std::optional<Vec2> seen = camera->worldToScreen(position);
  const float limit = element.maxDistance();
  if (!seen || (limit > 0 && glm::distance(position, camera->worldPosition()) >= limit)) return std::nullopt;
  return HudBox{toUnits(*seen), Vec2(0)};
}

std::optional<HudBox> HudSync::boxOf(const HudElement& element) const {
  if (!element.shown()) return std::nullopt;
  std::vector<const HudElement*> chain{&element};
  while (!chain.back()->inWorld() && !namesCamera(*chain.back())) {
    const Ref<HudElement> parent = chain.back()->parent().as<HudElement>();
    if (!parent) break;
    chain.push_back(parent.get());
  }
  std::optional<HudBox> box = outerFrame(*chain.back());
  if (!box) return std::nullopt;
  for (; !chain.empty(); chain.pop_back()) box = placementOf(*chain.back()).in(*box);
  return box;
}

Vec2 HudSync::toUnits(Vec2 pixels) const { return pixels * kHudHeight / std::max(state_.graph.pictureSize.y, 1.0f); }

}  // namespace tercet::detail
