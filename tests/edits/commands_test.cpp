#include "edit_fixture.h"

namespace tercet::test {
namespace {

using Kind = edit::Create::Kind;

TEST_F(Edits, SetAPoseAndAName) {
  const Ref<WorldObject> crate = world.spawn("crate");
  applyAndTravel(edit::SetPose{idOf(crate), {{1, 2, 3}, kNoRotation, Vec3(1)}});
  EXPECT_EQ(crate->position(), Vec3(1, 2, 3));
  EXPECT_EQ(editor.undoLabel(), "Move \"crate\"");
  applyAndTravel(edit::SetPose{idOf(crate), {{1, 2, 3}, axisAngle(kUp, 1), Vec3(2)}});
  applyAndTravel(edit::Rename{idOf(crate), "caisse"});
  EXPECT_EQ(world.find("caisse"), crate);

  EXPECT_THAT(refusal(edit::SetPose{idOf(crate), {.position = Vec3(NAN)}}), HasSubstr("must be numbers"));
  EXPECT_THAT(refusal(edit::SetPose{idOf(crate), {.rotation = Quat(0, 0, 0, 0)}}), HasSubstr("rotation"));
  EXPECT_THAT(refusal(edit::Rename{idOf(crate), "\xff"}), HasSubstr("UTF-8"));
}

TEST_F(Edits, ReparentKeepsTheWorldPoseAndUndoRestoresThePlaceAmongSiblings) {
  const Ref<WorldObject> first = world.spawn("first"), cart = world.spawn("cart");
  first->setVelocity({1, 0, 0});
  cart->setTransform({{5, 0, 0}, axisAngle(kUp, 1), Vec3(2)});
  applyAndTravel(edit::Reparent{idOf(first), idOf(cart)});
  EXPECT_EQ(first->parent(), cart);
  EXPECT_LT(glm::length(first->worldPosition()), 1e-5f);

  EXPECT_THAT(refusal(edit::Reparent{idOf(cart), idOf(first)}), HasSubstr("below itself"));
  EXPECT_THAT(refusal(edit::Reparent{idOf(cart), idOf(cart)}), HasSubstr("below itself"));
  EXPECT_THAT(refusal(edit::Reparent{idOf(world.root()), idOf(cart)}), HasSubstr("root"));
  EXPECT_THAT(refusal(edit::Reparent{idOf(cart), idOf(world.spawn<Spatial>())}), HasSubstr("no children"));
  applyAndTravel(edit::Reparent{idOf(first), {}, idOf(world.camera())});
  EXPECT_THAT(childNames(world.root()), ElementsAre("first", "camera", "cart", ""));
}

TEST_F(Edits, AReparentThatWouldOverflowIsTakenBack) {
  const Ref<WorldObject> crate = world.spawn("crate"), speck = world.spawn("speck");
  crate->setPosition({1e6f, 0, 0});
  speck->setScale(1e-6f);
  EXPECT_THAT(refusal(edit::Reparent{idOf(crate), idOf(speck)}), HasSubstr("no pose"));
}

TEST_F(Edits, CreateAClassAShapeAModelAndAPrefab) {
  folder.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("post.json", R"({"version": 1, "objects": [{"name": "post", "mesh": "cylinder"}]})");
  const Ref<Node> yard = world.spawn<Node>("yard");
  applyAndTravel(edit::Create{Kind::Class, "door", "gate", idOf(yard), {1, 0, 0}});
  applyAndTravel(edit::Create{Kind::Shape, "sphere", "", idOf(yard)});
  applyAndTravel(edit::Create{Kind::Model, "wedge.obj", "ramp", idOf(yard)});
  applyAndTravel(edit::Create{Kind::Model, "post.json", "", idOf(yard)});
  EXPECT_THAT(childNames(yard), ElementsAre("gate", "sphere", "ramp", "post"));
  EXPECT_EQ(world.find<SlidingDoor>("gate")->position(), Vec3(1, 0, 0));
  EXPECT_EQ(world.find<WorldObject>("sphere")->collider().shape, Shape::sphere(0.5f));

  EXPECT_THAT(refusal(edit::Create{Kind::Class, "dor"}), HasSubstr("\"door\""));
  EXPECT_THAT(refusal(edit::Create{Kind::Shape, "cone"}), HasSubstr("cone"));
  EXPECT_THAT(refusal(edit::Create{Kind::Model, "absent.obj"}), HasSubstr("absent.obj"));
}

TEST_F(Edits, UndoingANewPlayerGivesTheViewBack) {
  const Ref<Camera> camera = world.camera();
  applyAndTravel(edit::Create{Kind::Class, "player"});
  EXPECT_NE(world.camera(), camera);
  apply(edit::Undo{});
  EXPECT_EQ(world.camera(), camera);
}

TEST_F(Edits, SetProperties) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  const Ref<WorldObject> other = world.spawn("other");
  other->setMesh(world.meshes().create({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
  const ObjectId id = idOf(mast);
  applyAndTravel(edit::SetProperty{id, "visible", false});
  applyAndTravel(edit::SetProperty{id, "flag", std::string("RED")});
  applyAndTravel(edit::SetProperty{id, "watched", idOf(other)});
  applyAndTravel(edit::SetProperty{id, "mesh", ValueOf{idOf(other), "mesh"}});
  EXPECT_EQ(mast->mesh(), other->mesh());
  applyAndTravel(edit::SetProperty{id, "mesh", AssetText{R"({"box": [1, 2, 3]})"}});
  applyAndTravel(edit::SetProperty{id, "shape", AssetText::named("mesh")});
  applyAndTravel(edit::SetProperty{id, "effect", AssetText::named("unlit")});
  applyAndTravel(edit::SetProperty{id, "material", AssetText::named("#ff0000")});
  EXPECT_FALSE(mast->visible());
  EXPECT_EQ(mast->flag, Mast::Flag::Red);
  EXPECT_EQ(mast->watched, other);
  EXPECT_EQ(mast->collider().shape, Shape::box({1, 2, 3}));
  EXPECT_EQ(mast->effect(), world.effects().unlit());

  EXPECT_THAT(refusal(edit::SetProperty{id, "mas", 1.0f}), HasSubstr("Did you mean"));
  EXPECT_THAT(refusal(edit::SetProperty{id, "mass", INFINITY}), HasSubstr("expected a number"));
  EXPECT_THAT(refusal(edit::SetProperty{id, "mass", true}), HasSubstr("expected a number"));
  EXPECT_THAT(refusal(edit::SetProperty{id, "mesh", AssetText{"{"}}), testing::Not(HasSubstr("applied")));
  EXPECT_THAT(refusal(edit::SetProperty{id, "shape", AssetText{R"({"box": -1})"}}), HasSubstr("from 0"));
  EXPECT_THAT(refusal(edit::SetProperty{id, "watched", ObjectId{900, 0}}), HasSubstr("no longer"));
}

TEST_F(Edits, UndoTakesBackWhatOnePropertyDidToAnother) {
  world.camera()->setPerspective(1, 0.1f, 10);
  applyAndTravel(edit::SetProperty{idOf(world.camera()), "nearDistance", 50.0f});
  apply(edit::Undo{});
  EXPECT_EQ(world.camera()->lens().farDistance, 10);
}

TEST_F(Edits, UndoingADeletionBringsBackAllThatLedToAndFromIt) {
  const Ref<Relay> before = world.spawn<Relay>("before");
  const Ref<Mast> mast = world.spawn<Mast>("mast"), neighbour = world.spawn<Mast>();
  mast->motto = "onward";
  mast->watched = neighbour;
  mast->lamp->setPosition({0, 7, 0});
  neighbour->watched = mast->lamp;
  world.connect(before, mast, "OnTrigger", "Hide");
  world.connect(before, neighbour, "OnTrigger", "TeleportTo", {.parameter = Ref<Spatial>(mast->lamp)});
  world.connect(before, mast, "OnTrigger", "Show", {.delay = 1});
  world.connect(mast, neighbour, "OnHoisted", "Hide", {.times = 2});
  world.disconnect(world.connections(mast)[0].id);

  applyAndTravel(edit::Delete{idOf(mast)});
  EXPECT_FALSE(mast);
  engine.tick();
  const Ref<Mast> back = apply(edit::Undo{}).made.as<Mast>();
  ASSERT_TRUE(back);
  EXPECT_EQ(editor.follow(mast), back);
  EXPECT_THAT(childNames(back), ElementsAre("foot", "lamp", ""));
  EXPECT_EQ(back->lamp->position(), Vec3(0, 7, 0));
  EXPECT_EQ(back->watched, neighbour);
  EXPECT_EQ(neighbour->watched, back->lamp);

  before->trigger();
  back->onHoisted.fire();
  engine.tick();
  EXPECT_FALSE(back->visible());
  EXPECT_FALSE(neighbour->visible());
  EXPECT_TRUE(back->foot->visible());
  EXPECT_EQ(neighbour->position(), Vec3(0, 7, 0));
}

TEST_F(Edits, ADeletedPartStaysDeletedWhenItsOwnerComesBack) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  for (const Ref<Spatial>& part : {Ref<Spatial>(mast->foot), Ref<Spatial>(mast->lamp)}) apply(edit::Delete{idOf(part)});
  apply(edit::Delete{idOf(mast)});
  EXPECT_THAT(childNames(apply(edit::Undo{}).made.as<Node>()), ElementsAre(""));
  apply(edit::Undo{});
  apply(edit::Undo{});
  EXPECT_THAT(childNames(world.find("mast")), ElementsAre("foot", "lamp", ""));
}

TEST_F(Edits, TheRootAndTheViewCannotBeDeletedAndTheViewOutlivesItsParent) {
  const Ref<Camera> camera = world.camera();
  EXPECT_THAT(refusal(edit::Delete{idOf(world.root())}), HasSubstr("root"));
  EXPECT_THAT(refusal(edit::Duplicate{idOf(world.root())}), HasSubstr("root"));
  EXPECT_THAT(refusal(edit::Delete{idOf(camera)}), HasSubstr("camera"));
  const Ref<WorldObject> tank = world.spawn("tank");
  tank->setPosition({3, 0, 0});
  tank->attach(camera, {0, 4, 9});
  applyAndTravel(edit::Delete{idOf(tank)});
  EXPECT_EQ(camera->position(), Vec3(3, 4, 9));
  apply(edit::Undo{});
  EXPECT_EQ(world.camera(), camera);
  EXPECT_EQ(camera->parent(), world.find("tank"));
}

TEST_F(Edits, WhatCannotBeKeptIsNoted) {
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  world.connect(relay, "OnTrigger", [] {});
  EXPECT_THAT(refusal(edit::Disconnect{idOf(relay), 0}), HasSubstr("function"));
  EXPECT_THAT(apply(edit::Delete{idOf(relay)}).notes, ElementsAre(HasSubstr("a connection to a function is not kept")));
}

TEST_F(Edits, StaleObjectsAreRefused) {
  const Ref<WorldObject> gone = world.spawn("gone");
  const ObjectId id = idOf(gone);
  gone->destroy();
  EXPECT_THAT(refusal(edit::Delete{{id.slot, id.generation + 1}}), HasSubstr("no longer"));
  engine.tick();
  for (std::uint32_t later = 0; later < 8; ++later)
    EXPECT_THAT(refusal(edit::Rename{{id.slot, id.generation + later}, "x"}), HasSubstr("no longer"));
  world.spawn("heir");
  EXPECT_THAT(refusal(edit::Delete{id}), HasSubstr("no longer"));
}

TEST_F(Edits, ADuplicateIsWiredToItsOwnPartsAndToTheSameOthers) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  const Ref<Relay> other = world.spawn<Relay>("other");
  mast->watched = mast->lamp;
  world.connect(mast, other, "OnHoisted", "Trigger");
  world.connect(other, mast, "OnTrigger", "Hide");
  applyAndTravel(edit::Duplicate{idOf(mast)});

  const Ref<Mast> copy = world.root()->children()[2].as<Mast>();
  ASSERT_TRUE(copy);
  EXPECT_EQ(copy->watched, copy->lamp);
  std::vector<Ref<Spatial>> targets;
  for (const Connection& connection : world.connections(copy)) targets.push_back(connection.target.object());
  EXPECT_EQ(targets, (std::vector<Ref<Spatial>>{copy->foot, copy->lamp, other}));
  EXPECT_EQ(world.connections(other).size(), 1u);
}

TEST_F(Edits, ConnectionsKeepTheirPlaceInTheOrderOfFiring) {
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  const Ref<Counter> score = world.spawn<Counter>("score");
  const ObjectId id = idOf(relay);
  const auto wire = [&](const char* input, std::int64_t number) {
    return edit::Wire{.output = "ontrigger", .target = idOf(score), .input = input, .parameter = number};
  };
  applyAndTravel(edit::Connect{id, wire("SetValue", 1)});
  applyAndTravel(edit::Connect{id, {.output = "OnTrigger", .targetName = "sco*", .input = "Increment"}});
  applyAndTravel(edit::ChangeConnection{id, 0, wire("SetValue", 10)});
  applyAndTravel(edit::Disconnect{id, 0});
  apply(edit::Undo{});
  apply(edit::Fire{id, "Trigger"});
  engine.tick();
  EXPECT_EQ(score->value, 11);

  EXPECT_THAT(refusal(edit::ChangeConnection{id, 0, wire("Ad", 1)}), HasSubstr("Did you mean \"Add\""));
  EXPECT_THAT(refusal(edit::Connect{id, {"OnTrigger", idOf(score), "", "Add"}}), HasSubstr("Give it a parameter"));
  EXPECT_THAT(refusal(edit::Connect{id, {"OnTrigger", idOf(score), "", "Reset", -1}}), HasSubstr("delay"));
  EXPECT_THAT(refusal(edit::Disconnect{id, 2}), HasSubstr("ended"));
  EXPECT_THAT(refusal(edit::Fire{idOf(score), "Add", std::string("x")}), HasSubstr("whole number"));
  EXPECT_EQ(world.connections(relay).size(), 2u);
}

std::vector<std::string> builtInClassNames() {
  std::vector<std::string> names;
  for (const ClassView* view : allClasses()) {
    if (view->builtIn() && view->spawnable()) names.push_back(view->name());
  }
  return names;
}

TEST_F(Edits, EveryBuiltInClassComesBackAsItWas) {
  for (const std::string& name : builtInClassNames()) {
    SCOPED_TRACE(name);
    const ObjectId id = idOf(apply(edit::Create{Kind::Class, name, "thing", {}, {1, 2, 3}}).made);
    engine.tick(2);
    const std::string before = saved();
    apply(edit::Duplicate{id});
    apply(edit::Undo{});
    apply(edit::Delete{id});
    apply(edit::Undo{});
    EXPECT_EQ(saved(), before);
    apply(edit::Undo{});
    engine.tick();
    EXPECT_EQ(world.objectCount(), 2u);
  }
}

TEST_F(Edits, NoValueForAnyBuiltInMemberStopsTheProgram) {
  const std::vector<EditValue> values{0.0f,
                                      NAN,
                                      -1e4f,
                                      1e4f,
                                      std::int64_t{-1},
                                      std::int64_t{1000},
                                      true,
                                      std::string("?"),
                                      Vec3(0),
                                      Vec3(1e4f),
                                      Color{1e4f, -1, 0, 9},
                                      idOf(world.root()),
                                      AssetText()};
  int applied = 0;
  for (const std::string& name : builtInClassNames()) {
    for (const EditValue& value : values) {
      const Ref<Spatial> object = world.spawnClass(name).value();
      for (const PropertyView& property : classOf(*object).properties())
        applied += editor.apply(Edit{edit::SetProperty{idOf(object), property.name, value}}) ? 1 : 0;
      engine.tick();
      for (const InputView& input : findClass(name).value()->inputs()) {
        if (input.name != "Kill") static_cast<void>(editor.apply(Edit{edit::Fire{idOf(object), input.name, value}}));
      }
      engine.tick();
      engine.draw();
      if (object) object->destroy();
    }
  }
  EXPECT_GT(applied, 500);
}

class Brittle : public Node {
 public:
  void onSpawn() override { throw std::runtime_error("snap"); }
  static void reflect(Class<Brittle>& c) { c.name("brittle"); }
};

TEST_F(Edits, GameCodeThatThrowsIsAnError) {
  addClass<Brittle>();
  EXPECT_THAT(refusal(edit::Create{Kind::Class, "brittle"}), HasSubstr("snap"));
}

TEST_F(Edits, WhatOnSpawnMakesIsNotDoubledBySavingAndLoading) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  mast->lamp->setPosition({0, 7, 0});
  mast->lamp->attach(world.spawn("moth"));
  mast->watched = mast->lamp;
  world.connect(relay, mast->lamp, "OnTrigger", "Hide");
  savedText(world);
  const std::size_t count = world.objectCount();

  Engine other = freshEngine();
  ASSERT_TRUE(loadLevel(other.world(), "saved.json"));
  const Ref<Mast> loaded = other.world().find<Mast>("mast");
  EXPECT_EQ(other.world().objectCount(), count);
  EXPECT_THAT(childNames(loaded), ElementsAre("foot", "lamp", ""));
  EXPECT_THAT(childNames(loaded->lamp), ElementsAre("bulb", "moth"));
  EXPECT_EQ(loaded->lamp->position(), Vec3(0, 7, 0));
  EXPECT_EQ(loaded->watched, loaded->lamp);
  EXPECT_EQ(other.world().connections(loaded).size(), 2u);
  other.world().find<Relay>("relay")->trigger();
  other.tick();
  EXPECT_FALSE(loaded->lamp->visible());
}

}  // namespace
}  // namespace tercet::test
