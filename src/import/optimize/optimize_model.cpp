#include "import/optimize/optimize_model.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "assets/tmesh/geometry_hash.h"
#include "import/optimize/detail_levels.h"

namespace tercet::detail {
namespace {

// How much worse the vertex cache may do for the sake of less overdraw.
constexpr float kOverdrawThreshold = 1.05f;

constexpr std::uint32_t kUnusedVertex = ~0u;

// Every array that has equally many elements for each vertex.
template <class Visit>
void forEachVertexArray(MeshData& part, const Visit& visit) {
  const auto each = [&](auto&... arrays) { (visit(arrays), ...); };
  each(part.positions, part.normals, part.tangents, part.uv0, part.uv1, part.colors, part.jointWeights,
       part.dualQuaternion);
  for (MorphTarget& target : part.morphTargets) each(target.positions, target.normals, target.tangents);
}

// `places` gives each vertex its new index, below `count`, or kUnusedVertex.
void moveVertices(MeshData& part, const std::vector<std::uint32_t>& places, std::size_t count) {
  forEachVertexArray(part, [&]<class T>(std::vector<T>& values) {
    const std::size_t each = values.size() / places.size();
    std::vector<T> moved(count * each);
    for (std::size_t vertex = 0; each > 0 && vertex < places.size(); ++vertex) {
      if (places[vertex] != kUnusedVertex) std::copy_n(&values[vertex * each], each, &moved[places[vertex] * each]);
    }
    values = std::move(moved);
  });
  for (std::uint32_t& index : part.indices) index = places[index];
}

void dropEmptyOffsets(MeshData& part) {
  for (MorphTarget& target : part.morphTargets) {
    for (std::vector<Vec3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
      if (std::ranges::all_of(*offsets, [](Vec3 offset) { return offset == Vec3(0); })) offsets->clear();
    }
  }
}

// meshoptimizer compares at most 16 streams of 256 bytes, so each round refines the classes that the last one found.
void weld(MeshData& part) {
  constexpr std::size_t kMostStreams = 16, kMostStreamBytes = 256;
  const std::size_t vertices = part.positions.size();
  std::vector<meshopt_Stream> waiting;
  forEachVertexArray(part, [&](const auto& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    const std::size_t stride = bytes.size() / vertices;
    for (std::size_t at = 0; at < stride; at += kMostStreamBytes) {
      waiting.push_back({&bytes[at], std::min(stride - at, kMostStreamBytes), stride});
    }
  });

  std::vector<std::uint32_t> corners = part.indices;
  corners.resize((corners.size() + 2) / 3 * 3, part.indices[0]);  // it wants whole triangles, of lines and points too
  std::vector<std::uint32_t> classes(vertices), refined(vertices);
  std::size_t count = 0;
  while (!waiting.empty()) {
    std::vector<meshopt_Stream> round{{classes.data(), sizeof classes[0], sizeof classes[0]}};
    for (; round.size() < kMostStreams && !waiting.empty(); waiting.pop_back()) round.push_back(waiting.back());
    count = meshopt_generateVertexRemapMulti(refined.data(), corners.data(), corners.size(), vertices, round.data(),
                                             round.size());
    std::swap(classes, refined);
  }
  moveVertices(part, classes, count);
}

void orderTriangles(MeshData& part) {
  std::uint32_t* indices = part.indices.data();
  meshopt_optimizeVertexCache(indices, indices, part.indices.size(), part.positions.size());
  meshopt_optimizeOverdraw(indices, indices, part.indices.size(), &part.positions[0].x, part.positions.size(),
                           sizeof(Vec3), kOverdrawThreshold);
  std::vector<std::uint32_t> places(part.positions.size());
  const std::size_t count =
      meshopt_optimizeVertexFetchRemap(places.data(), indices, part.indices.size(), places.size());
  moveVertices(part, places, count);
}

// The order of blended triangles shows in the picture.
bool isBlended(const MeshData& part) { return part.material && part.material->alphaMode == AlphaMode::Blend; }

void optimizePart(MeshData& part) {
  part.detailLevels.clear();
  if (part.positions.empty()) return;
  if (part.indices.empty()) {
    part.indices.resize(part.positions.size());
    std::iota(part.indices.begin(), part.indices.end(), 0u);
  }
  dropEmptyOffsets(part);
  weld(part);
  if (part.topology != Topology::Triangles) return;

  if (!isBlended(part)) orderTriangles(part);
  part.detailLevels = makeDetailLevels(part);
  if (isBlended(part)) return;
  for (DetailLevel& level : part.detailLevels) {
    meshopt_optimizeVertexCache(level.indices.data(), level.indices.data(), level.indices.size(),
                                part.positions.size());
  }
}

}  // namespace

void optimizeModel(ModelData& model) {
  std::map<std::pair<GeometryHash, bool>, const MeshData*> done;
  for (std::vector<MeshData>& parts : model.meshes) {
    for (MeshData& part : parts) {
      const auto [first, isNew] = done.try_emplace({hashGeometry(part), isBlended(part)}, &part);
      if (isNew) {
        optimizePart(part);
        continue;
      }
      MaterialPtr own = std::move(part.material);
      part = *first->second;
      part.material = std::move(own);
    }
  }
}

}  // namespace tercet::detail
