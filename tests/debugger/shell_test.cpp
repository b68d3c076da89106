#include <thread>

#include "debugger/user.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

void expectSound(const detail::UiFrame& frame) {
  ASSERT_TRUE(frame.open() && frame.atlas->valid());
  for (const detail::UiDraw& draw : frame.draws) {
    ASSERT_LE(draw.firstIndex + draw.indexCount, frame.indices.size());
    ASSERT_TRUE(draw.clipMin.x >= 0 && draw.clipMin.x < draw.clipMax.x && Vec2(draw.clipMax).x <= frame.size.x);
    ASSERT_TRUE(draw.clipMin.y >= 0 && draw.clipMin.y < draw.clipMax.y && Vec2(draw.clipMax).y <= frame.size.y);
  }
  ASSERT_LT(*std::max_element(frame.indices.begin(), frame.indices.end()), frame.vertices.size());
  EXPECT_GT(std::min(frame.scene.size.x, frame.scene.size.y), 0);
  EXPECT_LE(std::max(frame.scene.position.x + frame.scene.size.x, frame.scene.position.y + frame.scene.size.y),
            1.0001f);
}

TEST(DebuggerShell, ItFitsAnyWindowAndFollowsTheDisplaysDensity) {
  User user;
  user.open();
  user.select(user.box("crate", Vec3(0)));
  EXPECT_EQ(user.shell().ui().scale(), 1);
  EXPECT_GT(user.shown.latest().scene.size.x, 0.5f);
  EXPECT_LT(user.at("Close the debugger (F1)").x, 1280);
  for (const glm::ivec2 size : {glm::ivec2(1, 1), {40, 900}, {900, 40}, {320, 240}}) {
    user.send({InputEvent::resize(size.x, size.y)});
    expectSound(user.shown.latest());
  }
  user.send({InputEvent::resize(2560, 1440, 2)});
  EXPECT_EQ(user.shell().ui().scale(), 2);
  expectSound(user.shown.latest());
}

TEST(DebuggerShell, DocksAreResizedAndHidden) {
  User user;
  user.open();
  user.drag(user.at("left edge"), {400, 300});
  EXPECT_NEAR(user.at("left edge").x, 400, 1);
  user.tap({Key::F3});
  EXPECT_FALSE(user.sees("tab Scene"));
  EXPECT_GT(user.shown.latest().scene.size.x, 0.85f);
  user.tap({Key::LeftShift, Key::Slash});
  EXPECT_TRUE(user.sees("help"));
  user.tap({Key::Escape});
  EXPECT_FALSE(user.sees("help"));
}

TEST(DebuggerShell, TheFreeCameraLeavesTheWorldAlone) {
  User user;
  const Ref<WorldObject> crate = user.box("crate", {30, 0, 40});
  const std::uint64_t hash = user.world.hash();
  user.open();
  EXPECT_FALSE(user.shown.latest().camera);
  user.send(
      {InputEvent::mouseMove(user.at("view"), {}), InputEvent::press(Key::MouseRight), InputEvent::press(Key::W)});
  user.send({InputEvent::release(Key::W), InputEvent::release(Key::MouseRight)});
  EXPECT_LT(user.shown.latest().camera.value().position.z, 4.5f);
  user.drag(user.at("view"), user.at("view") + Vec2(100, 0), Key::MouseRight);
  EXPECT_NEAR((user.shown.latest().camera->rotation * kForward).x, std::sin(0.5f), 1e-3);

  user.select(crate);
  user.tap({Key::F});
  EXPECT_LT(glm::distance(user.at(crate->position()), user.at("view")), 2);
  user.send({InputEvent::press(Key::LeftAlt)});
  user.drag(user.at("view"), user.at("view") + Vec2(150, 60));
  user.send({InputEvent::release(Key::LeftAlt), InputEvent::wheel(2)});
  EXPECT_LT(glm::distance(user.at(crate->position()), user.at("view")), 2);
  EXPECT_LT(glm::distance(user.shown.latest().camera->position, crate->position()), 3);

  user.tap({Key::C});
  EXPECT_FALSE(user.shown.latest().camera);
  EXPECT_EQ(user.world.hash(), hash);
}

