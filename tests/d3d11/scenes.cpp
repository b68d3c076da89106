#include "d3d11/scenes.h"

#include <gtest/gtest.h>

#include "../../examples/animation/figure.h"

namespace tercet::test {
namespace {

constexpr Color kBrick{0.8f, 0.15f, 0.1f}, kLeaf{0.1f, 0.7f, 0.2f}, kSea{0.1f, 0.25f, 0.9f};

void stageNight(World& world) {
  stageShapes(world);
  world.setSun(-kUp, {0, 0, 0});
  world.setAmbient({0.02f, 0.02f, 0.02f});
}

void addCrates(World& world) {
  const MeshRenderer crate{world.meshes().box(Vec3(0.17f)), nullptr, world.materials().create({.color = kBrick})};
  for (int i = 0; i < 1000; ++i) {
    const Ref<WorldObject> object = world.spawn();
    object->setRenderer(crate);
    object->setPose(Vec3(i % 10 - 4.5f, i / 100 + 1, i / 10 % 10 - 4.5f) * 0.35f, yawPitchRoll(0.1f * i));
    if (i % 3 == 0) object->setScale({-1, 1, 1});
  }
}

void addFigures(World& world) {
  const ModelPtr model = world.meshes().createModel(example::FigureMaker().contents());
  for (int i = 0; i < 7; ++i) {
    const Ref<WorldObject> figure = world.spawnModel(model);
    figure->setPose({i - 3.0f, 0, 2}, yawPitchRoll(1.0f + i));
    figure->setScale(1.6f);
    figure->animator().play(i % 2 ? "Run" : "Wave", {.from = 0.13f * i});
    figure->animator().setMorph("stout", i / 6.0f);
  }
}

void addLamps(World& world) {
  for (int i = 0; i < 200; ++i) {
    const Ref<PointLight> lamp = world.spawn<PointLight>();
    lamp->setPosition({i % 20 * 0.6f - 6, 0.3f, i / 20 - 5});
    lamp->setColor(i % 3 == 0 ? kBrick : i % 3 == 1 ? kLeaf : kSea);
    lamp->setIntensity(0.2f);
    lamp->setRange(1.2f);
  }
}

void stageSpot(World& world) {
  stageNight(world);
  const Ref<SpotLight> spot = world.spawn<SpotLight>("spot");
  spot->teleport({-4, 5, -3}, lookRotation({4, -5, 3}));
  spot->setIntensity(60);
  spot->setOuterAngle(radians(45.0f));
}

void addMaps(World& world) {
  const auto bumps = std::make_shared<const Image>(Image{2, 1, {{200, 128, 230}, {56, 128, 230}}});
  addShape(world, world.meshes().plane({30, 30}), {0, 0.01f, 0},
           {.colorMap = {.image = chequers(), .scale = Vec2(12)}, .normalMap = {.image = bumps, .scale = Vec2(9)}});
  addShape(world, world.meshes().box(Vec3(2)), {0, 1, 0},
           {.alphaMode = AlphaMode::Mask,
            .twoSided = true,
            .colorMap = {.image = chequers(), .sampling = {.wrapU = Wrap::Mirror}, .scale = Vec2(2)}});
}

void addGlass(World& world) {
  for (int i = 0; i < 3; ++i) {
    addShape(world, world.meshes().sphere(1.1f, 24), {i - 1.0f, 1.5f, 2 + 0.4f * i},
             {.color = {i == 0 ? 1.0f : 0, i == 1 ? 1.0f : 0, i == 2 ? 1.0f : 0, 0.4f}, .alphaMode = AlphaMode::Blend});
  }
  addShape(world, world.meshes().box(Vec3(1)), {2.2f, 1, 2.5f}, {.color = {0.6f, 0.3f, 0}})
      ->setEffect(world.effects().unlit(RenderState::DepthTest | RenderState::AdditiveBlend));
}

void addSky(World& world) {
  world.atmosphere().sky.kind = SkyKind::Procedural;
  world.atmosphere().fog = {.density = 0.06f, .start = 6, .falloff = 0.3f};
  addShape(world, world.meshes().sphere(0.8f, 24), {-0.8f, 0.8f, 3}, {.metallic = 1, .roughness = 0.2f});
}

void addMonitor(World& world) {
  const Ref<Camera> watcher = world.spawn<Camera>();
  watcher->teleport({6, 3, 1}, lookRotation({-6, -2, -1}));
  world.addCamera(watcher);
  addShape(world, world.meshes().box({3, 2.2f, 0.1f}), {-1, 2, 3},
           {.unlit = true, .colorMap = {watcher->drawToImage(128, 96)}});
}

void addInset(World& world) {
  const Ref<Camera> map = world.spawn<Camera>();
  map->teleport({0.1f, 9, 0.2f}, lookRotation({0, -9, -1}));
  map->setViewport({.position = {0.55f, 0.1f}, .size = {0.4f, 0.5f}});
  map->setBackground(kSea);
  world.addCamera(map);
}

void addLines(World& world) {
  world.everyTick([&world](float) {
    for (int i = 0; i < 24; ++i)
      world.debug().line({i * 0.31f - 3.6f, 0.1f, 3}, {i * 0.23f - 2.1f, 3.7f, -2}, {1, 1, 0});
  });
}

void addParticles(World& world) {
  ParticleStyle style{.lifetime = {1, 2},
                      .speed = {1, 2},
                      .spread = 0.8f,
                      .volume = Vec3(1),
                      .gravity = {0.5f, 0, 0},
                      .drag = 1,
                      .spin = 2,
                      .size = {0.5f, 1.5f},
                      .endColor = kSea};
  for (const float x : {-1.5f, 1.5f}) {
    const Ref<ParticleEmitter> emitter = world.spawn<ParticleEmitter>("smoke", style, 40.0f);
    emitter->teleport({x, 1, 2.5f});
    emitter->prewarm = true;
    style.additive = true;
    style.stretch = 0.2f;
    style.material = world.materials().create({.colorMap = {chequers()}});
  }
}

void addHud(World& world) {
  Hud& hud = world.hud();
  const Ref<HudPanel> panel = hud.panel({.anchor = Anchor::Left, .size = {420, 500}}, {.radius = 40, .border = 8});
  hud.text("Größe 漢\nAV", {.anchor = Anchor::Top, .parent = panel}, {.size = 90, .color = kLeaf, .outline = 6});
  const Ref<HudMenu> menu = hud.menu({.anchor = Anchor::Bottom, .parent = panel}, {.textSize = 60, .rowHeight = 100});
  menu->add("Play");
  menu->addSetting("Size", "3");
  hud.image(chequers(), {.anchor = Anchor::TopRight, .size = {240, 0}}, {.radius = 50, .angle = 0.3f});
  hud.bar(0.6f, {.size = {240, 50}, .over = addShape(world, world.meshes().box(), {2, 0.5f, 3}), .lift = 1});
}

}  // namespace

std::vector<Scene> builtInScenes() {
  return {
      {"Instancing", stageFloor, addCrates, 0.05,
       [](const FrameStats& stats) {
         EXPECT_EQ(stats.visibleObjects, 1001);
         EXPECT_EQ(stats.draws, 3);  // the floor, the crates, and the mirrored crates
       }},
      {"SkinningAndMorphs", stageFloor, addFigures, 0.03,
       [](const FrameStats& stats) { EXPECT_EQ(stats.posedObjects, 7); }},
      {"SunShadows", stageShapes, [](World& world) { world.setSunShadows(true, 25); }, 0.02,
       [](const FrameStats& stats) { EXPECT_GT(stats.shadowViews, 1); }},
      {"SpotShadows", stageSpot, [](World& world) { world.find<SpotLight>("spot")->setShadows(true); }, 0.02},
      {"ClusteredLights", stageNight, addLamps, 0.2,
       [](const FrameStats& stats) { EXPECT_GT(stats.visibleLights, 100); }},
      {"MapsAndAlphaMask", stageFloor, addMaps, 0.3},
      {"Transparency", stageShapes, addGlass, 0.08},
      {"SkyAndFog", stageShapes, addSky, 0.5},
      {"RenderTarget", stageShapes, addMonitor, 0.05},
      {"Viewports", stageShapes, addInset, 0.1},
      {"Antialiasing", stageShapes, [](World& world) { world.graphics().antialiasing = Antialiasing::On; }, 0.003},
      {"LinearPicture", stageShapes, [](World& world) { world.graphics().gamma = false; }, 0.5},
      {"DebugLines", stageShapes, addLines, 0.015},
      {"Particles", stageShapes, addParticles, 0.04},
      {"Hud", stageShapes, addHud, 0.2},
      {.name = "Debugger", .stage = stageShapes, .addSubject = [](World&) {}, .share = 0.4, .withDebugger = true},
  };
}

void stageFloor(World& world) {
  world.setSun({0.6f, -0.7f, 0.3f}, {1, 0.95f, 0.9f});
  world.camera()->teleport({0.3f, 3.5f, 8}, lookRotation({-0.3f, -2.3f, -8}));
  addShape(world, world.meshes().plane({40, 40}), Vec3(0), {.color = {0.5f, 0.5f, 0.5f}});
}

void stageShapes(World& world) {
  stageFloor(world);
  addShape(world, world.meshes().box(Vec3(1.6f)), {-2.2f, 0.8f, 0}, {.color = kBrick})->setRotation(yawPitchRoll(0.5f));
  addShape(world, world.meshes().sphere(1, 24), {0.3f, 1.4f, 0.5f}, {.color = kLeaf, .roughness = 0.4f});
  addShape(world, world.meshes().box({0.6f, 3, 0.6f}), {2.6f, 1.5f, -0.5f}, {.color = kSea});
}

Ref<WorldObject> addShape(World& world, const MeshPtr& mesh, Vec3 position, const Material& material) {
  const Ref<WorldObject> object = world.spawn();
  object->setRenderer({mesh, nullptr, world.materials().create(material)});
  object->setPosition(position);
  return object;
}

ImagePtr chequers() {
  Image image{32, 32};
  image.pixels.reserve(32 * 32);
  for (int i = 0; i < 32 * 32; ++i)
    image.pixels.push_back((i / 8 + i / 256) % 2 ? Pixel{240, 200, 40} : Pixel{30, 40, 120, 0});
  return std::make_shared<const Image>(std::move(image));
}

}  // namespace tercet::test
