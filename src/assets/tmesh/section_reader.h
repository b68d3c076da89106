#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "assets/model_limits.h"
#include "assets/number_scan.h"
#include "assets/tmesh/layout.h"

struct XXH3_state_s;

namespace tercet::detail::tmesh {

// Fills its argument with the file's next bytes, or throws BadFile.
using ByteSource = std::function<void(std::span<std::byte>)>;

// Reads sections, one after another, straight into the fields that records.h names. It allocates nothing that the
// section has too few bytes left to fill. Throws BadFile.
class SectionReader {
 public:
  explicit SectionReader(ByteSource source);
  SectionReader(const SectionReader&) = delete;
  SectionReader& operator=(const SectionReader&) = delete;
  ~SectionReader();

  void begin(const SectionEntry& section);
  std::uint64_t bytesLeft() const { return left_; }

  // Passes over what is left of the section, and tells whether its checksum is right.
  bool finish();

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
    inPieces(values, [](std::span<const T>) { return true; });
  }

  template <class T>
  void floats(std::vector<T>& values) {
    inPieces(values, [](std::span<const T> piece) { return floatsAreFinite(std::as_bytes(piece)); });
  }

  void indices(std::vector<std::uint32_t>& values, std::size_t vertices) {
    inPieces(values, [vertices](std::span<const std::uint32_t> piece) { return allBelow(piece, vertices); });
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

  // Small enough to stay in the cache while it is filled, hashed and checked.
  static constexpr std::size_t kPieceBytes = std::size_t{1} << 17;

  template <class T, class Check>
  void inPieces(std::vector<T>& values, const Check& check) {
    const std::size_t count = arrayLength(sizeof(T));
    values.reserve(count);
    for (std::size_t done = 0; done < count; done = values.size()) {
      values.resize(std::min(count, done + kPieceBytes / sizeof(T)));
      const std::span<T> piece = std::span(values).subspan(done);
      read(std::as_writable_bytes(piece));
      sound_ = check(piece) && sound_;
    }
    skip(paddingAfter(count * sizeof(T)));
  }

  template <class T>
  void field(T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0);
    read(std::as_writable_bytes(std::span(&value, 1)));
  }
  void field(bool& flag) { flag = wordUpTo(1) == 1; }
  void field(std::string& text);
  void field(ShaderVariables& variables);

  void read(std::span<std::byte> target);
  void skip(std::uint64_t bytes);
  std::uint32_t wordUpTo(std::uint32_t most);
  std::size_t arrayLength(std::size_t elementBytes);
  std::size_t listLength(Limit limit);

  ByteSource source_;
  XXH3_state_s* hash_;
  std::uint64_t left_ = 0, checksum_ = 0;
  std::uint64_t entries_ = 0;  // of all lists
  bool sound_ = true;
  std::vector<StoredGeometry> geometries_;
  std::uint64_t storedBytes_ = 0, repeatedBytes_ = 0;  // of geometry
  std::vector<ImagePtr> images_;
  std::vector<MaterialPtr> materials_;
};

}  // namespace tercet::detail::tmesh
