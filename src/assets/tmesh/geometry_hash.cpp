#include "assets/tmesh/geometry_hash.h"

#include <xxhash.h>

#include <span>

#include "assets/tmesh/records.h"

namespace tercet::detail {
namespace {

// Takes the fields that a SectionWriter would, and keeps a hash of each.
class FieldHasher {
 public:
  template <class Sequence>
  void array(const Sequence& values) {
    hashes_.push_back(XXH3_128bits(values.data(), std::span(values).size_bytes()));
  }
  template <class T>
  void floats(const std::vector<T>& values) {
    array(values);
  }
  void indices(const std::vector<std::uint32_t>& values, std::size_t /*vertices*/) { array(values); }
  void fields(const std::string& name) { array(name); }
  void fields(float number) { array(std::span(&number, 1)); }
  void choice(Topology topology, Topology /*last*/) { array(std::span(&topology, 1)); }

  template <class List, class Transfer>
  void list(const List& entries, Limit /*limit*/, const Transfer& transfer) {
    hashes_.push_back({entries.size(), 0});
    for (const auto& entry : entries) transfer(entry);
  }

  GeometryHash whole() const {
    const XXH128_hash_t hash = XXH3_128bits(hashes_.data(), std::span(hashes_).size_bytes());
    return {hash.low64, hash.high64};
  }

 private:
  std::vector<XXH128_hash_t> hashes_;
};

}  // namespace

GeometryHash hashGeometry(const MeshData& part) {
  FieldHasher hasher;
  tmesh::transferGeometry(hasher, part);
  return hasher.whole();
}

}  // namespace tercet::detail
