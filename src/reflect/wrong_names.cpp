#include "reflect/wrong_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kLongestCompared = 100;  // letters; the work grows with the square
constexpr std::size_t kMostListed = 24;

// Without case and separators, so that "on_open" is no distance from "OnOpen".
std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const char c : name.substr(0, kLongestCompared)) {
    if (c != '_' && c != '-' && c != ' ') letters += foldCase(c);
  }
  return letters;
}

// How many letters must be added, dropped, changed or swapped with their neighbour to turn one into the other.
std::size_t slipsBetween(const std::string& a, const std::string& b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * width);
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * width + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        at(i, j) = i + j;
        continue;
      }
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
    }
  }
  return table.back();
}

// The object's own members come first, since those that all objects have are seldom what was meant.
template <class View>
std::vector<std::string> memberNames(std::span<const View> members, const ClassView& objectClass) {
  std::vector<std::string> names;
  for (const ClassView* owner = &objectClass; owner; owner = owner->base()) {
    for (const View& member : members) {
      if (member.owner == owner) names.push_back(member.name);
    }
  }
  return names;
}

}  // namespace

std::string nearestName(std::string_view wrong, std::span<const std::string> names) {
  const std::string typed = lettersOf(wrong);
  const std::string* nearest = nullptr;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string& name : names) {
    const std::string meant = lettersOf(name);
    const auto [shorter, longer] = std::minmax({typed.size(), meant.size()});
    const std::size_t allowed = std::max<std::size_t>(1, longer / 3);
    const bool isPart =
        shorter >= 3 && (typed.find(meant) != std::string::npos || meant.find(typed) != std::string::npos);
    if (!isPart && longer - shorter > allowed) continue;
    const std::size_t slips = slipsBetween(typed, meant);
    if (slips < fewest && (isPart || slips <= allowed)) {
      fewest = slips;
      nearest = &name;
    }
  }
  return nearest ? *nearest : "";
}

std::string didYouMean(std::string_view wrong, std::span<const std::string> names) {
  const std::string nearest = nearestName(wrong, names);
  return nearest.empty() ? "" : fmt::format(" Did you mean \"{}\"?", nearest);
}

std::string hasNo(std::string_view subject, std::string_view kind, std::string_view kinds, std::string_view wrong,
                  std::span<const std::string> names) {
  const std::string lack = fmt::format("{} has no {} \"{}\".", subject, kind, wrong);
  if (names.empty()) return fmt::format("{} It has no {} at all.", lack, kinds);
  const std::size_t listed = std::min(names.size(), kMostListed);
  return fmt::format("{}{} Its {}: {}{}.", lack, didYouMean(wrong, names), kinds, fmt::join(names.first(listed), ", "),
                     listed < names.size() ? fmt::format(" and {} more", names.size() - listed) : "");
}

std::string label(std::string_view objectName, const ClassView& objectClass) {
  if (objectName.empty()) return "an unnamed " + objectClass.name();
  return fmt::format("\"{}\" ({})", objectName, objectClass.name());
}

std::string label(const Spatial& object) { return label(object.name(), classOf(object)); }

std::string noSuchProperty(std::string_view objectName, const ClassView& objectClass, std::string_view wrong) {
  return hasNo(label(objectName, objectClass), "property", "properties", wrong,
               memberNames(objectClass.properties(), objectClass));
}

std::string noSuchInput(std::string_view objectName, const ClassView& objectClass, std::string_view wrong) {
  return hasNo(label(objectName, objectClass), "input", "inputs", wrong,
               memberNames(objectClass.inputs(), objectClass));
}

std::string noSuchOutput(std::string_view objectName, const ClassView& objectClass, std::string_view wrong) {
  return hasNo(label(objectName, objectClass), "output", "outputs", wrong,
               memberNames(objectClass.outputs(), objectClass));
}

}  // namespace tercet::detail
