#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "assets/tmesh/layout.h"
#include "core/large_pages.h"

struct XXH3_state_s;

namespace tercet::detail::tmesh {

// Fills its argument with the file's next bytes, or throws BadFile.
using ByteSource = std::function<void(std::span<std::byte>)>;

// Gives a source that starts at an offset. Several may be in use at once, on different threads.
using FileOpener = std::function<ByteSource(std::uint64_t offset)>;

struct Section {
  SectionEntry entry;
  std::uint64_t offset;
};

// A tag as a message shows it.
std::string spelled(Tag tag);

// The bytes of one section, hashed as they pass. Throws BadFile.
class SectionStream {
 public:
  // Lets `parse` read what it will, and then checks the checksum.
  static void open(const FileOpener& file, const Section& section, const std::function<void(SectionStream&)>& parse);

  SectionStream(const SectionStream&) = delete;
  SectionStream& operator=(const SectionStream&) = delete;
  ~SectionStream();

  std::uint64_t bytesLeft() const { return left_; }
  void read(std::span<std::byte> target);
  void skip(std::uint64_t bytes);
  std::uint32_t word();

  // Refuses a count that the bytes left cannot hold.
  void admit(std::uint64_t count, std::size_t elementBytes) const;

  // Reads `count` elements into an empty array, and tells whether check() held for every piece of them.
  template <class T, class Check>
  bool readArray(std::vector<T>& values, std::size_t count, const Check& check) {
    admit(count, sizeof(T));
    std::vector<T> piece;
    bool sound = true;
    values.reserve(count);
    preferLargePages(values.data(), count * sizeof(T));
    while (values.size() < count) {
      piece.resize(std::min(count - values.size(), kPieceBytes / sizeof(T)));
      read(std::as_writable_bytes(std::span(piece)));
      sound = check(std::span<const T>(piece)) && sound;
      values.insert(values.end(), piece.begin(), piece.end());
    }
    skip(paddingAfter(count * sizeof(T)));
    return sound;
  }

 private:
  // Small enough to stay in the cache while it is filled, hashed, checked and copied.
  static constexpr std::size_t kPieceBytes = std::size_t{1} << 16;

  SectionStream(ByteSource source, std::uint64_t size);

  ByteSource source_;
  std::uint64_t left_;
  XXH3_state_s* hash_;
};

}  // namespace tercet::detail::tmesh
