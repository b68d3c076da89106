// A long array of vertices or indices is a section of its own, so that several can be read at once. Most of the time
// goes in the system supplying fresh pages, and that is shared out too.
#pragma once

#include <type_traits>
#include <variant>

#include "assets/tmesh/section_stream.h"

namespace tercet::detail::tmesh {

// In place of an array's count, it stands for the next of these sections.
inline constexpr std::uint32_t kInOwnSection = ~0u;

template <class T>
inline constexpr Tag kArrayTag = std::is_same_v<T, Vec2>    ? Tag{'V', 'E', 'C', '2'}
                                 : std::is_same_v<T, Vec3>  ? Tag{'V', 'E', 'C', '3'}
                                 : std::is_same_v<T, Vec4>  ? Tag{'V', 'E', 'C', '4'}
                                 : std::is_same_v<T, Color> ? Tag{'R', 'G', 'B', 'A'}
                                                            : Tag{'I', 'N', 'D', 'X'};

struct ArraySection {
  std::variant<std::vector<Vec2>, std::vector<Vec3>, std::vector<Vec4>, std::vector<Color>, std::vector<std::uint32_t>>
      values{};
  std::uint32_t vertices = 0;  // that indices choose among
  bool sound = true;           // all finite, or all below `vertices`
};

bool isArrayTag(Tag tag);

// In the order given. Throws the BadFile of the first that is bad.
std::vector<ArraySection> readArraySections(const FileOpener& file, std::span<const Section> sections);

}  // namespace tercet::detail::tmesh
