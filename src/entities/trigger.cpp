#include <tercet/entities/moving_part.h>
#include <tercet/entities/switch.h>
#include <tercet/entities/trigger.h>

#include <algorithm>

#include "core/text.h"
#include "entities/saved_fields.h"

namespace tercet {
namespace {

bool matchesFilter(std::string_view name, std::string_view filter) {
  if (!filter.ends_with('*')) return detail::sameIgnoringCase(name, filter);
  filter.remove_suffix(1);
  return detail::sameIgnoringCase(name.substr(0, filter.size()), filter);
}

bool isOfClassNamed(const Spatial& object, std::string_view name) {
  for (const ClassView* view = &classOf(object); view; view = view->base()) {
    if (detail::sameIgnoringCase(view->name(), name)) return true;
  }
  return false;
}

// A door that opens when someone comes near moves through the very trigger that opens it.
bool isPartOfTheLevel(const WorldObject& object) {
  return object.collider().trigger || dynamic_cast<const MovingPart*>(&object) || dynamic_cast<const Switch*>(&object);
}

}  // namespace

Trigger::Trigger() : ShapedEntity(Vec3(1), {0, 0, 0, 0}) {
  setCollider({.trigger = true});
  setVisible(false);
}

void Trigger::enable() {
  if (std::exchange(enabled_, true)) return;
  for (Inside& inside : inside_) admit(inside);
}

void Trigger::disable() {
  enabled_ = false;
  for (Inside& inside : inside_) dismiss(inside);
}

std::vector<Ref<WorldObject>> Trigger::visitors() const {
  std::vector<Ref<WorldObject>> found;
  for (const Inside& inside : inside_) {
    if (inside.counted && inside.object) found.push_back(inside.object);
  }
  return found;
}

void Trigger::onTriggerEnter(Ref<WorldObject> other) { admit(inside_.emplace_back(Inside{other})); }

void Trigger::onTriggerExit(Ref<WorldObject> other) {
  const auto found = std::ranges::find_if(inside_, [&](const Inside& inside) { return inside.object == other; });
  if (found == inside_.end()) return;
  dismiss(*found);
  inside_.erase(found);
}

bool Trigger::accepts(const WorldObject& object) const {
  return !isPartOfTheLevel(object) && (filterName.empty() || matchesFilter(object.name(), filterName)) &&
         (filterClass.empty() || isOfClassNamed(object, filterClass));
}

void Trigger::admit(Inside& inside) {
  if (!enabled_ || !inside.object || !accepts(*inside.object)) return;
  inside.counted = true;
  if (expected_ > 0) {
    --expected_;
    return;
  }
  onEnter.fire(inside.object, inside.object);
  if (++count_ == 1) onFirstEnter.fire(inside.object);
}

void Trigger::dismiss(Inside& inside) {
  if (!std::exchange(inside.counted, false)) return;
  onExit.fire(inside.object, inside.object);
  if (--count_ == 0) onLastExit.fire(inside.object);
}

// Contacts are found after update(), so it is the second that knows which of the expected have not come.
bool Trigger::advance(float) {
  if (expected_ == 0) return false;
  if (!std::exchange(looked_, true)) return true;
  count_ -= std::exchange(expected_, 0);
  if (count_ == 0) onLastExit.fire();
  return false;
}

std::vector<Value> Trigger::saveValues() const {
  detail::FieldSaver save;
  save(count_, expected_, looked_);
  for (const Inside& inside : inside_) save(inside.object, inside.counted);
  return std::move(save.values);
}

void Trigger::loadValues(std::span<const Value> values) {
  detail::FieldLoader load{values};
  load(count_, expected_, looked_);
  for (inside_.clear(); !load.values.empty();) {
    Inside& inside = inside_.emplace_back();
    load(inside.object, inside.counted);
  }
}

void Trigger::reflect(Class<Trigger>& c) {
  const auto expect = [](Trigger& trigger, int count) {
    const int found = trigger.count_ - trigger.expected_;
    trigger.count_ = std::max(count, found);
    trigger.expected_ = trigger.count_ - found;
    trigger.looked_ = false;
    trigger.setAwake(true);
  };
  c.name("trigger").help("A hidden volume that notices what enters it. Its collisionMask chooses visitors by layer.");
  c.property("enabled", &Trigger::enabled, [](Trigger& trigger, bool on) { on ? trigger.enable() : trigger.disable(); },
             {.help = "It notices nothing while this is false."});
  c.property("filterName", &Trigger::filterName, {.help = "If given, only objects of this name, which may end in *."});
  c.property("filterClass", &Trigger::filterClass, {.help = "If given, only objects of this class or a subclass."});
  c.property("visitorCount", &Trigger::count_, expect,
             {.help = "Kept in play: how many are in it.", .min = 0, .max = 1e9});
  c.input("Enable", &Trigger::enable, {.help = "Turns it on. What is inside it enters."});
  c.input("Disable", &Trigger::disable, {.help = "Turns it off. What is inside it leaves."});
  c.input("Toggle", &Trigger::toggle, {.help = "Enables or disables it."});
  c.output("OnEnter", &Trigger::onEnter, {.help = "A visitor entered. It is the value and the activator."});
  c.output("OnExit", &Trigger::onExit, {.help = "A visitor left, or was destroyed."});
  c.output("OnFirstEnter", &Trigger::onFirstEnter, {.help = "A visitor entered while it was empty."});
  c.output("OnLastExit", &Trigger::onLastExit, {.help = "It is empty again."});
}

}  // namespace tercet
