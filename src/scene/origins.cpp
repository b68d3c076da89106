#include "scene/origins.h"

namespace tercet::detail {
namespace {

// A namesake is looked for among so many, which keeps a constructor with thousands of parts linear.
constexpr std::size_t kPartsLookedBack = 256;

// FNV-1a. Keys are in saved games.
std::uint32_t hashOfPartName(std::string_view name) {
  std::uint32_t hash = 2166136261;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return hash;
}

}  // namespace

std::uint32_t Origins::beginSpawn(std::uint32_t maker, std::string_view name) {
  ++objectCodeDepth_;
  if (maker == kNone) return 0;
  const std::uint32_t earlier = parts_.edit(maker).count++;
  const std::size_t looked = std::min(recent_.size(), kPartsLookedBack);
  Recent made{maker, hashOfPartName(name), looked < recent_.size() ? earlier : 0};
  for (const Recent& other : std::span(recent_).last(looked)) {
    if (other.maker == maker && other.nameHash == made.nameHash) made.number = other.number + 1;
  }
  recent_.push_back(made);
  return made.nameHash + made.number * 0x9e3779b9;
}

}  // namespace tercet::detail
