// What comes back of objects, and of classes that have changed since.
#include "levels/saves/save_file.h"
#include "levels/saves/saved_world.h"
#include "saving/skirmish.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Patrol : public Node, public SavesValues {
 public:
  enum class Mood : std::uint8_t { Calm, Angry, Afraid };
  Mood mood = Mood::Calm;
  float pace = 1, fuel = 7;
  int rank = 0, secret = 0;
  std::vector<Ref<Spatial>> route;

  std::vector<Value> saveValues() const override { return {route.begin(), route.end()}; }
  void loadValues(std::span<const Value> values) override {
    for (const Value& value : values) route.push_back(value.as<Ref<Spatial>>());
  }

  static void reflect(Class<Patrol>& c) {
    c.property("mood", &Patrol::mood,
               {.choices = {{"calm", Mood::Calm}, {"angry", Mood::Angry}, {"afraid", Mood::Afraid}}});
    c.property("pace", &Patrol::pace, {.min = 0})
        .property("fuel", &Patrol::fuel)
        .property("rank", &Patrol::rank, {.state = true});
    c.property("secret", [](const Patrol& patrol) { return patrol.secret; });
  }
};

class Wheel : public Node {
 public:
  explicit Wheel(int placed) : place(placed) {}
  int place;
};

class Cart : public Node {
 public:
  static inline bool hasLamp = false;  // as in a later version of the game
  std::vector<Ref<Wheel>> wheels;
  Ref<Node> lamp;

  Cart() {
    if (hasLamp) attach(lamp = world().spawn<Node>("lamp"));
    for (int i = 0; i < 3; ++i) attach(wheels.emplace_back(world().spawn<Wheel>("wheel", i)));
  }
  static void reflect(Class<Cart>& c) { c.name("cart"); }
};

class SavedObjects : public Saving {
 protected:
  ~SavedObjects() override { Cart::hasLamp = false; }

  // As another version of the game would have written it.
  void rewrite(const std::function<void(detail::SavedWorld&)>& change) {
    const std::string bytes = contentsOf(file);
    const detail::SaveFile opened = detail::SaveFile::open(bytes, "Tercet", 60).value();
    std::optional<detail::SavedWorld> saved = detail::SavedWorld::decode(opened.unpackWorld().value());
    if (!saved) FAIL();
    change(*saved);
    folder.write("game.save", detail::SaveFile::pack(opened.header, saved->encode()).value());
  }
};

TEST_F(SavedObjects, RefsNameTheSameObjectsNamedOrNot) {
  const Ref<Gunner> hunter = world.spawn<Gunner>("hunter");
  hunter->prey = world.spawn<Gunner>();
  hunter->prey->health = 3;
  hunter->prey->turret->setPosition({1, 2, 3});
  world.spawn<Patrol>("patrol")->route = {hunter->prey->barrel, nullptr, hunter};
  saveGame(world, file);
  load(other);
  const Ref<Gunner> loaded = other.find<Gunner>("hunter");
  EXPECT_EQ(other.objectCount(), world.objectCount());
  EXPECT_EQ(loaded->prey->health, 3);
  EXPECT_EQ(loaded->prey->turret->position(), Vec3(1, 2, 3));
  EXPECT_THAT(other.find<Patrol>("patrol")->route, ElementsAre(loaded->prey->barrel, Ref<Spatial>(), loaded));
  EXPECT_EQ(loaded->spawns, 0);
  EXPECT_EQ(loaded->loads, 1);
}

TEST_F(SavedObjects, PartsThatWereDestroyedRenamedOrTakenAwayStaySo) {
  const Ref<Cart> cart = world.spawn<Cart>("cart");
  cart->wheels[0]->destroy();
  cart->wheels[1]->setName("spare");
  cart->wheels[1]->detach();
  engine.tick();
  saveGame(world, file);
  load(other);
  const std::vector<Ref<Wheel>>& wheels = other.find<Cart>("cart")->wheels;
  EXPECT_FALSE(wheels[0]);
  EXPECT_EQ(wheels[1]->path(), "/spare");
  EXPECT_EQ(wheels[2]->path(), "/cart/wheel");
  EXPECT_EQ(other.hash(), world.hash());
}

TEST_F(SavedObjects, AClassMayGainAndLoseParts) {
  world.spawn<Cart>("cart")->wheels[2]->setScale(4);
  saveGame(world, file);
  Cart::hasLamp = true;
  load(other);
  EXPECT_EQ(other.find<Cart>("cart")->lamp->path(), "/cart/lamp");
  EXPECT_EQ(other.find<Cart>("cart")->wheels[2]->scale(), Vec3(4));
  saveGame(other, file);
  Cart::hasLamp = false;
  load(world);
  EXPECT_EQ(world.find<Cart>("cart")->wheels[2]->scale(), Vec3(4));
  EXPECT_TRUE(world.find("cart/lamp"));
}

TEST_F(SavedObjects, AClassMayGainAndLosePropertiesAndReorderAnEnum) {
  const Ref<Patrol> patrol = world.spawn<Patrol>("patrol");
  patrol->mood = Patrol::Mood::Angry;
  patrol->pace = -2;
  patrol->fuel = 1;
  patrol->rank = 5;
  saveGame(world, file);
  rewrite([](detail::SavedWorld& saved) {
    for (detail::SavedProperty& property : saved.classes.back().properties) {
      if (property.name == "fuel") property.name = "oats";
      if (property.name == "mood") std::swap(property.choices[1].name, property.choices[2].name);
    }
  });
  load(other);
  const Ref<Patrol> loaded = other.find<Patrol>("patrol");
  EXPECT_EQ(loaded->mood, Patrol::Mood::Afraid);
  EXPECT_EQ(loaded->pace, -2);
  EXPECT_EQ(loaded->fuel, 7);
  EXPECT_EQ(loaded->rank, 5);
}

