#include "levels/level_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = Shape::Kind;

constexpr const char* kGatePrefab = R"('prefabs': {'gate': {'name': 'gate', 'children': [
  {'class': 'switch', 'name': 'lever', 'connections': [
    {'output': 'OnPressed', 'target': 'door', 'input': 'Open'},
    {'output': 'OnPressed', 'target': 'gate', 'input': 'Hide'},
    {'output': 'OnPressed', 'target': 'score', 'input': 'Increment'}]},
  {'class': 'door', 'name': 'door'}]}})";

bool isOpening(const Ref<BaseDoor>& door) { return door->state() != DoorState::Closed; }

// Each node is on a line of its own, from line 2.
std::string gltfWith(const std::string& nodes, const std::string& scenes = "") {
  return "{'asset': {'version': '2.0'}, " + scenes + "'nodes': [\n" + nodes + R"(],
    'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],
    'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}],
    'buffers': [{'byteLength': 36, 'uri': 'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]})";
}

TEST_F(Levels, VersionOneGivesItsValuesAndAssets) {
  loadInto(world, everything());
  EXPECT_EQ(world.background(), Color::srgb(0x336699));
  EXPECT_EQ(world.physics().gravity(), Vec3(0, -3, 0));
  EXPECT_EQ(world.camera()->name(), "overhead");
  EXPECT_FLOAT_EQ(world.find<Camera>("camera")->lens().zoom, kPi / 4);

  const Ref<WorldObject> box = world.find<WorldObject>("box");
  EXPECT_EQ(box->position(), Vec3(1, 2, 3));
  EXPECT_EQ(box->scale(), Vec3(2));
  const Quat turn = axisAngle({0, 1, 0}, radians(20.0f)) * axisAngle({1, 0, 0}, radians(10.0f)) *
                    axisAngle({0, 0, 1}, radians(30.0f));
  EXPECT_NEAR(glm::dot(box->rotation(), turn), 1, 1e-6);
  EXPECT_FLOAT_EQ(box->angularVelocity().y, kPi / 2);
  EXPECT_EQ(box->collider(), (Collider{.shape = Shape::box({1, 2, 3}).centeredAt({0, 1, 0}), .friction = 0.1f}));
  EXPECT_EQ(box->effect(), world.effects().unlit(RenderState::DepthTest | RenderState::AdditiveBlend));
  const Material& fancy = *box->material();
  EXPECT_EQ(fancy.alphaMode, AlphaMode::Mask);
  EXPECT_EQ(fancy.colorMap.image->at(1, 1), (Pixel{255, 255, 255, 128}));
  EXPECT_EQ(fancy.colorMap.sampling, (Sampling{Wrap::Clamp, Wrap::Mirror, false, false}));
  EXPECT_EQ(fancy.normalMap.image, fancy.metalRoughMap.image);
  EXPECT_EQ(fancy.variables.at("wind"), Vec4(1, 2, 3, 0));

  const auto shapeOf = [&](const char* name) { return world.find<WorldObject>(name)->collider().shape; };
  for (const auto& [name, kind] : {std::pair{"plane", Kind::TriangleMesh},
                                   {"cylinder", Kind::ConvexHull},
                                   {"capsule", Kind::Capsule},
                                   {"sail", Kind::None},
                                   {"model", Kind::ConvexHull},
                                   {"node", Kind::Sphere},
                                   {"dunes", Kind::HeightField},
                                   {"sheet", Kind::TriangleMesh},
                                   {"pill", Kind::Capsule},
                                   {"statue/first", Kind::None}}) {
    EXPECT_EQ(shapeOf(name).kind(), kind) << name;
  }
  EXPECT_THAT(shapeOf("hills").field()->heights, testing::Pointwise(testing::FloatEq(), {0, 1, 5, 2, 0, 0}));
  EXPECT_EQ(world.find<Geometry>("hills")->mesh()->bounds(), (Aabb{{-4, 0, -2}, {4, 5, 2}}));
  EXPECT_EQ(shapeOf("raised").points().data(), shapeOf("wedge").points().data());
  EXPECT_EQ(world.find<Geometry>("sail")->mesh()->parts()[1].topology, Topology::Lines);
  EXPECT_EQ(world.find<SlidingDoor>("far/door")->speed, 7);
  EXPECT_EQ(world.find<SlidingDoor>("near/door")->speed, 2);
  EXPECT_EQ(world.find<SwingingDoor>("hatch")->hinge, DoorHinge::Top);
}

TEST_F(Levels, VersionOneIsWiredAsItSays) {
  loadInto(world, everything());
  const Ref<Counter> score = world.find<Counter>("score");
  send("relay", "Trigger");
  EXPECT_TRUE(isOpening(world.find<BaseDoor>("near/door")));
  EXPECT_FALSE(isOpening(world.find<BaseDoor>("far/door")));
  EXPECT_FLOAT_EQ(world.find<WorldObject>("box")->angularVelocity().y, kPi);
  EXPECT_FALSE(world.find<Relay>("relay")->enabled);
  engine.tick(29);
  EXPECT_EQ(score->value, 0);
  engine.tick();
  EXPECT_EQ(score->value, 5);
  engine.tick(29);
  EXPECT_EQ(score->value, 105);
}

TEST_F(Levels, EqualDescriptionsShareTheirAssets) {
  const std::string object = "{'mesh': 'cylinder', 'shape': 'mesh', 'material': {'metallic': 1}}";
  load(withObjects(object + "," + object));
  const std::vector<Ref<WorldObject>> objects = world.findAll<WorldObject>();
  EXPECT_EQ(objects.at(0)->renderer(), objects.at(1)->renderer());
  EXPECT_EQ(objects[0]->collider(), objects[1]->collider());
}

TEST_F(Levels, AGamesOwnClassLoadsWithItsReferences) {
  load(
      withObjects("{'class': 'turret', 'name': 't', 'properties': {'ammunition': 'shells', 'arc': 180, 'serial': "
                  "9007199254740993}},"
                  "{'class': 'counter', 'name': 'shells'}"));
  const Ref<Turret> turret = world.find<Turret>("t");
  EXPECT_EQ(turret->ammunition, world.find("shells"));
  EXPECT_EQ(turret->arc, kPi);
  EXPECT_EQ(turret->serial, 9007199254740993);
}

TEST_F(Levels, WiringStaysInsideEachInstanceAndOtherNamesReachTheWorld) {
  load(withObjects(
      "{'prefab': 'gate', 'name': 'a'}, {'prefab': 'gate', 'name': 'b'}, {'class': 'counter', 'name': 'score'},"
      "{'class': 'door', 'name': 'door'}",
      kGatePrefab));
  send(world.find("b/lever"), "Press");
  EXPECT_FALSE(isOpening(world.find<BaseDoor>("a/door")));
  EXPECT_TRUE(isOpening(world.find<BaseDoor>("b/door")));
  EXPECT_FALSE(isOpening(world.find<BaseDoor>("/door")));
  EXPECT_TRUE(world.find("a")->visible());
  EXPECT_FALSE(world.find("b")->visible());
  EXPECT_EQ(world.find<Counter>("score")->value, 1);
}

TEST_F(Levels, AnInstancesOwnConnectionsAreInTheSpaceAroundIt) {
  load(
      withObjects("{'prefab': 'gate', 'name': 'a', 'overrides': {'lever': {'connections': ["
                  "  {'output': 'OnPressed', 'target': 'b/door', 'input': 'Open'}]}}},"
                  "{'prefab': 'gate', 'name': 'b'}, {'class': 'counter', 'name': 'score'}",
                  kGatePrefab));
  send(world.find("a/lever"), "Press");
  EXPECT_TRUE(isOpening(world.find<BaseDoor>("a/door")));
  EXPECT_TRUE(isOpening(world.find<BaseDoor>("b/door")));
}

TEST_F(Levels, CodeSpawnsAPrefabManyTimesFromOneReading) {
  folder.write("parts.json", json(withObjects("", kGatePrefab)));
  const Prefab gate = loadPrefab(world, "Parts.json#GATE").value();
  std::filesystem::remove(folder / "parts.json");
  const Ref<Counter> score = world.spawn<Counter>("score");
  const Ref<Node> first = gate.spawn(world, {1, 0, 0}).as<Node>();
  const Ref<Node> second = gate.spawn(world, {9, 0, 0}, axisAngle(kUp, 1), "second").as<Node>();
  send(second->find("lever"), "Press");
  EXPECT_EQ(first->name(), "gate");
  EXPECT_EQ(second->name(), "second");
  EXPECT_EQ(second->position(), Vec3(9, 0, 0));
  EXPECT_EQ(second->rotation(), axisAngle(kUp, 1));
  EXPECT_FALSE(isOpening(first->find<BaseDoor>("door")));
  EXPECT_TRUE(isOpening(second->find<BaseDoor>("door")));
  EXPECT_EQ(score->value, 1);
}

TEST_F(Levels, ASpawnerKeepsToItsLimitsAndTellsOfThem) {
  load(
      withObjects("{'class': 'spawner', 'name': 'gun', 'spawns': 'ball', 'position': [0, 3, 0], 'rotation': [0, 90, 0],"
                  " 'properties': {'maxAlive': 2, 'maxTotal': 3}}",
                  "'prefabs': {'ball': {'name': 'ball', 'properties': {'velocity': [0, 0, -2]}}}"));
  const Ref<Spawner> gun = world.find<Spawner>("gun");
  Log heard;
  for (const char* output : {"OnSpawned", "OnRefused", "OnExhausted", "OnAllGone"}) {
    world.connect(gun, output, [&heard, output] { heard.emplace_back(output); });
  }
  send(gun, "Spawn");
  EXPECT_EQ(world.find("ball")->position(), Vec3(0, 3, 0));
  EXPECT_NEAR(world.find<WorldObject>("ball")->velocity().x, -2, 1e-5);
  for (const char* input : {"Spawn", "Spawn"}) send(gun, input);
  EXPECT_EQ(gun->alive(), 2);
  world.find("ball")->destroy();
  for (const char* input : {"Spawn", "KillAll", "Spawn"}) send(gun, input);
  EXPECT_THAT(heard,
              ElementsAre("OnSpawned", "OnSpawned", "OnRefused", "OnSpawned", "OnExhausted", "OnAllGone", "OnRefused"));
  EXPECT_FALSE(world.find("ball"));
  EXPECT_FALSE(gun->awake());
}

TEST_F(Levels, EncodingsAndLetterCaseLoadTheSame) {
  ASSERT_TRUE((Image{1, 1, {Pixel{}}}.savePng(folder.write("Art Ü/stone.png", ""))));
  const std::string plain = json(withObjects(
      "\n{'class': 'door', 'name': 'gate', 'material': {'colorMap': 'Art Ü/stone.png'}, 'properties': {'speed': 3},"
      "\n 'connections': [{'output': 'OnOpened', 'target': 'gate', 'input': 'Close'}]} // the end\n"));
  const std::string shouted = json(
      "{'VERSION': 1, 'Objects': [{'Class': 'DOOR', 'NAME': 'gate', 'Material': {'COLORMAP': 'art Ü\\\\STONE.PNG'},"
      "'Properties': {'SPEED': 3}, 'Connections': [{'Output': 'onopened', 'Target': 'gate', 'Input': 'CLOSE'}]}]}");
  std::string crlf, little = "\xff\xfe", big = "\xfe\xff";
  for (const char c : plain) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    if (c == '\xc3') continue;
    little += {c == '\x9c' ? '\xdc' : c, 0};
    big += {0, c == '\x9c' ? '\xdc' : c};
  }
  Log saved;
  for (const std::string& text : {plain, "\xef\xbb\xbf" + plain, crlf, little, big, shouted}) {
    Engine other = freshEngine();
    folder.write("level.json", text);
    loadInto(other.world(), "level.json");
    ASSERT_TRUE(saveLevel(other.world(), "saved.json"));
    saved.push_back(contentsOf(folder / "saved.json"));
  }
  EXPECT_THAT(saved[0], HasSubstr("Art Ü/stone.png"));
  EXPECT_THAT(saved, testing::Each(saved[0]));
}

TEST_F(Levels, AFileBesideTheLevelWinsOverOneUnderTheAssetRoot) {
  for (const auto& [name, width] : {std::pair{"a.png", 1}, {"b.png", 2}, {"maps/a.png", 3}}) {
    ASSERT_TRUE((Image{width, 1, std::vector<Pixel>(width)}.savePng(folder.write(name, ""))));
  }
  folder.write("maps/m.json",
               json(withObjects("{'name': 'o', 'material': {'colorMap': 'a.png', 'normalMap': 'b.png'}}")));
  loadInto(world, "maps/m.json");
  EXPECT_EQ(world.find<Geometry>("o")->material()->colorMap.image->width, 3);
  EXPECT_EQ(world.find<Geometry>("o")->material()->normalMap.image->width, 2);
}

TEST_F(Levels, AModelWithBlendersCustomPropertiesIsALevel) {
  folder.write(
      "room.gltf",
      json(gltfWith(
          R"({'name': 'Lever', 'extras': {'class': 'switch', 'toggle': 1, 'cycles': {'samples': 4}, 'bake_id': 7,
          'connections': 'OnPressed, Door.001, Open; OnPressed, score, Add, 5, 0.5, 1', 'OnTurnedOn': 'Floor, SetColor, [1, 0, 0]'}},
         {'name': 'Door.001', 'mesh': 0, 'translation': [1, 2, 3], 'extras': {'class': 'Door', 'speed': 4.0, 'travel': [1, 0, 0]}},
         {'name': 'score', 'mesh': 0, 'extras': {'class': 'counter', 'properties': {'value': 10}}},
         {'name': 'Floor', 'mesh': 0, 'extras': 'a note'},
         {'name': 'Fern', 'mesh': 0, 'extras': {'solid': 0, 'mass': 'heavy'}})",
          "'scenes': [{'nodes': [0, 1, 2, 3, 4], 'extras': {'background': '#ff0000', 'units': 'metric'}}], ")));
  testing::internal::CaptureStderr();
  loadInto(world, "room.gltf");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  const Ref<SlidingDoor> door = world.find<SlidingDoor>("Door.001");
  EXPECT_EQ(door->position(), Vec3(1, 2, 3));
  EXPECT_EQ(door->speed, 4);
  EXPECT_EQ(door->mesh()->triangleCount(), 1u);
  EXPECT_TRUE(world.find<Switch>("lever")->toggle);
  EXPECT_EQ(world.background(), (Color{1, 0, 0}));
  EXPECT_EQ(world.find<WorldObject>("floor")->collider().shape.kind(), Kind::TriangleMesh);
  EXPECT_FALSE(world.find<WorldObject>("fern")->collider().shape);

  send("lever", "Press");
  engine.tick(30);
  EXPECT_TRUE(isOpening(door));
  EXPECT_EQ(world.find<Counter>("score")->value, 15);
  EXPECT_EQ(world.find<Geometry>("floor")->material()->color, (Color{1, 0, 0}));
}

