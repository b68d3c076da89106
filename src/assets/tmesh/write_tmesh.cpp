#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <type_traits>
#include <utility>

#include "assets/material_maps.h"
#include "assets/tmesh/array_sections.h"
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

struct OutgoingSection {
  Tag tag;
  std::vector<std::byte> fields;
  std::span<const std::byte> elements{};  // of a long array, still in the model
};

// The mirror of SectionReader.
class SectionWriter {
 public:
  SectionWriter(const SharedAssets& shared, std::size_t longArrayBytes)
      : shared_(shared), longArrayBytes_(longArrayBytes) {}

  // Makes a section of the fields since the last.
  void endSection(std::string_view tag) {
    sections_.push_back({{tag[0], tag[1], tag[2], tag[3]}, std::exchange(bytes_, {})});
  }

  const std::vector<OutgoingSection>& sections() const { return sections_; }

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
    longArray(values, {});
  }

  void indices(const std::vector<std::uint32_t>& values, std::size_t vertices) {
    const auto bound = static_cast<std::uint32_t>(vertices);
    longArray(values, std::as_bytes(std::span(&bound, 1)));
  }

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
    const std::size_t start = bytes_.size() + arrayBytes_;
    transferGeometry(*this, part);
    stored = {storedCount_++, bytes_.size() + arrayBytes_ - start};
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
  void longArray(const std::vector<T>& values, std::span<const std::byte> prefix) {
    const std::span<const std::byte> elements = std::as_bytes(std::span(values));
    if (elements.size() < longArrayBytes_) return array(values);
    field(kInOwnSection);
    sections_.push_back({kArrayTag<T>, {prefix.begin(), prefix.end()}, elements});
    arrayBytes_ += elements.size();
  }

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
  std::size_t longArrayBytes_;
  std::vector<std::byte> bytes_;
  std::vector<OutgoingSection> sections_;
  std::size_t arrayBytes_ = 0;  // in sections of their own
  std::map<GeometryHash, StoredGeometry> geometries_;
  int storedCount_ = 0;
  std::uint64_t storedBytes_ = 0, repeatedBytes_ = 0;  // of geometry
};

std::vector<std::byte> framed(const std::vector<OutgoingSection>& sections) {
  const Header header{.sections = static_cast<std::uint32_t>(sections.size())};
  std::vector<std::byte> file(firstSectionAt(header));
  std::memcpy(file.data(), &header, sizeof header);
  std::size_t size = file.size();
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const SectionEntry entry{.tag = sections[i].tag, .size = sections[i].fields.size() + sections[i].elements.size()};
    std::memcpy(&file[sizeof header + i * sizeof entry], &entry, sizeof entry);
    size += static_cast<std::size_t>(entry.size);
  }
  file.reserve(size);
  for (const OutgoingSection& section : sections) {
    file.insert(file.end(), section.fields.begin(), section.fields.end());
    file.insert(file.end(), section.elements.begin(), section.elements.end());
  }
  writeChecksums(file);
  return file;
}

}  // namespace
}  // namespace tmesh

std::vector<std::byte> encodeTmesh(const ModelData& model, std::size_t longArrayBytes) {
  const tmesh::SharedAssets shared(model);
  tmesh::SectionWriter writer(shared, longArrayBytes);
  tmesh::forEachSection(model, [&](std::string_view tag, const auto& transfer) {
    transfer(writer);
    writer.endSection(tag);
  });
  return tmesh::framed(writer.sections());
}

}  // namespace tercet::detail
