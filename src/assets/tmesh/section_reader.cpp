#include "assets/tmesh/section_reader.h"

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
    const std::uint64_t leftBefore = stream_->bytesLeft(), arraysBefore = arrayBytes_;
    transferGeometry(*this, part);
    const std::uint64_t bytes = (leftBefore - stream_->bytesLeft()) + (arrayBytes_ - arraysBefore);
    geometries_.push_back({meshes.size() - 1, meshes.back().size() - 1, bytes});
    storedBytes_ += bytes;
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
  stream_->read(std::as_writable_bytes(std::span(text)));
  stream_->skip(paddingAfter(text.size()));
}

void SectionReader::field(ShaderVariables& variables) {
  for (std::size_t left = listLength(kListLimit); left > 0; --left) {
    std::string name;
    field(name);
    field(variables[name]);
  }
}

std::uint32_t SectionReader::wordUpTo(std::uint32_t most) {
  const std::uint32_t word = stream_->word();
  if (word > most) reject("has {} where a choice from 0 to {} belongs", word, most);
  return word;
}

std::size_t SectionReader::arrayLength(std::size_t elementBytes) {
  const std::uint32_t count = stream_->word();
  stream_->admit(count, elementBytes);
  return count;
}

std::size_t SectionReader::listLength(Limit limit) {
  const std::size_t count = arrayLength(4);  // no entry is shorter
  admit(count, limit);
  admit(entries_ += count, kEntryLimit);
  return count;
}

}  // namespace tercet::detail::tmesh
