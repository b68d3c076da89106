#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "assets/model_faults.h"
#include "assets/tmesh/tmesh.h"
#include "import/import_model.h"
#include "import/optimize/optimize_model.h"
#include "import/optimize/triangle_tree.h"
#include "support/scratch_folder.h"
#include "tmesh/sample_models.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::IsEmpty;
using Indices = std::vector<std::uint32_t>;

Vec3 flatPoint(Vec2 uv) { return {uv, 0}; }
Vec3 hillyPoint(Vec2 uv) { return {uv, 0.1f * std::sin(7 * uv.x) * std::cos(5 * uv.y)}; }

MeshData optimized(MeshData part) {
  ModelData model = modelOf({std::move(part)});
  detail::optimizeModel(model);
  EXPECT_EQ(detail::faultIn(model), "");
  return model.meshes[0][0];
}

template <class T>
void appendVertexBytes(std::string& bytes, const std::vector<T>& values, std::size_t vertex, std::size_t each = 1) {
  if (!values.empty()) bytes.append(reinterpret_cast<const char*>(&values[vertex * each]), sizeof(T) * each);
}

// A hash of each triangle, line or point with all that its vertices carry, whatever their order in the part.
std::vector<std::size_t> surfaceOf(const MeshData& part) {
  std::vector<std::size_t> vertices(part.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    std::string bytes;
    const auto add = [&](const auto&... arrays) { (appendVertexBytes(bytes, arrays, i), ...); };
    add(part.positions, part.normals, part.tangents, part.uv0, part.uv1, part.colors, part.dualQuaternion);
    appendVertexBytes(bytes, part.jointWeights, i, part.jointsPerVertex());
    for (const MorphTarget& target : part.morphTargets) {
      for (const std::vector<Vec3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
        if (!offsets->empty() && (*offsets)[i] != Vec3(0)) add(*offsets);
        bytes += ';';
      }
    }
    vertices[i] = std::hash<std::string>()(bytes);
  }
  const std::size_t corners = part.topology == Topology::Triangles ? 3 : part.topology == Topology::Lines ? 2 : 1;
  std::vector<std::size_t> shapes(part.indexCount() / corners);
  for (std::size_t i = 0; i < part.indexCount(); ++i) {
    shapes[i / corners] = shapes[i / corners] * 31 + vertices[part.indices.empty() ? i : part.indices[i]];
  }
  std::ranges::sort(shapes);
  return shapes;
}

float distanceToSurface(Vec3 point, const std::vector<Vec3>& at, const Indices& indices) {
  float least = 1e9f;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 a = at[indices[i]], b = at[indices[i + 1]], c = at[indices[i + 2]];
    least = std::min(least, glm::distance(point, Mat3(a, b, c) * detail::nearestShares(point, a, b, c)));
  }
  return least;
}

Vec3 randomPointOf(const std::vector<Vec3>& at, const Indices& indices, std::mt19937& random) {
  const std::size_t first = random() % (indices.size() / 3) * 3;
  const Vec3 shares = Vec3(random() % 100, random() % 100, random() % 100) + 0.01f;
  return Mat3(at[indices[first]], at[indices[first + 1]], at[indices[first + 2]]) * shares /
         (shares.x + shares.y + shares.z);
}

std::set<std::pair<std::uint32_t, std::uint32_t>> openEdgesOf(const Indices& indices) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> open;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::uint32_t from = indices[i], to = indices[i / 3 * 3 + (i + 1) % 3];
    if (open.erase({to, from}) == 0) open.emplace(from, to);
  }
  return open;
}

TEST(Optimize, WeldsOnlyVerticesThatAgreeInEverything) {
  MeshData part{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}}};
  EXPECT_EQ(optimized(part).positions.size(), 4u);

  // More arrays, and a wider one, than the library compares at once.
  part.morphTargets.resize(40, {.positions = std::vector(6, Vec3(1)), .normals = std::vector(6, Vec3(0))});
  part.jointWeights.resize(6 * 40, {0, 1.0f / 40});
  EXPECT_EQ(optimized(part).positions.size(), 4u);
  EXPECT_THAT(optimized(part).morphTargets[0].normals, IsEmpty());
  part.morphTargets[20].positions[3].x = 2;
  EXPECT_EQ(optimized(part).positions.size(), 5u);
  part.jointWeights[4 * 40 + 39].joint = 7;
  EXPECT_EQ(optimized(part).positions.size(), 6u);
  EXPECT_EQ(surfaceOf(optimized(part)), surfaceOf(part));
}

TEST(Optimize, KeepsEverySurfaceAndTheOrderOfBlendedTriangles) {
  for (const std::vector<MeshData>& parts : modelWithEverything().meshes) {
    for (const MeshData& part : parts) EXPECT_EQ(surfaceOf(optimized(part)), surfaceOf(part));
  }
  MeshData glass = sheet(6, hillyPoint);
  glass.material = std::make_shared<Material>(Material{.alphaMode = AlphaMode::Blend});
  const MeshData result = optimized(glass);
  for (std::size_t i = 0; i < glass.indices.size(); ++i) {
    ASSERT_EQ(result.positions[result.indices[i]], glass.positions[glass.indices[i]]);
  }
}

