// Thousands of moves, in the patterns that the engine tells apart, against a model that knows of no pattern.
#include <gtest/gtest.h>
#include <tercet/core/random.h>

#include <algorithm>
#include <optional>

#include "render/recorded_engine.h"
#include "support/near.h"

namespace tercet::test {
namespace {

enum class Call { Pose, Position, Rotation, Both, PoseThatSlides, PoseThatTurns, ThereAndBack, ByReading };
constexpr std::uint32_t kCalls = 8;

// Its index can be told from where it is drawn: it keeps to the plane z = -index / 100.
struct Modelled {
  Ref<WorldObject> object;
  Vec3 position{0}, lastPosition{0};
  float angle = 0, lastAngle = 0;  // about Z
  int movedIn = -9, turnedIn = -9;
  bool steadyPosition = false, steadyAngle = false;
};

Quat about(float angle) { return axisAngle({0, 0, 1}, angle); }

class ManyMoves : public testing::TestWithParam<bool> {
 protected:
  static constexpr std::uint32_t kObjects = 2600;

  ManyMoves() {
    if (GetParam()) other.emplace();
    engine.world().camera()->setPosition({0, 0, 200});
    for (std::uint32_t i = 0; i < kObjects; ++i) {
      const Vec3 place(0, 0, -0.01f * static_cast<float>(i));
      all.push_back({.object = engine.spawnBox(place), .position = place});
    }
    engine.tick();
    engine.draw();
  }

  void call(Modelled& each, Call how) {
    const bool slides = how != Call::Rotation && how != Call::PoseThatTurns;
    const bool turns = how == Call::Pose || how == Call::Rotation || how == Call::Both || how == Call::PoseThatTurns;
    if (slides && each.movedIn != tick) each.steadyPosition = std::exchange(each.movedIn, tick) == tick - 1;
    if (turns && each.turnedIn != tick) each.steadyAngle = std::exchange(each.turnedIn, tick) == tick - 1;
    const Vec3 offset(random.between(0.01f, 0.3f) * (each.position.x > 0 ? -1.0f : 1.0f), 0, 0);
    if (slides && how != Call::ThereAndBack) each.position += offset;
    if (turns) each.angle += random.chance(0.1f) ? 0.9f : 0.05f;

    WorldObject& object = *each.object;
    if (how == Call::ByReading) return object.move(offset);
    if (how == Call::ThereAndBack) object.setPosition(each.position + offset);
    if (how == Call::Position || how == Call::Both || how == Call::ThereAndBack) object.setPosition(each.position);
    if (how == Call::Rotation || how == Call::Both) object.setRotation(about(each.angle));
    if (how == Call::Pose || how == Call::PoseThatSlides || how == Call::PoseThatTurns)
      object.setPose(each.position, about(each.angle));
  }

  void chooseMovers() {
    const std::uint32_t stride = random.chance(0.5f) ? 1 : 7;
    movers.clear();
    for (std::uint32_t i = random.below(40); i < kObjects; i += stride) movers.push_back(i);
    const bool shuffled = random.chance(0.25f);
    for (std::uint32_t i = 1; shuffled && i < movers.size(); ++i) std::swap(movers[i], movers[random.below(i + 1)]);
  }

  void expectDrawnAsModelled() {
    constexpr float kPhase = 0.5f;
    const RecordedFrame frame = engine.draw(kPhase);
    ASSERT_EQ(frame.instances.size(), kObjects);
    for (const DrawnInstance& drawn : frame.instances) {
      const Modelled& each = all.at(static_cast<std::size_t>(std::lround(-100 * drawn.position().z)));
      const float slide = each.movedIn == tick && each.steadyPosition ? kPhase : 0;
      const float turn = each.turnedIn == tick && each.steadyAngle ? kPhase : 0;
      ASSERT_THAT(drawn.position(), isNear(each.position + (each.position - each.lastPosition) * slide));
      ASSERT_THAT(Mat3(drawn.world),
                  isNear(glm::mat3_cast(about(each.angle + (each.angle - each.lastAngle) * turn)), 5e-4f));
    }
  }

  std::optional<RecordedEngine> other;
  RecordedEngine engine;
  Random random{5};
  std::vector<Modelled> all;
  std::vector<std::uint32_t> movers;
  int tick = 0;
};
INSTANTIATE_TEST_SUITE_P(Worlds, ManyMoves, testing::Bool(),
                         [](const auto& info) { return info.param ? "Two" : "One"; });

TEST_P(ManyMoves, AreReadSentAndDrawnAsEachWasMade) {
  for (tick = 0; tick < 5 * 2 * static_cast<int>(kCalls) && !HasFailure(); ++tick) {
    SCOPED_TRACE(tick);
    if (tick % 5 == 0) chooseMovers();
    const auto usual = static_cast<Call>(static_cast<std::uint32_t>(tick / 5) % kCalls);
    const float upsets = tick % 5 == 3 ? 0.03f : 0;
    for (Modelled& each : all) {
      each.lastPosition = each.position;
      each.lastAngle = each.angle;
    }
    const Ref<WorldObject> stranger = other ? other->world().spawn() : nullptr;
    for (const std::uint32_t i : movers) {
      if (random.chance(upsets)) continue;
      call(all[i], random.chance(upsets) ? static_cast<Call>(random.below(kCalls)) : usual);
      if (random.chance(upsets)) call(all[random.below(kObjects)], Call::Position);
      if (stranger) stranger->setPosition(all[i].position);
      if (stranger && random.chance(upsets)) ASSERT_EQ(stranger->position(), all[i].position);
    }
    engine.tick();
    const auto changed =
        std::ranges::count_if(all, [&](const Modelled& each) { return std::max(each.movedIn, each.turnedIn) == tick; });
    EXPECT_EQ(engine.world().tickStats().objectRecords, static_cast<std::size_t>(changed));
    for (const Modelled& each : all) ASSERT_EQ(each.object->position(), each.position);
    expectDrawnAsModelled();
  }
}

}  // namespace
}  // namespace tercet::test
