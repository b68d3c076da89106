#include "assets/user_semantics.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.h"

namespace tercet::detail {

void UserSemantics::define(std::string name, std::function<ParameterValue()> function) {
  if (name.empty() || !function) fail("defineSemantic() needs a name and a function");
  ParameterValue sample = function();
  const auto known =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return sameIgnoringCase(entry.semantic.name, name); });
  const auto number = static_cast<std::uint32_t>(known - entries_.begin());
  Entry& entry = known == entries_.end() ? entries_.emplace_back() : *known;
  entry.semantic = {std::move(name), std::move(sample), number};
  entry.function = std::make_shared<const std::function<ParameterValue()>>(std::move(function));
}

std::vector<UserSemantic> UserSemantics::all() const {
  std::vector<UserSemantic> semantics;
  semantics.reserve(entries_.size());
  for (const Entry& entry : entries_) semantics.push_back(entry.semantic);
  return semantics;
}

void UserSemantics::startFor(const EffectOutline& effect) {
  for (const std::uint32_t number : effect.userSemantics) entries_[number].used = true;
}

void UserSemantics::evaluate(FunctionRef<void(std::uint32_t number, const ParameterValue& value)> changed) {
  for (std::uint32_t number = 0; number < entries_.size(); ++number) {
    if (!entries_[number].used) continue;
    const auto function = entries_[number].function;  // it may define semantics, itself among them
    ParameterValue value = (*function)();
    Entry& entry = entries_[number];
    const ParameterType &now = value.type(), &first = entry.semantic.sample.type();
    if (now.kind != first.kind || now.rows != first.rows || now.columns != first.columns) {
      if (!std::exchange(entry.warned, true)) {
        warn(fmt::format(R"(the semantic "{}" was of type {}, so a value of type {} is ignored)",
                         printable(entry.semantic.name), first.name(), now.name()));
      }
    } else if (entry.reported != value) {
      changed(number, value);
      entry.reported = std::move(value);
    }
  }
}

}  // namespace tercet::detail
