// Against Maya's own exports of the same scenes, where the corpus is present.
#include <fstream>
#include <sstream>

#include "assets/animation/still_pose.h"
#include "fbx/fbx_file.h"
#include "import/import_model.h"

namespace tercet::test {
namespace {

std::vector<Vec3> referencePoints(const std::filesystem::path& obj) {
  std::ifstream lines(obj);
  std::vector<Vec3> points;
  for (std::string line; std::getline(lines, line);) {
    Vec3 p;
    if (line.starts_with("v ") && std::istringstream(line.substr(2)) >> p.x >> p.y >> p.z) points.push_back(p / 100.0f);
  }
  return points;
}

// The take that a row of the index names, or else the first.
const AnimationClip* clipFor(const detail::ModelData& model, const std::string& notes) {
  for (const AnimationClip& clip : model.animations) {
    if (notes.ends_with("take=" + clip.name)) return &clip;
  }
  return model.animations.empty() ? nullptr : &model.animations[0];
}

TEST(FbxCorpus, EveryPoseIsMayasOrIsWarnedOf) {
  const std::filesystem::path folder = gltfCorpus().parent_path() / "maya";
  std::ifstream index(folder / "index.tsv");
  if (!index) GTEST_SKIP() << "no corpus of Maya files at " << folder;
  std::string name, reference, frame, notes;
  std::getline(index, notes);
  int compared = 0;
  while (index >> name >> reference >> frame && std::getline(index, notes)) {
    SCOPED_TRACE(testing::Message() << name << " at frame " << frame);
    const auto says = [&](const char* word) { return notes.find(word) != std::string::npos; };
    const Result<detail::ModelData> model = detail::importModel(folder / name);
    ASSERT_EQ(!model, name.find("_6100_") != std::string::npos);
    if (!model) continue;
    if (const char* word = says("CACHE")    ? "cache"
                           : says("NURBS")  ? "NURBS"
                           : says("SUBDIV") ? "subdivision"
                                            : nullptr) {
      EXPECT_THAT(model.value().warnings, Mentions(word));
      continue;
    }

    const AnimationClip* clip = frame == "-" ? nullptr : clipFor(model.value(), notes);
    std::vector<Vec3> points;
    for (const detail::PlacedMesh& mesh : detail::stillPose(model.value(), clip, clip ? std::stof(frame) / 24 : 0)) {
      for (const MeshData& part : mesh.parts) points.insert(points.end(), part.positions.begin(), part.positions.end());
    }
    EXPECT_TRUE(samePoints(points, referencePoints(folder / reference), says("tolerance 0.01") ? 1e-4f : 1e-5f));
    ++compared;
  }
  EXPECT_GT(compared, 0);
}

}  // namespace
}  // namespace tercet::test
