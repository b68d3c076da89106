#include <tercet/tercet.h>

#include "support/near.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// One triangle, on a hull and again on its turret.
constexpr std::string_view kTank = R"({
  "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "hull", "mesh": 0, "children": [1]}, {"name": "turret", "mesh": 0, "translation": [0, 2, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0,0,0], "max": [1,1,0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
               "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

// Loads twice, expecting the same asset and a single warning that names `file`.
template <class Load>
auto placeholderFor(const std::string& file, const Load& load) {
  testing::internal::CaptureStderr();
  auto first = load(file);
  EXPECT_EQ(load(file), first) << file;
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::MatchesRegex("warning: [^\n]*" + file + "[^\n]*\n"));
  return first;
}

class Loading : public testing::Test {
 protected:
  ScratchFolder folder;
  fs::path tankFile = folder.write("models/Tank.gltf", kTank);
  Engine engine = Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value();
  World& world = engine.world();
};

TEST_F(Loading, EveryNameForAFileGivesOneModelThatIsReadOnce) {
  const ModelPtr model = world.meshes().loadModel("models/Tank.gltf");
  folder.write("models/Tank.gltf", "no longer a model");
  for (const std::string& name :
       {std::string("MODELS\\tank.gltf"), std::string("models/../models/./Tank.gltf"), tankFile.string()}) {
    EXPECT_EQ(world.meshes().loadModel(name), model) << name;
  }
  EXPECT_EQ(world.meshes().load("models/tank.gltf")->triangleCount(), 2U);
}

TEST_F(Loading, AModelSpawnsAsATreeOfNamedNodesThatShareItsMesh) {
  const Ref<WorldObject> tank = world.spawnModel("models/tank.gltf");
  tank->setPosition({5, 0, 0});
  const Ref<WorldObject> turret = tank->find<WorldObject>("turret");
  EXPECT_EQ(turret->path(), "/Tank/hull/turret");
  EXPECT_EQ(turret->mesh(), tank->find<WorldObject>("hull")->mesh());
  EXPECT_EQ(tank->worldBounds(), (Aabb{{5, 0, 0}, {6, 3, 0}}));
}

TEST_F(Loading, TheAssetRootDoesNotFollowTheWorkingFolder) {
  const fs::path before = fs::current_path();
  const fs::path besideProgram = Engine::create({.backend = Backend::Null}).value().world().assetRoot().folder();
  fs::current_path(folder.path());
  const AssetRoot relative("models");
  EXPECT_EQ(Engine::create({.backend = Backend::Null}).value().world().assetRoot().folder(), besideProgram);
  fs::current_path(before);
  EXPECT_EQ(relative.find("tank.gltf").value(), fs::canonical(tankFile));
}

TEST_F(Loading, AMissingOrBadModelIsAMagentaBoxAndOneWarning) {
  folder.write("cut.gltf", kTank.substr(0, 100));
  for (const char* file : {"absent.glb", "cut.gltf"}) {
    const MeshPtr mesh = placeholderFor(file, [&](const std::string& name) { return world.meshes().load(name); });
    EXPECT_EQ(mesh->triangleCount(), 12U);
    EXPECT_EQ(mesh->parts()[0].material->color, (Color{1, 0, 1}));
  }
}

TEST_F(Loading, AMissingOrBadImageIsAMagentaCheckerAndOneWarning) {
  folder.write("bad.png", "not an image");
  for (const char* file : {"absent.png", "bad.png"}) {
    const auto load = [&](const std::string& name) { return world.materials().loadImage(name); };
    EXPECT_EQ(placeholderFor(file, load)->at(0, 0), (Pixel{255, 0, 255}));
  }
}

TEST_F(Loading, AMissingEffectIsThePlaceholderAndOneWarning) {
  const auto load = [&](const std::string& name) { return world.effects().load(name); };
  EXPECT_EQ(placeholderFor("absent.hlsl", load)->name(), "placeholder");
}

