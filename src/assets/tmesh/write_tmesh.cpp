#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <type_traits>

#include "assets/material_maps.h"
#include "assets/tmesh/checksums.h"
#include "assets/tmesh/geometry_hash.h"
#include "assets/tmesh/layout.h"
#include "assets/tmesh/packed_image.h"
#include "assets/tmesh/records.h"
#include "assets/tmesh/tmesh.h"
#include "core/files.h"

namespace tercet::detail {
namespace tmesh {
namespace {

// A model's materials and images, numbered in the order of their first use. Equal images get one number.
class SharedAssets {
 public:
  explicit SharedAssets(const ModelData& model) {
    for (const std::vector<MeshData>& parts : model.meshes) {
      for (const MeshData& part : parts) add(part.material.get());
    }
  }

  int numberOf(const void* asset) const { return numbers_.at(asset); }
  const std::vector<const Material*>& materials() const { return materials_; }
  const std::vector<const Image*>& images() const { return images_; }

 private:
  void add(const Material* material) {
    if (!numbers_.try_emplace(material, static_cast<int>(materials_.size())).second) return;
    materials_.push_back(material);
    for (const MaterialMap& slot : kMaterialMaps) add((material->*slot.member).image.get());
  }

  void add(const Image* image) {
    if (numbers_.contains(image)) return;
    const std::size_t size = image->pixels.size() * sizeof(Pixel);
    std::vector<const Image*>& alike = byHash_[XXH3_64bits(image->pixels.data(), size)];
    for (const Image* other : alike) {
      if (other->width != image->width || other->pixels != image->pixels) continue;
      numbers_[image] = numberOf(other);
      return;
    }
    numbers_[image] = static_cast<int>(images_.size());
    images_.push_back(image);
    alike.push_back(image);
  }

  std::map<const void*, int> numbers_{{nullptr, -1}};
  std::map<std::uint64_t, std::vector<const Image*>> byHash_;
  std::vector<const Material*> materials_;
  std::vector<const Image*> images_;
};

// The mirror of SectionReader.
class SectionWriter {
 public:
  SectionWriter(const SharedAssets& shared, std::vector<std::byte>& bytes) : shared_(shared), bytes_(bytes) {}

  template <class... Fields>
  void fields(const Fields&... values) {
    (field(values), ...);
  }

  template <class Enum>
  void choice(Enum value, Enum /*last*/) {
    field(static_cast<std::uint32_t>(value));
  }

  template <class Sequence>
  void array(const Sequence& values) {
    count(values.size());
    append(std::as_bytes(std::span(values)));
  }

  template <class T>
  void floats(const std::vector<T>& values) {
    array(values);
  }

  void indices(const std::vector<std::uint32_t>& values, std::size_t /*vertices*/) { array(values); }

  template <class List, class Transfer>
  void list(const List& entries, Limit /*limit*/, const Transfer& transfer) {
    count(entries.size());
    for (const auto& entry : entries) transfer(entry);
  }

  void images() {
    list(shared_.images(), kImageLimit, [this](const Image* image) {
      const PackedImage packed = packImage(*image);
      fields(packed.width, packed.height, static_cast<std::uint32_t>(packed.encoding));
      array(packed.bytes);
    });
  }

  template <class Transfer>
  void materials(const Transfer& transfer) {
    list(shared_.materials(), kMaterialLimit, [&](const Material* material) { transfer(*material); });
  }

  // It is stored again where a repeat would pass what a reader allows.
  void geometry(const std::vector<std::vector<MeshData>>& /*meshes*/, const MeshData& part) {
    StoredGeometry& stored = geometries_[hashGeometry(part)];
    const std::uint64_t allowed = std::min<std::uint64_t>(storedBytes_ * kMostExpansion, kMaxFileBytes);
    if (stored.bytes > 0 && repeatedBytes_ + stored.bytes <= allowed) {
      repeatedBytes_ += stored.bytes;
      return field(stored.index);
    }
    field(-1);
    const std::size_t start = bytes_.size();
    transferGeometry(*this, part);
    stored = {storedCount_++, bytes_.size() - start};
    storedBytes_ += stored.bytes;
  }

  template <class Asset>
  void reference(const std::shared_ptr<Asset>& asset) {
    field(shared_.numberOf(asset.get()));
  }

 private:
  struct StoredGeometry {
    int index = 0;
    std::uint64_t bytes = 0;
  };

  template <class T>
  void field(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0);
    append(std::as_bytes(std::span(&value, 1)));
  }
  void field(bool flag) { count(flag ? 1 : 0); }
  void field(const std::string& text) { array(text); }
  void field(const ShaderVariables& variables) {
    list(variables, kListLimit, [this](const auto& variable) { fields(variable.first, variable.second); });
  }

  void count(std::size_t number) { field(static_cast<std::uint32_t>(number)); }

  void append(std::span<const std::byte> more) {
    const std::size_t at = bytes_.size();
    bytes_.resize(at + more.size() + paddingAfter(more.size()));
    if (!more.empty()) std::memcpy(&bytes_[at], more.data(), more.size());
  }

  const SharedAssets& shared_;
  std::vector<std::byte>& bytes_;
  std::map<GeometryHash, StoredGeometry> geometries_;
  int storedCount_ = 0;
  std::uint64_t storedBytes_ = 0, repeatedBytes_ = 0;  // of geometry
};

std::vector<std::byte> encode(const ModelData& model) {
  Header header;
  forEachSection(model, [&](std::string_view, const auto&) { ++header.sections; });
  std::vector<std::byte> bytes(firstSectionAt(header));
  std::memcpy(bytes.data(), &header, sizeof header);

  const SharedAssets shared(model);
  SectionWriter writer(shared, bytes);
  std::size_t entryAt = sizeof header;
  forEachSection(model, [&](std::string_view tag, const auto& transfer) {
    const std::size_t start = bytes.size();
    transfer(writer);
    const SectionEntry entry{.tag = {tag[0], tag[1], tag[2], tag[3]}, .size = bytes.size() - start};
    std::memcpy(&bytes[entryAt], &entry, sizeof entry);
    entryAt += sizeof entry;
  });
  writeChecksums(bytes);
  return bytes;
}

}  // namespace
}  // namespace tmesh

std::vector<std::byte> encodeTmesh(const ModelData& model) { return tmesh::encode(model); }

}  // namespace tercet::detail
