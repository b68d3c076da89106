#include "assets/asset_files.h"

namespace tercet::test {
namespace {

class Background : public testing::Test {
 protected:
  Background() {
    files.save("boat.obj", objSquare("hull", 2));
    files.save("red.png", kRedPixel);
  }

  template <class Asset>
  std::function<void(const Asset&)> note(const std::string& what) {
    return [this, what](const Asset&) { log.push_back(fmt::format("{} in tick {}", what, world.tick())); };
  }

  SavedFiles files;
  std::vector<std::string> log;
  Engine engine = Engine::create({.assetRoot = files.path(), .backend = Backend::Null}).value();
  World& world = engine.world();
  MeshManager& meshes = world.meshes();
};

TEST_F(Background, WithNoClockLoadsFinishInOrderAsTheNextTickStarts) {
  world.everyTick([&](float) { log.emplace_back("game code"); });
  meshes.loadModelInBackground("boat.obj", [&](const ModelPtr& model) {
    note<ModelPtr>("model")(model);
    meshes.loadInBackground("boat.obj", note<MeshPtr>("known mesh"));
  });
  world.materials().loadImageInBackground("red.png", note<ImagePtr>("image"));
  meshes.tryLoadModelInBackground("absent.obj", note<Result<ModelPtr>>("error"));
  EXPECT_EQ(meshes.pendingLoads(), 2);
  EXPECT_EQ(world.materials().pendingLoads(), 1);
  EXPECT_THAT(log, testing::IsEmpty());

  engine.tick(2);
  EXPECT_THAT(log, testing::ElementsAre("model in tick 1", "image in tick 1", "error in tick 1", "game code",
                                        "known mesh in tick 2", "game code"));
  EXPECT_EQ(meshes.pendingLoads() + world.materials().pendingLoads(), 0);
}

TEST_F(Background, EveryWayOfAskingGivesOneAsset) {
  std::vector<ModelPtr> models;
  for (const char* name : {"boat.obj", "BOAT.obj"}) {
    meshes.loadModelInBackground(name, [&](const ModelPtr& model) { models.push_back(model); });
  }
  world.materials().loadImageInBackground("red.png");
  const ModelPtr meanwhile = meshes.loadModel("boat.obj");
  engine.tick();
  EXPECT_THAT(models, testing::ElementsAre(meanwhile, meanwhile));

  files.save("red.png", "it is not read again");
  EXPECT_EQ(world.materials().loadImage("red.png")->at(0, 0), kRedPixel);
}

TEST_F(Background, ABadFileGivesItsErrorOrAPlaceholderAndOneWarning) {
  files.save("bad.obj", "v 1 2\n");
  std::string error;
  std::vector<MeshPtr> given;
  testing::internal::CaptureStderr();
  meshes.tryLoadModelInBackground("bad.obj", [&](const Result<ModelPtr>& model) { error = model.error().message(); });
  for (int i = 0; i < 2; ++i) meshes.loadInBackground("bad.obj", [&](const MeshPtr& mesh) { given.push_back(mesh); });
  engine.tick();
  EXPECT_THAT(error, testing::HasSubstr("bad.obj:1: "));
  EXPECT_THAT(given, testing::ElementsAre(meshes.load("bad.obj"), meshes.load("bad.obj")));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: " + error + "\n");
}

TEST_F(Background, AnImageThatNothingUsesCanBeUnloaded) {
  ImagePtr image = world.materials().loadImage("red.png");
  const std::weak_ptr<const Image> watched = image;
  world.materials().unloadUnused();
  EXPECT_EQ(world.materials().loadImage("red.png"), image);
  image = nullptr;
  world.materials().unloadUnused();
  EXPECT_TRUE(watched.expired());
}

}  // namespace
}  // namespace tercet::test