TEST_F(Levels, AModelsLightsAreObjectsThatCanBeWired) {
  folder.write("room.gltf",
               json(gltfWith(
                   R"({'name': 'Lever', 'extras': {'class': 'switch', 'OnPressed': 'Lamp, TurnOff'}},
         {'name': 'Lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}, 'extras': {'shadows': 1, 'range': 9}},
         {'name': 'Shade', 'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}})",
                   R"('extensionsUsed': ['KHR_lights_punctual'], 'extensions': {'KHR_lights_punctual': {'lights': [
         {'type': 'spot', 'color': [1, 0.5, 0], 'range': 4, 'spot': {'outerConeAngle': 0.5}}]}}, )")));
  loadInto(world, "room.gltf");
  const Ref<SpotLight> lamp = world.find<SpotLight>("Lamp");
  EXPECT_EQ(lamp->color(), (Color{1, 0.5f, 0}));
  EXPECT_FLOAT_EQ(lamp->outerAngle(), 0.5f);
  EXPECT_EQ(lamp->range(), 9);
  EXPECT_TRUE(lamp->shadows());
  EXPECT_EQ(world.find<SpotLight>("Shade/light")->range(), 4);

  send("lever", "Press");
  EXPECT_FALSE(lamp->on());
}

TEST_F(Levels, AModelsMistakesNameTheNodeAndItsLine) {
  testing::internal::CaptureStderr();
  EXPECT_THAT(mistakesIn(gltfWith("{'name': 'A', 'extras': {'class': 'swich'}},\n"
                                  "{'name': 'B', 'extras': {'class': 'door', 'sped': 1,\n"
                                  "  'locked': 2,\n"
                                  "  'connections': 'OnOpened, B, Clsoe; OnOpened B'}}"),
                         "room.gltf"),
              ElementsAre(HasSubstr(R"(2: node "A": this program has no class "swich". Did you mean "switch"?)"),
                          R"(4: node "B": "locked" must be true or false, not 2)",
                          HasSubstr(R"(5: node "B": write a connection as)"),
                          HasSubstr(R"(5: node "B": "B" (door) has no input "Clsoe". Did you mean "Close"?)")));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr(R"(room.gltf:3: node "B": "sped" is ignored. Did you mean "speed"?)"));
}

TEST_F(Levels, TheReferenceAndTheSchemaHoldAGamesOwnClasses) {
  const std::uint64_t before = world.hash();
  EXPECT_THAT(classReference(world), HasSubstr(R"(| motto | a string | "" | a \| b \<c\> |)"));
  EXPECT_THAT(levelSchema(world), HasSubstr(R"("turret.serial": {)"));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace tercet::test