TEST_F(SavedObjects, AClassOrAFileThatHasGoneRefusesTheSave) {
  world.spawn<Patrol>();
  other.spawn("kept");
  saveGame(world, file);
  rewrite([](detail::SavedWorld& saved) { saved.classes.back().name = "patroll"; });
  EXPECT_THAT(loadGame(other, file).error().message(), HasSubstr(R"(no class "patroll")"));
  world.spawn()->setMesh(world.meshes().load("arm.gltf"));
  saveGame(world, file);
  rewrite([](detail::SavedWorld& saved) { saved.assets.replace(saved.assets.find("arm.gltf"), 3, "leg"); });
  EXPECT_THAT(loadGame(other, file).error().message(), HasSubstr("leg.gltf"));
  EXPECT_TRUE(other.find("kept"));
}

TEST_F(SavedObjects, EveryBuiltInClassComesBackAndGoesOnTheSame) {
  float x = 0;
  for (const ClassView* view : allClasses()) {
    if (view->builtIn() && view->spawnable()) world.spawnClass(view->name()).value()->setPosition({x += 3, 0, 0});
  }
  engine.tick(20);
  takeWarnings();  // some have been given nothing to work on
  saveGame(world, file);
  load(other);
  EXPECT_EQ(takeWarnings(), "");
  for (int i = 0; i < 70; ++i, engine.tick(), otherEngine.tick()) ASSERT_EQ(other.hash(), world.hash()) << i;
}

TEST_F(SavedObjects, StateIsInHashesAndSavesButNotInLevels) {
  const Ref<Patrol> patrol = world.spawn<Patrol>();
  const std::uint64_t before = world.hash();
  patrol->rank = 3;
  EXPECT_NE(world.hash(), before);
  EXPECT_FALSE(setProperty(*patrol, "rank", 4));
  ASSERT_TRUE(saveLevel(world, (folder / "level.json").string()));
  EXPECT_THAT(contentsOf(folder / "level.json"), testing::Not(HasSubstr("rank")));
  EXPECT_THAT(classReference(world), testing::Not(HasSubstr("| rank")));
}

TEST_F(SavedObjects, WhatCannotComeBackIsWarnedOfOnce) {
  world.spawn<Wheel>("loose", 1);
  world.spawn<Patrol>("patrol")->secret = 4;
  saveGame(world, file);
  EXPECT_THAT(takeWarnings(), HasSubstr(R"("loose" (node): it will be loaded as a plain "node")"));
  saveGame(world, file);
  EXPECT_EQ(takeWarnings(), "");
  const Ref<Wheel> wheel = world.find<Wheel>("loose");
  load(world);
  EXPECT_THAT(takeWarnings(), HasSubstr(R"("patrol" (patrol): "secret" is not as it was saved)"));
  EXPECT_TRUE(world.find("loose"));
  EXPECT_FALSE(wheel);
}

TEST_F(SavedObjects, OrdersAndTheSlotsOfLaterSpawnsAreKept) {
  world.spawn<Counter>()->destroy();
  std::vector<Ref<Spatial>> made;
  for (int i = 0; i < 40; ++i) {
    made.emplace_back(i % 2 == 0 ? Ref<Spatial>(world.spawn<Relay>()) : world.spawn<Branch>())
        ->setPosition({static_cast<float>(i), 0, 0});
    if (const Ref<Spatial> old = made[world.random().below(static_cast<std::uint32_t>(made.size()))])
      i % 3 == 0 ? old->destroy() : old->setName("twin");
    engine.tick();
  }
  other.spawn<Branch>();
  saveGame(world, file);
  load(other);
  const auto describe = [](World& each) {
    each.spawn<Counter>()->setPosition({99, 0, 0});
    std::vector<float> places;
    for (const Ref<Node>& node : each.findAll<Node>()) places.push_back(node->position().x);
    for (Ref<Node> twin; (twin = each.find("twin")); twin->setName("")) places.push_back(twin->position().x);
    return places;
  };
  EXPECT_EQ(describe(other), describe(world));
  EXPECT_EQ(other.hash(), world.hash());
}

TEST_F(SavedObjects, CamerasSurroundingsAndLooksComeBack) {
  const Ref<Camera> mirror = world.spawn<Camera>("mirror");
  Material glass;
  glass.colorMap.image = mirror->drawToImage(4, 2);
  world.addCamera(mirror);
  world.spawn("glass")->setMaterial(world.materials().create(glass));
  world.setCamera(world.spawn<Camera>("eye"));
  world.camera()->setViewport({{0, 0}, {0.5f, 1}});
  world.atmosphere().sky.kind = SkyKind::Procedural;
  world.atmosphere().fog = {.density = 0.2f, .color = Color{1, 0, 1}};
  world.physics().setGravity({1, 2, 3});
  world.setSunShadows(true, 12);
  world.setPaused(true);
  saveGame(world, file);

  other.setPaused(true);
  load(other);
  EXPECT_FALSE(other.paused());
  EXPECT_EQ(other.camera()->name(), "eye");
  EXPECT_EQ(other.camera()->viewport().size, Vec2(0.5f, 1));
  EXPECT_EQ(other.atmosphere(), world.atmosphere());
  EXPECT_EQ(other.physics().gravity(), Vec3(1, 2, 3));
  EXPECT_EQ(other.sunShadowDistance(), 12);
  const ImagePtr target = other.find<Camera>("mirror")->target();
  ASSERT_TRUE(target);
  EXPECT_EQ(other.find<WorldObject>("glass")->material()->colorMap.image, target);
}

}  // namespace
}  // namespace tercet::test
