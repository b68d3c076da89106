#include "edit_fixture.h"

namespace tercet::test {
namespace {

void furnish(World& world) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  const Ref<Relay> relay = world.spawn<Relay>("relay");
  const Ref<WorldObject> crate = world.spawn("crate");
  crate->setMesh(world.meshes().box());
  crate->attach(world.spawn<Relay>("inner"), {0, 1, 0});
  mast->watched = crate;
  world.connect(relay, crate, "OnTrigger", "Hide", {.delay = 0.1f});
  world.connect(mast, relay, "OnHoisted", "Trigger");
}

// Some are refused.
Edit randomEdit(World& world, Random& random) {
  const std::vector<Ref<Spatial>> all = world.findAll<Spatial>();
  const auto below = [&](std::size_t count) { return random.below(static_cast<std::uint32_t>(count)); };
  const auto any = [&] { return idOf(all[1 + below(all.size() - 1)]); };
  const auto number = [&] { return random.between(0.5f, 2.0f); };
  const auto wire = [&] {
    return edit::Wire{below(2) ? "OnTrigger" : "OnHoisted", any(), "", "TeleportTo", number(), 2, any()};
  };
  const std::function<Command()> makers[] = {
      [&] {
        return edit::SetPose{any(), {Vec3(number()), axisAngle(kUp, number()), Vec3(number())}};
      },
      [&] {
        return edit::Reparent{any(), below(4) ? any() : ObjectId(), any()};
      },
      [&] {
        return edit::Rename{any(), "name" + std::to_string(below(3))};
      },
      [&] {
        return edit::Create{edit::Create::Kind::Class, below(2) ? "relay" : "mast", "", any()};
      },
      [&] {
        return edit::Create{edit::Create::Kind::Shape, "box", "", any()};
      },
      [&] { return all.size() < 25 ? Command(edit::Duplicate{any()}) : Command(edit::Delete{any()}); },
      [&] { return edit::Delete{any()}; },
      [&] {
        return edit::SetProperty{any(), "visible", below(2) == 0};
      },
      [&] {
        return edit::SetProperty{any(), "watched", any()};
      },
      [&] {
        return edit::SetMaterialValue{any(), "roughness", number(), below(2) == 0};
      },
      [&] {
        return edit::Connect{any(), wire()};
      },
      [&] {
        return edit::Connect{any(), wire()};
      },
      [&] {
        return edit::ChangeConnection{any(), below(2), wire()};
      },
      [&] {
        return edit::Disconnect{any(), below(2)};
      },
      [&] { return edit::Undo{}; },
      [&] { return edit::Undo{}; },
      [&] { return edit::Redo{}; }};
  return {makers[below(std::size(makers))](), below(3)};
}

class RandomEdits : public Edits, public testing::WithParamInterface<int> {};

TEST_P(RandomEdits, UndoneGiveTheFirstLevelAndRedoneTheLast) {
  furnish(world);
  const std::string first = saved();
  Random random(static_cast<std::uint64_t>(GetParam()));
  for (int i = 0; i < 80; ++i) static_cast<void>(editor.apply(randomEdit(world, random)));
  const std::string last = saved();
  int steps = 0;
  for (; !editor.undoLabel().empty(); ++steps) apply(edit::Undo{});
  EXPECT_GT(steps, 5);
  EXPECT_EQ(saved(), first);
  for (; steps > 0; --steps) apply(edit::Redo{});
  EXPECT_EQ(saved(), last);
}

TEST_P(RandomEdits, ReplayFromTheirBytesToTheSameHashes) {
  Engine other = freshEngine();
  Editor replayer(other.world());
  furnish(world);
  furnish(other.world());
  editor.beforeEdit = [&](std::span<const std::byte> bytes) { static_cast<void>(replayer.apply(bytes)); };
  Random random(static_cast<std::uint64_t>(GetParam()));
  for (int i = 0; i < 60; ++i) {
    static_cast<void>(editor.apply(randomEdit(world, random)));
    if (i % 3 != 0) continue;
    engine.tick();
    other.tick();
    ASSERT_EQ(other.world().hash(), world.hash());
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1, 5));

TEST_F(Edits, ADragOfSeveralObjectsIsOneStep) {
  const Ref<WorldObject> left = world.spawn("left"), right = world.spawn("right");
  const auto drag = [&](float to) {
    const std::uint32_t gesture = editor.newGesture();
    for (int i = 1; i <= 10; ++i) {
      for (const Ref<WorldObject>& object : {left, right})
        apply(edit::SetPose{idOf(object), {Vec3(to * static_cast<float>(i) / 10), kNoRotation, Vec3(i > 5 ? 2 : 1)}},
              gesture);
    }
    return gesture;
  };
  drag(1);
  drag(5);
  apply(edit::Cancel{}, drag(9));
  EXPECT_EQ(left->position(), Vec3(5));
  EXPECT_EQ(editor.redoLabel(), "");
  apply(edit::Undo{});
  EXPECT_EQ(right->position(), Vec3(1));
  apply(edit::Undo{});
  EXPECT_EQ(left->position(), Vec3(0));
  EXPECT_EQ(right->scale(), Vec3(1));
  EXPECT_THAT(refusal(edit::Undo{}), HasSubstr("nothing to undo"));
  apply(edit::Redo{});
  EXPECT_EQ(right->position(), Vec3(1));
  EXPECT_EQ(right->scale(), Vec3(2));
}

TEST_F(Edits, AStepWhoseObjectTheGameHasDestroyedIsDropped) {
  const Ref<WorldObject> kept = world.spawn("kept"), doomed = world.spawn("doomed");
  apply(edit::Rename{idOf(kept), "renamed"});
  apply(edit::SetProperty{idOf(doomed), "visible", false});
  doomed->destroy();
  engine.tick();
  EXPECT_THAT(editor.apply(Edit{edit::Undo{}}).error().cause, HasSubstr("no longer in the world"));
  apply(edit::Undo{});
  EXPECT_EQ(kept->name(), "kept");
}

TEST_F(Edits, ANewEditEndsRedoingAndOldStepsAreForgotten) {
  const ObjectId id = idOf(world.spawn<Node>());
  for (std::size_t i = 0; i < kMaxUndoSteps + 5; ++i) apply(edit::Rename{id, std::to_string(i)});
  while (!editor.undoLabel().empty()) apply(edit::Undo{});
  EXPECT_EQ(editor.find(id)->name(), "4");
  apply(edit::Rename{id, "new"});
  EXPECT_THAT(refusal(edit::Redo{}), HasSubstr("nothing to redo"));
}

}  // namespace
}  // namespace tercet::test