TEST(DetailLevels, StayWithinTheirErrorsAndKeepTheirBorders) {
  const MeshData part = optimized(sheet(24, hillyPoint));
  ASSERT_GE(part.detailLevels.size(), 2u);
  std::mt19937 random(1);
  std::size_t finer = part.indices.size();
  for (const DetailLevel& level : part.detailLevels) {
    EXPECT_LT(level.indices.size(), std::exchange(finer, level.indices.size()));
    EXPECT_EQ(openEdgesOf(level.indices), openEdgesOf(part.indices));
    float farthest = 0;
    for (int i = 0; i < 60; ++i) {
      for (const auto& [from, to] :
           {std::pair{&part.indices, &level.indices}, std::pair{&level.indices, &part.indices}}) {
        farthest =
            std::max(farthest, distanceToSurface(randomPointOf(part.positions, *from, random), part.positions, *to));
      }
    }
    EXPECT_LE(farthest, level.error);
    EXPECT_GT(farthest, level.error / 20) << "an error so cautious would keep the level from being used";
  }
}

TEST(DetailLevels, CountWhatAFlatSurfaceCarries) {
  const MeshData flat = sheet(12, flatPoint);
  const auto errorWith = [&](const std::function<void(MeshData&, std::size_t, float)>& paint) {
    MeshData part = flat;
    for (std::size_t i = 0; i < flat.positions.size(); ++i) paint(part, i, i % 2 == 0 ? 1.0f : 0.0f);
    return optimized(part).detailLevels.at(0).error;
  };
  EXPECT_LT(errorWith([](MeshData&, std::size_t, float) {}), 0.01f);
  EXPECT_GT(errorWith([](MeshData& p, std::size_t, float x) { p.colors.push_back({x, x, x}); }), 0.05f);
  EXPECT_GT(errorWith([](MeshData& p, std::size_t i, float x) { p.uv0[i].x += 0.1f * x; }), 0.05f);
  EXPECT_GT(errorWith([](MeshData& p, std::size_t, float x) {
              p.jointWeights.push_back({x > 0 ? 1u : 0u, 1});
            }),
            0.05f);
  EXPECT_GT(errorWith([](MeshData& p, std::size_t, float x) {
              p.morphTargets.resize(1);
              p.morphTargets[0].positions.emplace_back(0, 0, x);
            }),
            0.2f);
}

TEST(DetailLevels, AreNotMadeWithoutNormalsNorPiledUp) {
  MeshData part = optimized(sheet(12, hillyPoint));
  EXPECT_EQ(optimized(part).detailLevels.size(), part.detailLevels.size());
  part.normals.clear();
  EXPECT_THAT(optimized(part).detailLevels, IsEmpty());
}

TEST(TriangleTree, FindsWhatBruteForceFinds) {
  const MeshData part = sheet(9, hillyPoint);
  const std::vector<Vec3>& at = part.positions;
  const detail::TriangleTree tree(at, part.indices);
  std::mt19937 random(2);
  std::uint32_t hint = 0;
  for (int i = 0; i < 100; ++i) {
    const Vec3 point = Vec3(random() % 200, random() % 200, random() % 200) / 100.0f - 0.5f;
    const float found = tree.leastCost(point, 0, hint, [&](const detail::Corners& corners) {
      return distanceToSurface(point, at, {corners.begin(), corners.end()});
    });
    EXPECT_NEAR(found, distanceToSurface(point, at, part.indices), 1e-5f);
    for (int j = 0; j < 50; ++j)
      EXPECT_LE(found, glm::distance(point, randomPointOf(at, part.indices, random)) + 1e-5f);
  }
}

void expectSameSurfaces(const std::vector<MeshData>& after, const std::vector<MeshData>& before) {
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_TRUE(surfaceOf(after[i]) == surfaceOf(before[i])) << "part " << i;
    EXPECT_EQ(spelledOut(after[i].material), spelledOut(before[i].material));
  }
}

TEST(TmeshCorpus, EveryGltfComesThroughUnchanged) {
  const std::vector<std::filesystem::path> files = gltfCorpusFiles();
  if (files.empty()) GTEST_SKIP() << "no corpus at " << gltfCorpus();
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file);
    ModelData before = detail::importModel(file).value(), after = before;
    detail::optimizeModel(after);
    after = detail::readTmesh(detail::encodeTmesh(after), "").value();
    ASSERT_EQ(after.meshes.size(), before.meshes.size());
    for (std::size_t i = 0; i < after.meshes.size(); ++i) expectSameSurfaces(after.meshes[i], before.meshes[i]);
    before.meshes = after.meshes = {};
    EXPECT_TRUE(spelledOut(after) == spelledOut(before));
  }
}

}  // namespace
}  // namespace tercet::test
