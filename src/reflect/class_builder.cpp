#include <fmt/core.h>
#include <tercet/reflect/class.h>

#include <algorithm>

#include "core/text.h"

namespace tercet::detail {
namespace {

// Adds a member, or gives the base's of that name to be written over.
template <class View>
View& declareMember(std::vector<View>& members, const ClassView& owner, std::string_view name, ValueType type,
                    const MemberOptions& options) {
  if (name.empty()) fail(fmt::format("class \"{}\" declares a member with no name", owner.name()));
  const auto found = std::ranges::find_if(members, [&](const View& old) { return sameIgnoringCase(old.name, name); });
  if (found != members.end() && found->owner == &owner) {
    fail(fmt::format(R"(class "{}" declares "{}" twice)", owner.name(), name));
  }
  if (!options.choices.empty() && type.kind != ValueKind::Int) {
    fail(fmt::format(R"("{}" of class "{}" has choices, but is not an enum or an integer)", name, owner.name()));
  }
  type.min = std::max(type.min, options.min);
  type.max = std::min(type.max, options.max);
  type.angle = options.angle;
  type.choices = options.choices;

  View& member = found == members.end() ? members.emplace_back() : *found;
  static_cast<MemberView&>(member) = {std::string(name), std::string(options.help), std::move(type), &owner};
  return member;
}

}  // namespace

void ClassBuilder::setName(std::string_view name) {
  if (name.empty()) fail(fmt::format("class \"{}\" was given an empty name", view_.name_));
  view_.name_ = name;
}

void ClassBuilder::setHelp(std::string_view help) { view_.help_ = help; }

void ClassBuilder::addProperty(std::string_view name, ValueType type, const MemberOptions& options, Getter get,
                               Setter set) {
  PropertyView& property = declareMember(view_.properties_, view_, name, std::move(type), options);
  property.get_ = std::move(get);
  property.readOnly_ = !set || options.readOnly || options.state;
  property.state_ = options.state;
  property.set_ = std::move(set);
}

void ClassBuilder::addInput(std::string_view name, ValueType type, const MemberOptions& options, Handler handle,
                            MethodKey key) {
  InputView& input = declareMember(view_.inputs_, view_, name, std::move(type), options);
  input.handle_ = std::move(handle);
  input.key_ = std::move(key);
}

void ClassBuilder::addOutput(std::string_view name, ValueType type, const MemberOptions& options, OutputFinder find) {
  declareMember(view_.outputs_, view_, name, std::move(type), options).find_ = std::move(find);
}

}  // namespace tercet::detail
