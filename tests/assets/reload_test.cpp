#include "assets/asset_files.h"

namespace tercet::test {
namespace {

std::string hlslOfColor(std::string_view rgb) {
  return fmt::format(R"(#include "tercet.hlsli"
float4 vertexMain(float3 position : POSITION) : SV_Position {{ return float4(position.xy, 0.5, 1); }}
float4 pixelMain() : SV_Target {{ return float4({}, 1); }})",
                     rgb);
}

// A card on the last of `nodes`, which each clip holds at its own X.
detail::ModelData cardWithClips(float side, int nodes, const std::vector<std::pair<std::string, float>>& clips) {
  detail::ModelData model;
  model.meshes = {{squareOf(side)}};
  model.nodes.resize(static_cast<std::size_t>(nodes));
  model.nodes.back() = {.name = "card", .mesh = 0};
  model.animations.reserve(clips.size());
  for (const auto& [name, x] : clips) {
    model.animations.push_back({name, 0, 1, {{.node = nodes - 1, .times = {0, 1}, .values = {x, 0, 0, x, 0, 0}}}});
  }
  return model;
}

class Reload : public testing::Test {
 protected:
  Reload() { frameSquares(world); }

  // One tick sees a change, and the next sees that the file has settled.
  std::ptrdiff_t shown(Pixel color) {
    engine.tick(2);
    engine.draw();
    return pixelsLike(engine.capture(), color);
  }

  std::string warningsInSomeTicks() {
    testing::internal::CaptureStderr();
    engine.tick(6);
    return testing::internal::GetCapturedStderr();
  }

  static auto oneWarningOf(const std::string& file) {
    return testing::MatchesRegex("warning: [^\n]*" + file + "[^\n]*the version before stays\n");
  }

