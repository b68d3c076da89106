// Times loading one large model as .tmesh, .glb and FBX, through Tercet and through Assimp.
// The files are in the system's cache, and each load starts with no memory kept from the last.
#include <assimp/scene.h>
#include <fmt/core.h>
#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <chrono>
#include <cmath>
#include <random>
#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "assets/tmesh/tmesh.h"
#include "core/files.h"
#include "fbx_terminators.h"
#include "import/import_model.h"
#include "import/optimize/optimize_model.h"

using namespace tercet;

namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

template <class T>
Result<T> orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return result;
}

// A ring with ripples. Both coordinates run from 0 to 1.
Vec3 ringPoint(Vec2 uv) {
  const Vec2 angle = 2 * kPi * glm::fract(uv);
  const float thickness = 0.4f + 0.03f * std::sin(17 * angle.x) * std::cos(9 * angle.y);
  const float reach = 1 + thickness * std::cos(angle.y);
  return {reach * std::cos(angle.x), thickness * std::sin(angle.y), -reach * std::sin(angle.x)};
}

// Assimp's structures own their arrays through plain pointers.
aiMesh* makeRing(unsigned columns, unsigned rows) {
  auto* mesh = new aiMesh;
  mesh->mName = "ring";
  mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  mesh->mNumVertices = (columns + 1) * (rows + 1);
  mesh->mVertices = new aiVector3D[mesh->mNumVertices];
  mesh->mNormals = new aiVector3D[mesh->mNumVertices];
  mesh->mTextureCoords[0] = new aiVector3D[mesh->mNumVertices];
  mesh->mNumUVComponents[0] = 2;
  for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
    const Vec2 uv = Vec2(i % (columns + 1), i / (columns + 1)) / Vec2(columns, rows), du(1e-3f, 0), dv(0, 1e-3f);
    const Vec3 point = ringPoint(uv);
    const Vec3 normal =
        glm::normalize(glm::cross(ringPoint(uv + du) - ringPoint(uv - du), ringPoint(uv + dv) - ringPoint(uv - dv)));
    mesh->mVertices[i] = {point.x, point.y, point.z};
    mesh->mNormals[i] = {normal.x, normal.y, normal.z};
    mesh->mTextureCoords[0][i] = {uv.x, uv.y, 0};
  }
  mesh->mNumFaces = 2 * columns * rows;
  mesh->mFaces = new aiFace[mesh->mNumFaces];
  for (unsigned i = 0; i < mesh->mNumFaces; ++i) {
    const unsigned low = i / 2 + i / 2 / columns, high = low + columns + 1;
    mesh->mFaces[i].mNumIndices = 3;
    mesh->mFaces[i].mIndices =
        i % 2 == 0 ? new unsigned[3]{low, low + 1, high + 1} : new unsigned[3]{low, high + 1, high};
  }
  return mesh;
}

void exportRing(const fs::path& folder, unsigned columns, unsigned rows) {
  aiScene scene;
  scene.mNumMeshes = scene.mNumMaterials = 1;
  scene.mMeshes = new aiMesh* [1] { makeRing(columns, rows) };
  scene.mMaterials = new aiMaterial* [1] { new aiMaterial };
  auto* node = new aiNode("ring");
  node->mNumMeshes = 1;
  node->mMeshes = new unsigned[1]{0};
  scene.mRootNode = new aiNode("root");
  scene.mRootNode->addChildren(1, &node);
  for (const auto& [format, name] : {std::pair{"glb2", "ring.glb"}, std::pair{"fbx", "ring.fbx"}}) {
    Assimp::Exporter exporter;
    if (exporter.Export(&scene, format, detail::toUtf8(folder / name)) != aiReturn_SUCCESS) {
      throw std::runtime_error(exporter.GetErrorString());
    }
  }
  const fs::path fbx = folder / "ring.fbx";
  static_cast<void>(orThrow(detail::replaceFile(fbx, withFbxTerminators(orThrow(detail::readFile(fbx)).value()))));
}

double millisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// As `tercet convert` does.
void convertRing(const fs::path& folder) {
  const Clock::time_point start = Clock::now();
  detail::ModelData model = orThrow(detail::importModel(folder / "ring.glb")).value();
  detail::optimizeModel(model);
  static_cast<void>(orThrow(detail::replaceFile(folder / "ring.tmesh", detail::encodeTmesh(model))));
  fmt::print("Converted in {:.1f} s, with detail levels of", millisecondsSince(start) / 1000);
  for (const DetailLevel& level : model.meshes.at(0).at(0).detailLevels) fmt::print(" {}", level.indices.size() / 3);
  fmt::print(" triangles\n");
}