TEST(DebuggerShell, ItCreatesClassesAndModelsOnWhatIsInTheMiddleOfTheView) {
  User user;
  user.folder.write("props/sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  user.box("wall", {0, 0, -4});
  user.box("crosshair", {0, 0, 4.8f})->setScale(0.01f);
  user.open();
  const auto create = [&](std::u32string_view what) {
    user.click("Create");
    user.type(what);
    user.tap({Key::Enter});
  };
  create(U"counter");
  EXPECT_TRUE(user.selected().as<Counter>());
  EXPECT_LT(glm::distance(user.selected()->position(), Vec3(0, 0, -3)), 0.01f);
  create(U"SHEET");
  EXPECT_EQ(user.selected()->name(), "sheet");
  create(U"absent.glb");
  EXPECT_THAT(user.shell().status().message(), HasSubstr("absent.glb"));
}

TEST(DebuggerShell, TheCreateMenuLeavesOutHiddenFiles) {
  User user;
  user.folder.write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  user.folder.write("._sheet.obj", "what macOS leaves beside a file in an archive");
  user.open();
  user.click("Create");
  user.type(U"sheet");
  user.tap({Key::Enter});
  ASSERT_TRUE(user.selected());
  EXPECT_EQ(user.selected()->name(), "sheet");
}

TEST(DebuggerShell, SavingAsksBeforeItReplacesAFile) {
  User user;
  user.folder.write("level.json", "mine");
  user.folder.write("other.json", "mine");
  const Ref<WorldObject> crate = user.box("crate", Vec3(0));
  user.open();
  user.tap({Key::LeftCtrl, Key::S});
  user.tap({Key::Enter});
  EXPECT_THAT(contentsOf(user.folder / "level_2.json"), HasSubstr("crate"));
  crate->setName("chest");
  user.select(user.box("rubbish", Vec3(0)));
  user.tap({Key::Delete});
  user.tap({Key::LeftCtrl, Key::S});
  EXPECT_THAT(contentsOf(user.folder / "level_2.json"), AllOf(HasSubstr("chest"), Not(HasSubstr("rubbish"))));

  user.click("Save");
  user.type(U"other");
  user.tap({Key::Enter});
  EXPECT_EQ(contentsOf(user.folder / "other.json"), "mine");
  user.click("Replace it");
  EXPECT_THAT(contentsOf(user.folder / "other.json"), HasSubstr("chest"));
  EXPECT_EQ(contentsOf(user.folder / "level.json"), "mine");
}

TEST(DebuggerShell, AnEffectThatDoesNotCompileIsNamedOverTheView) {
  User user;
  user.open();
  EXPECT_FALSE(user.sees("effect error"));
  user.folder.write("broken.hlsl", "float4 pixelMain( {");
  user.box("crate", Vec3(0))->setEffect(user.world.effects().load("broken.hlsl"));
  user.frames();
  EXPECT_TRUE(user.sees("effect error"));
}

TEST(DebuggerShell, TheSelectionOutlastsARewind) {
  User user;
  const auto makeGame = [] {
    Engine engine = Engine::create({.backend = Backend::Null}).value();
    engine.world().spawn("tank")->attach(engine.world().spawn("turret"));
    return engine;
  };
  for (int run = 0; run < 2; ++run) {
    Engine game = makeGame();
    detail::Editor editor(game.world());
    user.debugger.attach(game.world(), editor);
    if (run == 0) {
      user.open();
      user.select(game.world().find("turret"));
    }
    user.frames(2);
    EXPECT_EQ(user.selected(), game.world().find("turret"));
    EXPECT_TRUE(user.sees("row turret"));
    user.debugger.detach();
  }
  EXPECT_TRUE(user.debugger.showProgress("Rewinding", 0.5f));
  expectSound(user.shown.latest());
  user.tap({Key::Escape});
  EXPECT_FALSE(user.debugger.showProgress("Rewinding", 0.6f));
}

TEST(DebuggerShell, NamesOutsideLatinGetTheirGlyphs) {
  if (detail::embeddedTextFont().empty()) GTEST_SKIP() << "built without fonts-roboto-unhinted";
  User user;
  user.open();
  const auto atlas = user.shown.latest().atlas;
  user.frames(2);
  EXPECT_EQ(user.shown.latest().atlas, atlas);
  user.world.spawn("\u0414\u0432\u0435\u0440\u044c \xff\xe2");
  user.frames(2);
  EXPECT_NE(user.shown.latest().atlas, atlas);
  const detail::UiContext::Turn turn(user.shell().ui());
  EXPECT_NE(ImGui::GetIO().Fonts->Fonts[0]->FindGlyphNoFallback(0x414), nullptr);
}

// ImGui stops the program at any misuse, and so does a stale Ref.
TEST(DebuggerShell, ItWithstandsRandomUseWhileTheGameRuns) {
  constexpr Key kKeys[] = {Key::W, Key::E, Key::R, Key::X,      Key::F,     Key::C,  Key::H,    Key::A,    Key::D,
                           Key::Z, Key::Y, Key::Z, Key::Delete, Key::Enter, Key::Up, Key::Down, Key::Left, Key::Escape};
  User user;
  Random random(5);
  // The panels below the view are left alone, since one of them writes into the working folder.
  const auto place = [&] { return Vec2(random.between(0, 1280), random.between(0, random.chance(0.5f) ? 200 : 450)); };
  user.open();
  for (int step = 0; step < 400; ++step) {
    const std::vector<Ref<Node>> nodes = user.world.findAll<Node>();
    const Ref<Node> some = nodes[random.below(static_cast<std::uint32_t>(nodes.size()))];
    const Key key = kKeys[random.below(std::size(kKeys))];
    switch (random.below(10)) {
      case 0: user.box("crate", random.between(Vec3(-2), Vec3(2))); break;
      case 1: user.select(some); break;
      case 2: user.tap({key}); break;
      case 3: user.tap({random.chance(0.7f) ? Key::LeftCtrl : Key::LeftShift, key}); break;
      case 4: user.drag(user.sees("handle x") ? user.at("handle x") : place(), place()); break;
      case 5: user.drag(place(), place()); break;
      case 6: user.click(place(), Key::MouseRight); break;
      case 7: user.type(random.chance(0.5f) ? U"do" : U"0"); break;
      default: user.click(place()); break;
    }
    if (some && some->parent() && random.chance(0.03f)) some->destroy();
    if (random.chance(0.3f)) user.engine.tick();
    if (!user.debugger.isOpen()) user.open();
  }
  expectSound(user.shown.latest());
}

TEST(DebuggerShell, TwoWorldsAreDebuggedSideBySide) {
  User first, second;
  const auto work = [](User& user, int copies) {
    user.open();
    user.select(user.box("crate", Vec3(0)));
    for (int i = 0; i < copies; ++i) user.tap({Key::LeftCtrl, Key::D});
  };
  std::thread other(work, std::ref(second), 3);
  work(first, 2);
  other.join();
  EXPECT_EQ(first.world.objectCount(), 5u);
  EXPECT_EQ(second.world.objectCount(), 6u);
  EXPECT_EQ(ImGui::GetCurrentContext(), nullptr);
}

}  // namespace
}  // namespace tercet::test
