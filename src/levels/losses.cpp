#include "levels/losses.h"

#include <fmt/core.h>
#include <tercet/core/result.h>

#include <algorithm>

#include "reflect/wrong_names.h"

namespace tercet::detail {

void Losses::add(std::string_view objectName, const ClassView& objectClass, std::string what) {
  const auto known = std::ranges::find(losses_, what, &Loss::what);
  if (known == losses_.end()) return losses_.push_back({std::move(what), label(objectName, objectClass), 1});
  ++known->count;
}

std::vector<std::string> Losses::messages() const {
  std::vector<std::string> lines;
  lines.reserve(losses_.size());
  for (const Loss& loss : losses_) {
    const std::string others = loss.count > 1 ? fmt::format(" and {} more", loss.count - 1) : "";
    lines.push_back(fmt::format("{}{}: {}", loss.firstObject, others, loss.what));
  }
  return lines;
}

void Losses::report(const std::string& file) const {
  for (const std::string& line : messages()) warn(Error{file, line}.message());
}

}  // namespace tercet::detail