// Freeing the model is not counted.
struct Load {
  double milliseconds;
  std::size_t triangles;
};

Load loadWithTercet(const fs::path& file) {
  const AssetRoot root(file.parent_path());
  MeshManager meshes(root, [](const fs::path& path) {
    Result<detail::ModelData> data = detail::importModel(path);
    if (data) data.value().warnings.clear();  // of the extensions that Assimp lists
    return data;
  });
  const Clock::time_point start = Clock::now();
  const ModelPtr model = orThrow(meshes.tryLoadModel(detail::toUtf8(file))).value();
  return {millisecondsSince(start), model->triangleCount()};
}

Load loadWithAssimp(const fs::path& file) {
  Assimp::Importer importer;
  const Clock::time_point start = Clock::now();
  const aiScene* scene = importer.ReadFile(detail::toUtf8(file), /*no post-processing*/ 0);
  Load load{millisecondsSince(start), 0};
  if (!scene) throw std::runtime_error(importer.GetErrorString());
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) load.triangles += mesh->mNumFaces;
  return load;
}

// Otherwise a later load would reuse pages that the system has already supplied, which a game's first load cannot.
void returnFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

struct Contender {
  const char* file;
  const char* reader;
  Load (*load)(const fs::path&);
  std::vector<double> times{};
};

// They take turns, so that a busy spell on the machine falls on all alike.
void race(const fs::path& folder, std::size_t triangles, int runs) {
  std::vector<Contender> contenders{{"ring.tmesh", "Tercet", loadWithTercet},
                                    {"ring.glb", "Assimp", loadWithAssimp},
                                    {"ring.fbx", "Assimp", loadWithAssimp},
                                    {"ring.glb", "Tercet", loadWithTercet},
                                    {"ring.fbx", "Tercet", loadWithTercet}};
  for (int run = 0; run < runs; ++run) {
    for (Contender& contender : contenders) {
      returnFreeMemory();
      const Load load = contender.load(folder / contender.file);
      if (load.triangles != triangles) {
        throw std::runtime_error(
            fmt::format("{} found {} triangles in {}", contender.reader, load.triangles, contender.file));
      }
      contender.times.push_back(load.milliseconds);
    }
  }
  fmt::print("{} triangles, {} runs\n{:<12}{:<8}{:>8}{:>12}{:>10}{:>18}\n", triangles, runs, "file", "reader", "MB",
             "median ms", "best ms", "times the .tmesh");
  const auto middle = static_cast<std::size_t>(runs / 2);
  for (Contender& contender : contenders) {
    std::ranges::sort(contender.times);
    fmt::print("{:<12}{:<8}{:>8.1f}{:>12.1f}{:>10.1f}{:>18.1f}\n", contender.file, contender.reader,
               static_cast<double>(fs::file_size(folder / contender.file)) / 1e6, contender.times[middle],
               contender.times[0], contender.times[middle] / contenders[0].times[middle]);
  }
}

}  // namespace

int main(int argc, char** argv) {
  unsigned rows = 500;
  int runs = 7;
  std::string kept;
  CLI::App parser("Times loading one model as .tmesh, .glb and FBX");
  parser.add_option("--rows", rows, "The model has 4 x rows x rows triangles")->check(CLI::Range(4u, 2000u));
  parser.add_option("--runs", runs, "Loads of each file")->check(CLI::Range(1, 1000));
  parser.add_option("--keep", kept, "Write the files in this folder, and leave them")->check(CLI::ExistingDirectory);
  CLI11_PARSE(parser, argc, argv);

  const fs::path folder = kept.empty()
                              ? fs::temp_directory_path() / fmt::format("tercet-loading-{:08x}", std::random_device()())
                              : fs::absolute(detail::fromUtf8(kept));
  int status = 0;
  try {
    fs::create_directories(folder);
    exportRing(folder, 2 * rows, rows);
    convertRing(folder);
    race(folder, std::size_t{4} * rows * rows, runs);
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    status = 1;
  }
  std::error_code ignored;
  if (kept.empty()) fs::remove_all(folder, ignored);
  return status;
}
