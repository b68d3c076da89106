#include <fmt/core.h>
#include <tercet/reflect/class_view.h>

#include "core/text.h"
#include "reflect/wrong_names.h"

namespace tercet {
namespace {

template <class View>
const View* memberNamed(const std::vector<View>& members, std::string_view name) {
  for (const View& member : members) {
    if (detail::sameIgnoringCase(member.name, name)) return &member;
  }
  return nullptr;
}

[[noreturn]] void failWrongClass(const PropertyView& property, const Spatial& object) {
  fail(fmt::format(R"(the property "{}" of class "{}" was used with {})", property.name, property.owner->name(),
                   detail::label(object)));
}

bool isFromAnotherWorld(const Value& value, const Spatial& object) {
  const Ref<Spatial> named = value.kind() == ValueKind::Object ? value.as<Ref<Spatial>>() : nullptr;
  return named && &named->world() != &object.world();
}

}  // namespace

Value PropertyView::get(const Spatial& object) const {
  if (!owner->lineage_->includes(&object)) failWrongClass(*this, object);
  Value value = get_(object);
  for (const Choice& choice : type.choices) {
    if (choice.value == value.as<std::int64_t>()) return choice.name;
  }
  return value;
}

Result<void> PropertyView::set(Spatial& object, const Value& value) const {
  if (!owner->lineage_->includes(&object)) failWrongClass(*this, object);
  const auto refuse = [&](std::string_view why) {
    return Error{.cause = fmt::format(R"(cannot set "{}" of {}: {})", name, detail::label(object), why)};
  };
  if (readOnly()) return refuse("it is read-only");
  if (isFromAnotherWorld(value, object)) return refuse("that object is in another world");
  const Result<Value> converted = type.convert(value);
  if (!converted) return refuse(converted.error().cause);
  if (const Result<void> taken = set_(object, converted.value()); !taken) return refuse(taken.error().cause);
  return {};
}

bool ClassView::isA(const ClassView& other) const { return this == &other || (base_ && base_->isA(other)); }

const PropertyView* ClassView::property(std::string_view name) const { return memberNamed(properties_, name); }
const InputView* ClassView::input(std::string_view name) const { return memberNamed(inputs_, name); }
const OutputView* ClassView::output(std::string_view name) const { return memberNamed(outputs_, name); }

Result<Value> getProperty(const Spatial& object, std::string_view name) {
  if (const PropertyView* property = classOf(object).property(name)) return property->get(object);
  return Error{.cause = detail::noSuchProperty(object.name(), classOf(object), name)};
}

Result<void> setProperty(Spatial& object, std::string_view name, const Value& value) {
  if (const PropertyView* property = classOf(object).property(name)) return property->set(object, value);
  return Error{.cause = detail::noSuchProperty(object.name(), classOf(object), name)};
}

}  // namespace tercet
