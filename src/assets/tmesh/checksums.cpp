#include "assets/tmesh/checksums.h"

#include <xxhash.h>

#include <cstring>

#include "assets/tmesh/layout.h"

namespace tercet::detail::tmesh {

void writeChecksums(std::span<std::byte> file) {
  Header header;
  if (file.size() < sizeof header) return;
  std::memcpy(&header, file.data(), sizeof header);
  if (header.sections > kMaxSections || file.size() < firstSectionAt(header)) return;

  std::span<const std::byte> rest = file.subspan(firstSectionAt(header));
  for (std::size_t at = sizeof header; at < directoryEnd(header); at += sizeof(SectionEntry)) {
    SectionEntry entry;
    std::memcpy(&entry, &file[at], sizeof entry);
    if (entry.size > rest.size()) break;
    const auto size = static_cast<std::size_t>(entry.size);
    entry.checksum = XXH3_64bits(rest.data(), size);
    std::memcpy(&file[at], &entry, sizeof entry);
    rest = rest.subspan(size);
  }
  const std::uint64_t checksum = XXH3_64bits(file.data(), directoryEnd(header));
  std::memcpy(&file[directoryEnd(header)], &checksum, sizeof checksum);
}

}  // namespace tercet::detail::tmesh
