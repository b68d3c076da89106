#include "render/hud/hud_tree.h"

#include <algorithm>
#include <tuple>

namespace tercet::detail {

bool HudTree::apply(const Packet& packet) {
  for (const HudRecord& record : packet.hud.records()) apply(record);
  if (!disarranged_ && elements_.liveCount() > 0) {
    disarranged_ = std::ranges::any_of(
        packet.states, [&](const StateRecord& state) { return lineals_[state.slot()].arrangement == arrangement_; });
  }
  return disarranged_ || !packet.hud.records().empty();
}

void HudTree::apply(const HudRecord& record) {
  std::uint32_t& id = ids_.edit(record.slot);
  if (record.serial == 0) {
    if (id != kNone) elements_.remove(std::exchange(id, kNone));
    disarranged_ = true;
    return;
  }
  if (id == kNone) id = elements_.add();
  const auto standing = [](const HudRecord& of) { return std::tie(of.serial, of.order, of.inWorld, of.camera); };
  Element& element = elements_[id];
  disarranged_ |= standing(element.record) != standing(record);
  element.record = record;
  element.stale = true;
}

void HudTree::markAllStale() {
  for (std::uint32_t id = 0; id < elements_.size(); ++id) elements_[id].stale = true;
}

HudTree::Lineal HudTree::inherited(std::uint32_t slot) {
  ancestors_.clear();
  for (; slot != kNone && lineals_[slot].arrangement != arrangement_; slot = scene_.parent(slot))
    ancestors_.push_back(slot);
  Lineal lineal = slot == kNone ? Lineal{arrangement_} : lineals_[slot];
  for (; !ancestors_.empty(); ancestors_.pop_back()) {
    const std::uint32_t at = ancestors_.back();
    lineal.hidden |= (scene_.object(at).flags & RenderScene::kHidden) != 0;
    if (scene_.layers(at) != 0) lineal.layers = scene_.layers(at);
    lineals_.edit(at) = lineal;
  }
  return lineal;
}

// Siblings come together, with the one on top first.
void HudTree::findVisible() {
  visible_.clear();
  for (std::uint32_t id = 0; id < elements_.size(); ++id) {
    Element& element = elements_[id];
    if (element.record.serial == 0) continue;
    const Lineal lineal = inherited(element.record.slot);
    if (lineal.hidden) continue;
    const std::uint32_t parent = ids_[scene_.parent(element.record.slot)];
    element.parent = parent == kNone ? nullptr : &elements_[parent];
    element.layers = lineal.layers;
    visible_.push_back(&element);
  }
  std::ranges::sort(visible_, [](const Element* a, const Element* b) {
    if (a->parent != b->parent) return std::less<>()(a->parent, b->parent);
    return std::tie(a->record.order, a->record.serial) > std::tie(b->record.order, b->record.serial);
  });
}

bool HudTree::arrange() {
  if (!std::exchange(disarranged_, false)) return false;
  ++arrangement_;
  findVisible();
  shown_.clear();
  onScreen_.clear();
  pinned_.clear();
  for (const Element* parent = nullptr;; pending_.pop_back()) {
    pending_.insert(pending_.end(), std::ranges::lower_bound(visible_, parent, {}, &Element::parent),
                    std::ranges::upper_bound(visible_, parent, {}, &Element::parent));
    if (pending_.empty()) break;
    visit(*pending_.back());
    parent = pending_.back();
  }
  std::ranges::sort(pinned_, {}, [](const Element* element) { return std::pair(element->pin->rank, element->rank); });
  return true;
}

void HudTree::visit(Element& element) {
  const bool inParent = element.parent && element.record.camera == kNone;
  element.pin = element.record.inWorld ? &element : inParent ? element.parent->pin : nullptr;
  element.rank = static_cast<std::uint32_t>(shown_.size());
  shown_.push_back(&element);
  (element.pin ? pinned_ : onScreen_).push_back(&element);
}

}  // namespace tercet::detail
