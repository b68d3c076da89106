#include "assets/tmesh/section_stream.h"

#include <xxhash.h>

#include <new>

// Where the library can choose wider instructions at run time, this header sends the calls there.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace tercet::detail::tmesh {

std::string spelled(Tag tag) {
  std::string name(tag.begin(), tag.end());
  for (char& c : name) c = c < ' ' || c > '~' ? '?' : c;
  return name;
}

// Damage shows as nonsense in the fields before the checksum is known, and the checksum is the better explanation.
void SectionStream::open(const FileOpener& file, const Section& section,
                         const std::function<void(SectionStream&)>& parse) {
  SectionStream stream(file(section.offset), section.entry.size);
  std::string fault;
  try {
    parse(stream);
  } catch (BadFile& bad) {
    fault = std::move(bad.cause);
  }
  stream.skip(stream.left_);
  if (XXH3_64bits_digest(stream.hash_) != section.entry.checksum) {
    reject("is damaged: its {} section has the wrong checksum", spelled(section.entry.tag));
  }
  if (!fault.empty()) reject("its {} section {}", spelled(section.entry.tag), fault);
}

SectionStream::SectionStream(ByteSource source, std::uint64_t size)
    : source_(std::move(source)), left_(size), hash_(XXH3_createState()) {
  if (!hash_) throw std::bad_alloc();
  XXH3_64bits_reset(hash_);
}

SectionStream::~SectionStream() { XXH3_freeState(hash_); }

void SectionStream::read(std::span<std::byte> target) {
  if (target.size() > left_) reject("ends in the middle of a field");
  if (target.empty()) return;
  source_(target);
  XXH3_64bits_update(hash_, target.data(), target.size());
  left_ -= target.size();
}

void SectionStream::skip(std::uint64_t bytes) {
  std::vector<std::byte> piece;
  for (; bytes > 0; bytes -= piece.size()) {
    piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(bytes, kPieceBytes)));
    read(piece);
  }
}

std::uint32_t SectionStream::word() {
  std::uint32_t value = 0;
  read(std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

void SectionStream::admit(std::uint64_t count, std::size_t elementBytes) const {
  if (count > left_ / elementBytes) reject("counts {} elements with only {} bytes left", count, left_);
}

}  // namespace tercet::detail::tmesh