  SavedFiles files;
  Engine engine =
      Engine::create({.width = 32, .height = 32, .assetRoot = files.path(), .headless = true, .reloadAssets = true})
          .value();
  World& world = engine.world();
};

TEST_F(Reload, ObjectsShowTheNewModelHoweverTheyWereMadeAndNoneIsVisited) {
  files.save("pair.obj", objSquare("left", 1, -1) + objSquare("right", 1, 1));
  const MeshPtr first = world.meshes().load("pair.obj");
  spawnUnlit(world, first)->setPosition({0, 3, 0});
  spawnUnlit(world, world.meshes().loadAnimated("pair.obj"))->setPosition({0, -3, 0});
  const Ref<WorldObject> tree = world.spawnModel("pair.obj");
  for (const char* name : {"left", "right"}) tree->find<WorldObject>(name)->setEffect(world.effects().unlit());
  EXPECT_EQ(shown(kWhitePixel), 3 * (16 + 16));

  for (const int side : {2, 1, 2}) {
    files.save("pair.obj", objSquare("right", static_cast<float>(side), 1) + objSquare("left", 0.5f, -1));
    EXPECT_EQ(shown(kWhitePixel), 3 * (16 * side * side + 4));
    EXPECT_EQ(world.tickStats().objectsVisited, 0U);
  }
  EXPECT_EQ(tree->find<WorldObject>("left")->worldBounds().size().x, 0.5f);
  EXPECT_EQ(spawnUnlit(world, first)->mesh(), world.meshes().load("pair.obj"));
  EXPECT_EQ(first->bounds().max.x, 1.5f);
}

TEST_F(Reload, AnAnimatedModelGoesOnWithTheClipsAndBonesThatKeepTheirNames) {
  files.save("card.tmesh", cardWithClips(1, 1, {{"Left", -1}, {"Right", 1}}));
  const Ref<WorldObject> right = world.spawnModel("card.tmesh");
  const Ref<WorldObject> left = spawnUnlit(world, world.meshes().loadAnimated("card.tmesh"));
  right->setEffect(world.effects().unlit());
  right->animator().play("Right");
  left->animator().play("Left");
  const Ref<Node> bone = right->animator().bone("card");
  EXPECT_EQ(shown(kWhitePixel), 2 * 16);

  files.save("card.tmesh", cardWithClips(2, 3, {{"Right", 3}}));
  EXPECT_EQ(shown(kWhitePixel), 2 * 64);
  EXPECT_GT(engine.capture().at(28, 16).g, 127);
  EXPECT_EQ(bone->worldPosition(), Vec3(3, 0, 0));
  EXPECT_EQ(right->animator().clip(), "Right");
  EXPECT_EQ(left->animator().clip(), "");

  files.save("card.tmesh", cardWithClips(3, 1, {}));
  EXPECT_EQ(shown(kWhitePixel), 144);
}

TEST_F(Reload, TwoMeshesMayBecomeOneAndPartAgain) {
  files.save("card.obj", objSquare("card", 1) + objSquare("speck", 0));
  spawnUnlit(world, world.meshes().load("card.obj"))->setPosition({-2, 0, 0});
  spawnUnlit(world, world.meshes().loadModel("card.obj")->mesh(0))->setPosition({2, 0, 0});
  EXPECT_EQ(shown(kWhitePixel), 2 * 16);
  files.save("card.obj", objSquare("card", 2));
  EXPECT_EQ(shown(kWhitePixel), 2 * 64);
  files.save("card.obj", objSquare("card", 3) + objSquare("speck", 0));
  EXPECT_EQ(shown(kWhitePixel), 2 * 144);
}

TEST_F(Reload, ABadSaveKeepsTheOldModelWithOneWarningUntilAGoodOne) {
  files.save("card.obj", objSquare("card", 1));
  spawnUnlit(world, world.meshes().load("card.obj"));
  files.save("card.obj", objSquare("card", 2).substr(0, 12));
  EXPECT_THAT(warningsInSomeTicks(), oneWarningOf("card.obj:2"));
  std::filesystem::remove(files / "card.obj");
  EXPECT_THAT(warningsInSomeTicks(), oneWarningOf("card.obj"));
  EXPECT_EQ(shown(kWhitePixel), 16);
  files.save("card.obj", objSquare("card", 2));
  EXPECT_EQ(shown(kWhitePixel), 64);
}

TEST_F(Reload, AFileThatIsStillBeingWrittenIsLeftAlone) {
  files.save("card.obj", objSquare("card", 1));
  const ModelPtr before = world.meshes().loadModel("card.obj");
  for (int i = 0; i < 5; ++i) {
    files.save("card.obj", objSquare("card", 2));
    engine.tick();
  }
  EXPECT_EQ(world.meshes().loadModel("card.obj"), before);
  engine.tick();
  EXPECT_NE(world.meshes().loadModel("card.obj"), before);
}

TEST_F(Reload, AModelFollowsItsLibraryAndItsTextures) {
  files.save("paint.png", kRedPixel);
  files.save("card.mtl", "newmtl paint\nmap_Kd paint.png");
  files.save("card.obj", "mtllib card.mtl\nusemtl paint\n" + objSquare("card", 1));
  spawnUnlit(world, world.meshes().load("card.obj"));
  files.save("paint.png", files.pngOf(kGreenPixel).substr(0, 40));
  EXPECT_THAT(warningsInSomeTicks(), oneWarningOf("paint.png"));
  EXPECT_EQ(shown(kRedPixel), 16);
  files.save("paint.png", kGreenPixel);
  EXPECT_EQ(shown(kGreenPixel), 16);
  files.save("card.mtl", "newmtl paint\nKd 1 1 1");
  EXPECT_EQ(shown(kWhitePixel), 16);
}

TEST_F(Reload, AModelKeepsAHalfSavedTextureOfAnyFormat) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n", red("\x80\0\0\x81", 4);
  files.save("paint.hdr", header + red);
  files.save("card.mtl", "newmtl paint\nmap_Kd paint.hdr");
  files.save("card.obj", "mtllib card.mtl\nusemtl paint\n" + objSquare("card", 1));
  spawnUnlit(world, world.meshes().load("card.obj"));
  files.save("paint.hdr", header);
  EXPECT_THAT(warningsInSomeTicks(), oneWarningOf("paint.hdr"));
  EXPECT_EQ(shown(kRedPixel), 16);
}

