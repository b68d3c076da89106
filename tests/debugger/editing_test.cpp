// The inspector and the wiring panels, worked with the mouse and the keys.
#include "debugger/user.h"
#include "debugger/widgets.h"
#include "edits/edit_fixture.h"

namespace tercet::test {
namespace {

class Editing : public testing::Test, protected User {
 protected:
  Editing() : User({1280, 1400}) { open(); }

  void tick(int count = 1) {
    for (int i = 0; i < count; ++i) {
      engine.tick();
      debugger.afterTick();
    }
    frames(2);
  }

  void typeInto(std::string_view field, std::u32string_view text) {
    send({InputEvent::press(Key::LeftCtrl)});
    click(field);
    send({InputEvent::release(Key::LeftCtrl)});
    tap({Key::LeftCtrl, Key::A});
    type(text);
    tap({Key::Enter});
  }

  void undo() { ASSERT_TRUE(editor.apply(Edit{edit::Undo{}})); }
};

TEST_F(Editing, LookingAtEveryClassChangesNothing) {
  for (const ClassView* view : allClasses()) {
    if (view->spawnable() && view->builtIn()) {
      ASSERT_TRUE(world.spawnClass(view->name()));
    }
  }
  const std::uint64_t hash = world.hash();
  select(world.camera());
  click("Other inputs");
  for (const char* tab : {"tab Inspector", "tab Wiring"}) {
    click(tab);
    for (const Ref<Spatial>& object : world.findAll<Spatial>()) select(object);
  }
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(editor.undoLabel(), "");
}

TEST_F(Editing, PropertiesHaveWidgetsThatSuitThem) {
  const Ref<WorldObject> crate = box("crate", Vec3(0));
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  select(mast);
  typeInto("##name", U"pole ##%s");
  typeInto("property:position", U"2.5");
  typeInto("property:rotation", U"90");
  typeInto("property:motto", U"onward");
  click("property:flag");
  click("red");
  click("property:watched");
  type(U"CRA");
  click(std::string(ui::iconOf(*crate)) + " crate");
  click("property:visible");
  EXPECT_EQ(mast->name(), "pole ##%s");
  EXPECT_EQ(mast->position(), Vec3(0, 0, 2.5f));
  EXPECT_LT(glm::distance(mast->right(), kUp), 1e-5f);
  EXPECT_EQ(mast->motto, "onward");
  EXPECT_EQ(mast->flag, Mast::Flag::Red);
  EXPECT_EQ(mast->watched, crate);
  EXPECT_FALSE(mast->visible());

  for (int step = 0; step < 7; ++step) undo();
  EXPECT_EQ(mast->name(), "mast");
  EXPECT_EQ(editor.undoLabel(), "");
}

TEST_F(Editing, AnEffectIsChosenFromTheFilesAndItsParametersFollowTheirAnnotations) {
  folder.write("fx/glow.fx", kGlowEffect);
  const Ref<WorldObject> crate = box("crate", Vec3(0));
  select(crate);
  click("property:mesh");
  click("sphere");
  click("property:effect");
  click("fx/glow.fx");
  ASSERT_TRUE(crate->effect()) << shell().status().message();
  EXPECT_EQ(crate->mesh(), world.meshes().sphere());
  EXPECT_FALSE(sees("parameter:Secret"));
  EXPECT_FALSE(sees("parameter:wvp"));

  typeInto("parameter:Glow", U"2.6");
  EXPECT_EQ(crate->parameters().at("Glow"), ParameterValue(2.5f));
  typeInto("parameter:Glow", U"90");
  EXPECT_EQ(crate->parameters().at("Glow"), ParameterValue(4.0f));
  click("reset:Glow");
  EXPECT_TRUE(crate->parameters().empty());
  click("technique");
  click("Plain");
  EXPECT_EQ(crate->effect()->technique(), "Plain");
}

TEST_F(Editing, AConnectionIsAddedChangedFiredAndRemoved) {
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  const Ref<Counter> score = world.spawn<Counter>("score");
  select(relay);
  click("tab Wiring");
  click("connect:OnTrigger");
  click("Connect");
  EXPECT_TRUE(world.connections(relay).empty());
  click("wire target");
  click(std::string(ui::iconOf(*score)) + " score");
  click("wire input");
  click("Increment");
  click("Connect");
  click("score Increment");
  typeInto("wire delay", U"0.25");
  ASSERT_EQ(world.connections(relay).size(), 1u);
  EXPECT_EQ(world.connections(relay)[0].delay, 0.25f);

  click("break:OnTrigger");
  click("tab Inspector");
  click("fire:Trigger");
  tick();
  EXPECT_EQ(shell().status().message(), "Paused: relay fired OnTrigger in tick 1");
  tick(15);
  EXPECT_EQ(score->value, 1);
  click("tab Deliveries");
  click("delivery:score Increment");
  EXPECT_TRUE(sees("cause:by hand"));

  click("tab Wiring");
  click("Remove the connection");
  EXPECT_TRUE(world.connections(relay).empty());
}

}  // namespace
}  // namespace tercet::test
