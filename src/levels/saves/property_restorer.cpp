#include "levels/saves/property_restorer.h"

#include <fmt/core.h>
#include <tercet/levels/saved_game.h>
#include <tercet/world/world_object.h>

#include <algorithm>
#include <bit>

#include "core/text.h"
#include "reflect/unchecked.h"

namespace tercet::detail {
namespace {

template <class T>
bool haveSameBytes(const Value& a, const Value& b) {
  using Bytes = std::array<std::byte, sizeof(T)>;
  return std::bit_cast<Bytes>(a.as<T>()) == std::bit_cast<Bytes>(b.as<T>());
}

// To the hash, -0 is not 0 and a NaN is itself.
bool areIdentical(const Value& a, const Value& b) {
  switch (a.kind()) {
    case ValueKind::Float: return haveSameBytes<float>(a, b);
    case ValueKind::Vec2: return haveSameBytes<Vec2>(a, b);
    case ValueKind::Vec3: return haveSameBytes<Vec3>(a, b);
    case ValueKind::Color: return haveSameBytes<Color>(a, b);
    case ValueKind::Rotation: return haveSameBytes<Quat>(a, b);
    case ValueKind::Object: return a.as<Ref<Spatial>>().get() == b.as<Ref<Spatial>>().get();
    default: return a == b;
  }
}

Value nearestWithinLimits(const Value& value, const ValueType& type) {
  const auto least = static_cast<float>(type.min), most = static_cast<float>(type.max);
  switch (value.kind()) {
    case ValueKind::Float: return glm::clamp(value.as<float>(), least, most);
    case ValueKind::Vec2: return glm::clamp(value.as<Vec2>(), least, most);
    case ValueKind::Vec3: return glm::clamp(value.as<Vec3>(), least, most);
    default: return value;
  }
}

// Their setters take any number, so an object that was lost at NaN stays lost, and does not come back at the origin.
bool isPoseOrMotion(const PropertyView& property) {
  constexpr std::array<std::string_view, 5> kNames{"position", "scale", "velocity", "acceleration", "angularVelocity"};
  const std::type_info& owner = Unchecked::typeOf(*property.owner);
  return (owner == typeid(Spatial) || owner == typeid(WorldObject)) && std::ranges::count(kNames, property.name) > 0;
}

// One of the same kind that is plainly not equal to it, for the kinds that can hold a -0.
Value otherThan(const Value& value) {
  switch (value.kind()) {
    case ValueKind::Float: return value.as<float>() + 1;
    case ValueKind::Vec2: return value.as<Vec2>() + 1.0f;
    case ValueKind::Vec3: return value.as<Vec3>() + 1.0f;
    case ValueKind::Color: return Color::from(value.as<Color>().rgba() + 1.0f);
    case ValueKind::Rotation: return axisAngle(kUp, 1) * value.as<Quat>();
    default: return {};
  }
}

}  // namespace

bool PropertyRestorer::readValues(const SavedObject& saved) {
  const std::vector<SavedProperty>& properties = loaded_.saved.classes[saved.objectClass].properties;
  values_.resize(std::max(values_.size(), properties.size()));
  Archive archive = Archive::readingFrom(saved.values);
  for (std::size_t i = 0; i < properties.size(); ++i) coder_.transfer(archive, properties[i].kind, values_[i]);
  return archive.finished();
}

bool PropertyRestorer::readable(const SavedObject& saved) {
  std::vector<Value> more;
  Archive archive = Archive::readingFrom(saved.moreValues);
  if (!saved.moreValues.empty()) coder_.transfer(archive, more);
  return archive.finished() && readValues(saved);
}

const std::vector<PropertyRestorer::Match>& PropertyRestorer::matchesOf(const SavedObject& saved,
                                                                        const Spatial& object) {
  const ClassView& view = classOf(object);
  const auto [entry, isNew] = matches_.try_emplace({saved.objectClass, &view});
  if (!isNew) return entry->second;
  const std::vector<SavedProperty>& old = loaded_.saved.classes[saved.objectClass].properties;
  for (const PropertyView& property : view.properties()) {
    const auto found = std::ranges::find_if(
        old, [&](const SavedProperty& each) { return sameIgnoringCase(each.name, property.name); });
    if (found != old.end()) entry->second.push_back({&property, static_cast<std::size_t>(found - old.begin())});
  }
  return entry->second;
}

// Null if the property has become one that cannot take it. An enum goes by its name.
const Value* PropertyRestorer::valueFor(const SavedObject& saved, const Match& match) {
  const SavedProperty& old = loaded_.saved.classes[saved.objectClass].properties[match.saved];
  const ValueType& type = match.property->type;
  Value& value = values_[match.saved];
  if (!old.choices.empty() && !type.choices.empty()) {
    const auto choice = std::ranges::find(old.choices, value.as<std::int64_t>(), &SavedChoice::value);
    if (choice != old.choices.end()) value = choice->name;
  }
  if (value.kind() == type.kind) return &value;
  Result<Value> converted = type.convert(value);
  return converted ? &(value = std::move(converted).value()) : nullptr;
}

void PropertyRestorer::set(const SavedObject& saved, Spatial& object) {
  readValues(saved);
  for (const Match& match : matchesOf(saved, object)) {
    const PropertyView& property = *match.property;
    const Value* value = Unchecked::settable(property) ? valueFor(saved, match) : nullptr;
    if (!value || object.destroyed() || areIdentical(*value, Unchecked::get(property, object))) continue;
    // Members may have left their limits in play. A game's own come back so, but the engine's setters rely on theirs.
    if (property.owner->builtIn() && !property.type.convert(*value) && !isPoseOrMotion(property)) {
      const Value nearest = nearestWithinLimits(*value, property.type);
      if (property.type.convert(nearest)) static_cast<void>(Unchecked::set(property, object, nearest));
      continue;
    }
    // A setter may take -0 for the 0 that is already there, so that goes by way of another value.
    const Value detour = *value == Unchecked::get(property, object) ? otherThan(*value) : Value();
    if (detour.kind() != ValueKind::None && property.type.convert(detour)) {
      static_cast<void>(Unchecked::set(property, object, detour));
    }
    static_cast<void>(Unchecked::set(property, object, *value));  // compare() tells of a refusal
  }
}

void PropertyRestorer::giveMoreValues(const SavedObject& saved, Spatial& object) const {
  auto* taker = saved.moreValues.empty() ? nullptr : dynamic_cast<SavesValues*>(&object);
  if (!taker) return;
  std::vector<Value> values;
  Archive archive = Archive::readingFrom(saved.moreValues);
  coder_.transfer(archive, values);
  taker->loadValues(values);
}

void PropertyRestorer::compare(const SavedObject& saved, const Spatial& object, Losses& losses) {
  readValues(saved);
  for (const Match& match : matchesOf(saved, object)) {
    const PropertyView& property = *match.property;
    // An object may have made its own copy of an asset.
    const Value* value = property.type.kind < ValueKind::Mesh ? valueFor(saved, match) : nullptr;
    if (!value || areIdentical(*value, Unchecked::get(property, object))) continue;
    losses.add(object.name(), classOf(object),
               fmt::format(R"("{}" is not as it was saved: {})", property.name,
                           Unchecked::settable(property) ? "setting it did not give it that value"
                                                         : "it has no setter, and does not follow from the others"));
  }
}

}  // namespace tercet::detail