TEST_F(Loading, TryingGivesTheErrorAndNoWarning) {
  testing::internal::CaptureStderr();
  EXPECT_THAT(world.meshes().tryLoadModel("absent.glb").error().message(), HasSubstr("absent.glb: no such file"));
  EXPECT_THAT(world.materials().tryLoadImage("models").error().message(), HasSubstr("is a folder"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Loading, UnloadingSparesAModelWhileOneOfItsMeshesIsHeld) {
  MeshPtr mesh = world.meshes().load("models/tank.gltf");
  const std::weak_ptr<const MeshModel> model = world.meshes().loadModel("models/tank.gltf");
  world.meshes().unloadUnused();
  EXPECT_EQ(world.meshes().load("models/tank.gltf"), mesh);
  mesh = nullptr;
  EXPECT_FALSE(model.expired());
  world.meshes().unloadUnused();
  EXPECT_TRUE(model.expired());
}

TEST_F(Loading, AModelCanBeUnloadedSomeTicksAfterItsLastObject) {
  const std::weak_ptr<const MeshModel> model = world.meshes().loadModel("models/tank.gltf");
  const Ref<WorldObject> tank = world.spawnModel(model.lock());
  const auto playAndUnload = [&] {
    for (int i = 0; i < 70; ++i) {
      engine.tick();
      engine.draw();
    }
    world.meshes().unloadUnused();
  };
  playAndUnload();
  EXPECT_FALSE(model.expired());
  tank->destroy();
  playAndUnload();
  EXPECT_TRUE(model.expired());
}

TEST_F(Loading, AFileThatWasMissingIsTriedAgainAfterUnloading) {
  placeholderFor("late.gltf", [&](const std::string& name) { return world.meshes().load(name); });
  folder.write("late.gltf", kTank);
  world.meshes().unloadUnused();
  EXPECT_EQ(world.meshes().loadModel("late.gltf")->name(), "late");
}

TEST_F(Loading, AnImageIsReadOnce) {
  ASSERT_TRUE((Image{1, 1, {{1, 2, 3}}}.savePng(folder / "Dot.png")));
  const ImagePtr image = world.materials().loadImage("dot.png");
  EXPECT_EQ(image->at(0, 0), (Pixel{1, 2, 3}));
  EXPECT_EQ(world.materials().loadImage("./DOT.PNG"), image);
}

TEST_F(Loading, AColourHasOneMaterialWhichBlendsIfItIsNotOpaque) {
  const MaterialPtr red = world.materials().color({1, 0, 0});
  EXPECT_EQ(world.materials().color({1, 0, 0}), red);
  EXPECT_EQ(red->alphaMode, AlphaMode::Opaque);
  EXPECT_EQ(world.materials().color({1, 0, 0, 0.5f})->alphaMode, AlphaMode::Blend);
}

TEST_F(Loading, AMaterialWithAnInvalidImageStopsTheProgram) {
  const ImagePtr image = std::make_shared<Image>(Image{2, 2});
  EXPECT_DEATH(world.materials().create({.normalMap = {image}}), "normalMap is 2 x 2 with 0 pixels");
}

TEST_F(Loading, TheSameShadersAndStatesAreOneEffectByAnyRoute) {
  EffectManager& effects = world.effects();
  const EffectPtr glass = effects.lit(RenderState::Transparent);
  EXPECT_EQ(glass->states(), RenderState::Transparent);
  EXPECT_EQ(effects.lit(RenderState::Transparent), glass);
  EXPECT_NE(effects.unlit(RenderState::Transparent), glass);
  EXPECT_EQ(effects.withStates(glass, RenderState::Opaque), effects.lit());
}

TEST_F(Loading, EachPartOfAMeshRendererIsSwappedAlone) {
  const Ref<WorldObject> object = world.spawn();
  const MeshRenderer wanted{world.meshes().sphere(), world.effects().unlit(), world.materials().color({0, 1, 0})};
  object->setMesh(world.meshes().box());
  object->setEffect(wanted.effect);
  object->setColor({0, 1, 0});
  object->setMesh(wanted.mesh);
  EXPECT_EQ(object->renderer(), wanted);
}

}  // namespace
}  // namespace tercet::test
