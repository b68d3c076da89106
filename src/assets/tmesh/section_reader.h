#pragma once

#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "assets/model_limits.h"
#include "assets/number_scan.h"
#include "assets/tmesh/array_sections.h"

namespace tercet::detail::tmesh {

// Reads sections, one after another, into the fields that records.h names. It allocates nothing that the section has
// too few bytes left to fill. Throws BadFile.
class SectionReader {
 public:
  explicit SectionReader(std::vector<ArraySection> arrays) : arrays_(std::move(arrays)) {}

  // Fields come from `stream` from now on.
  void begin(SectionStream& stream) { stream_ = &stream; }

  std::size_t unusedArrays() const { return arrays_.size() - usedArrays_; }

  // Whether all that went through floats() and indices() was finite and in range.
  bool longArraysAreSound() const { return sound_; }

  template <class... Fields>
  void fields(Fields&... values) {
    (field(values), ...);
  }

  template <class Enum>
  void choice(Enum& value, Enum last) {
    value = static_cast<Enum>(wordUpTo(static_cast<std::uint32_t>(last)));
  }

  template <class T>
  void array(std::vector<T>& values) {
    stream_->readArray(values, stream_->word(), [](std::span<const T>) { return true; });
  }

  template <class T>
  void floats(std::vector<T>& values) {
    longArray(values, 0, [](std::span<const T> piece) { return floatsAreFinite(std::as_bytes(piece)); });
  }

  void indices(std::vector<std::uint32_t>& values, std::size_t vertices) {
    longArray(values, vertices, [vertices](std::span<const std::uint32_t> piece) { return allBelow(piece, vertices); });
  }

  // It grows as entries are read, so a false count costs nothing.
  template <class T, class Transfer>
  void list(std::vector<T>& entries, Limit limit, const Transfer& transfer) {
    for (std::size_t left = listLength(limit); left > 0; --left) transfer(entries.emplace_back());
  }

  void images();

  template <class Transfer>
  void materials(const Transfer& transfer) {
    list(materials_, kMaterialLimit, [&](MaterialPtr& entry) {
      Material material;
      transfer(material);
      entry = std::make_shared<const Material>(std::move(material));
    });
  }

  // `part` is the last one in `meshes`.
  void geometry(const std::vector<std::vector<MeshData>>& meshes, MeshData& part);

  void reference(ImagePtr& image);
  void reference(MaterialPtr& material);

 private:
  struct StoredGeometry {
    std::size_t mesh, part;
    std::uint64_t bytes;
  };

  template <class T, class Check>
  void longArray(std::vector<T>& values, std::size_t vertices, const Check& check) {
    if (const std::uint32_t count = stream_->word(); count != kInOwnSection) {
      sound_ = stream_->readArray(values, count, check) && sound_;
      return;
    }
    ArraySection* next = unusedArrays() > 0 ? &arrays_[usedArrays_++] : nullptr;
    std::vector<T>* ready = next ? std::get_if<std::vector<T>>(&next->values) : nullptr;
    if (!ready || next->vertices != vertices)
      reject("does not find the {} section that it needs", spelled(kArrayTag<T>));
    sound_ = sound_ && next->sound;
    values = std::move(*ready);
    arrayBytes_ += values.size() * sizeof(T);
  }

  template <class T>
  void field(T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0);
    stream_->read(std::as_writable_bytes(std::span(&value, 1)));
  }
  void field(bool& flag) { flag = wordUpTo(1) == 1; }
  void field(std::string& text);
  void field(ShaderVariables& variables);

  std::uint32_t wordUpTo(std::uint32_t most);
  std::size_t arrayLength(std::size_t elementBytes);
  std::size_t listLength(Limit limit);

  SectionStream* stream_ = nullptr;
  std::vector<ArraySection> arrays_;
  std::size_t usedArrays_ = 0;
  std::uint64_t arrayBytes_ = 0;  // of those used
  std::uint64_t entries_ = 0;     // of all lists
  bool sound_ = true;
  std::vector<StoredGeometry> geometries_;
  std::uint64_t storedBytes_ = 0, repeatedBytes_ = 0;  // of geometry
  std::vector<ImagePtr> images_;
  std::vector<MaterialPtr> materials_;
};

}  // namespace tercet::detail::tmesh
