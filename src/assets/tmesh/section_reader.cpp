#include "assets/tmesh/section_reader.h"

#include <xxhash.h>

#include <new>

#include "assets/tmesh/packed_image.h"
#include "assets/tmesh/records.h"
#include "core/files.h"

namespace tercet::detail::tmesh {
namespace {

constexpr Limit kEntryLimit{8'000'000, "entries in all of its lists"};

void admit(std::uint64_t total, Limit limit) {
  if (total > limit.most) reject("is over the limit of {} {}", limit.most, limit.what);
}

template <class Pointer>
Pointer entryOrNull(const std::vector<Pointer>& entries, int index, std::string_view kind) {
  if (index == -1) return nullptr;
  if (index < 0 || index >= std::ssize(entries)) reject("refers to {} {} of {}", kind, index, entries.size());
  return entries[static_cast<std::size_t>(index)];
}

}  // namespace

SectionReader::SectionReader(ByteSource source) : source_(std::move(source)), hash_(XXH3_createState()) {
  if (!hash_) throw std::bad_alloc();
}

SectionReader::~SectionReader() { XXH3_freeState(hash_); }

void SectionReader::begin(const SectionEntry& section) {
  XXH3_64bits_reset(hash_);
  left_ = section.size;
  checksum_ = section.checksum;
}

bool SectionReader::finish() {
  skip(left_);
  return XXH3_64bits_digest(hash_) == checksum_;
}

void SectionReader::images() {
  std::uint64_t pixels = 0;
  list(images_, kImageLimit, [&](ImagePtr& entry) {
    PackedImage packed;
    fields(packed.width, packed.height);
    if (std::min(packed.width, packed.height) < 1 || std::max(packed.width, packed.height) > kMaxImageSize) {
      reject("has an image of {} x {} pixels; a side is from 1 to {}", packed.width, packed.height, kMaxImageSize);
    }
    pixels += static_cast<std::uint64_t>(packed.width) * static_cast<std::uint64_t>(packed.height);
    admit(pixels, kPixelLimit);
    choice(packed.encoding, PackedImage::Encoding::Differences);
    array(packed.bytes);
    entry = std::make_shared<const Image>(unpackImage(packed));
  });
}

void SectionReader::geometry(const std::vector<std::vector<MeshData>>& meshes, MeshData& part) {
  int index = 0;
  field(index);
  if (index == -1) {
    const std::uint64_t before = left_;
    transferGeometry(*this, part);
    geometries_.push_back({meshes.size() - 1, meshes.back().size() - 1, before - left_});
    storedBytes_ += before - left_;
    return;
  }
  if (index < 0 || index >= std::ssize(geometries_)) reject("refers to geometry {} of {}", index, geometries_.size());
  const StoredGeometry& stored = geometries_[static_cast<std::size_t>(index)];
  admit(repeatedBytes_ += stored.bytes,
        {std::min<std::uint64_t>(storedBytes_ * kMostExpansion, kMaxFileBytes), "bytes of repeated geometry"});
  const MeshData& original = meshes[stored.mesh][stored.part];
  admit(entries_ += original.morphTargets.size() + original.detailLevels.size(), kEntryLimit);
  part = original;
}

void SectionReader::reference(ImagePtr& image) {
  int index = 0;
  field(index);
  image = entryOrNull(images_, index, "image");
}

void SectionReader::reference(MaterialPtr& material) {
  int index = 0;
  field(index);
  material = entryOrNull(materials_, index, "material");
}

void SectionReader::field(std::string& text) {
  text.resize(arrayLength(1));
  read(std::as_writable_bytes(std::span(text)));
  skip(paddingAfter(text.size()));
}

void SectionReader::field(ShaderVariables& variables) {
  for (std::size_t left = listLength(kListLimit); left > 0; --left) {
    std::string name;
    field(name);
    field(variables[name]);
  }
}

void SectionReader::read(std::span<std::byte> target) {
  if (target.size() > left_) reject("ends in the middle of a field");
  if (target.empty()) return;
  source_(target);
  XXH3_64bits_update(hash_, target.data(), target.size());
  left_ -= target.size();
}

void SectionReader::skip(std::uint64_t bytes) {
  std::vector<std::byte> piece;
  for (; bytes > 0; bytes -= piece.size()) {
    piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(bytes, kPieceBytes)));
    read(piece);
  }
}

std::uint32_t SectionReader::wordUpTo(std::uint32_t most) {
  std::uint32_t word = 0;
  field(word);
  if (word > most) reject("has {} where a choice from 0 to {} belongs", word, most);
  return word;
}

std::size_t SectionReader::arrayLength(std::size_t elementBytes) {
  std::uint32_t count = 0;
  field(count);
  if (count > left_ / elementBytes) reject("counts {} elements with only {} bytes left", count, left_);
  return count;
}

std::size_t SectionReader::listLength(Limit limit) {
  const std::size_t count = arrayLength(4);  // no entry is shorter
  admit(count, limit);
  admit(entries_ += count, kEntryLimit);
  return count;
}

}  // namespace tercet::detail::tmesh