TEST_F(Reload, MaterialsShowTheNewImage) {
  files.save("paint.png", kRedPixel);
  const MaterialPtr paint = world.materials().create({.colorMap = {world.materials().loadImage("paint.png")}});
  spawnUnlit(world, world.meshes().create(squareOf(1)), paint);
  EXPECT_EQ(shown(kRedPixel), 16);
  files.save("paint.png", "");
  EXPECT_THAT(warningsInSomeTicks(), oneWarningOf("paint.png"));
  files.save("paint.png", kGreenPixel);
  EXPECT_EQ(shown(kGreenPixel), 16);
  EXPECT_EQ(world.materials().loadImage("paint.png")->at(0, 0), kGreenPixel);
}

TEST_F(Reload, AnEffectChangesInAllOfItsStates) {
  files.save("flat.hlsl", hlslOfColor("1, 0, 0"));
  const EffectPtr effect = world.effects().load("flat.hlsl", RenderState::Opaque | RenderState::TwoSided);
  world.spawn()->setRenderer({world.meshes().create(squareOf(1)), effect});
  EXPECT_EQ(shown(kRedPixel), 256);
  files.save("flat.hlsl", hlslOfColor("mistake"));
  EXPECT_THAT(warningsInSomeTicks(), testing::AllOf(testing::HasSubstr("flat.hlsl:3"), testing::EndsWith("stays\n")));
  EXPECT_EQ(shown(kRedPixel), 256);
  files.save("flat.hlsl", hlslOfColor("0, 1, 0"));
  EXPECT_EQ(shown(kGreenPixel), 256);
}

TEST_F(Reload, APlaceholderGivesWayToItsOwnFile) {
  files.save("flat.hlsl", "not yet");
  testing::internal::CaptureStderr();
  const Ref<WorldObject> card = world.spawn(), other = world.spawn();
  card->setRenderer({world.meshes().load("late.obj"), world.effects().load("flat.hlsl")});
  other->setMesh(world.meshes().load("never.obj"));
  other->setPosition({3, 0, 0});
  testing::internal::GetCapturedStderr();
  EXPECT_EQ(shown(kMagentaPixel), 2 * 16);

  files.save("late.obj", objSquare("card", 1));
  files.save("flat.hlsl", hlslOfColor("0, 1, 0"));
  EXPECT_EQ(shown(kGreenPixel), 256);
  EXPECT_EQ(card->mesh(), world.meshes().load("late.obj"));
  EXPECT_EQ(other->mesh()->triangleCount(), 12U);
}

TEST(ReloadSetting, IsOffWithNoClockUnlessAFlagAsksForIt) {
  const std::pair<std::vector<const char*>, float> cases[] = {
      {{}, 1}, {{"--reload"}, 2}, {{"--reload", "--no-reload"}, 1}};
  for (const auto& [extra, side] : cases) {
    SavedFiles files;
    std::vector<const char*> flags = {"game", "--backend", "null"};
    flags.insert(flags.end(), extra.begin(), extra.end());
    float found = 0;
    App(static_cast<int>(flags.size()), flags.data(), {.assetRoot = files.path()}).runLockstep([&](Lockstep& game) {
      files.save("card.obj", objSquare("card", 1));
      game.world().meshes().load("card.obj");
      files.save("card.obj", objSquare("card", 2));
      for (int i = 0; i < 3; ++i) game.step();
      found = game.world().meshes().load("card.obj")->bounds().size().x;
    });
    EXPECT_EQ(found, side) << flags.back();
  }
}

}  // namespace
}  // namespace tercet::test
