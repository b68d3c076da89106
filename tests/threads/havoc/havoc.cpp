#include "threads/havoc/havoc.h"

#include <gmock/gmock.h>

#include "threads/havoc/stalling_renderer.h"

namespace tercet::test {
namespace {

constexpr std::size_t kFewestActors = 30;
constexpr float kHalfView = 30, kCameraDistance = 500;  // metres

// Each change of parent rounds a little.
bool isAbout(Vec3 actual, Vec3 expected) {
  const float x = actual.x - expected.x, y = actual.y - expected.y, z = actual.z - expected.z;
  const float size = std::abs(expected.x) + std::abs(expected.y) + std::abs(expected.z);
  return std::abs(x) + std::abs(y) + std::abs(z) < 0.02f + 1e-3f * size;
}

}  // namespace

Actor::Actor(int number) : id(number) {
  Havoc& havoc = *Havoc::current;
  havoc.scene_.add(id, world().tick());
  havoc.actors_[id] = this;
  havoc.perhapsMeddle(id, 0.1f);
}

// A load, a new level and the end of the world free objects that were never destroyed.
Actor::~Actor() {
  if (Havoc::current->owedDestructor_.erase(id) != 0) Havoc::current->perhapsMeddle(SceneModel::kRoot, 0.1f);
}

void Actor::onSpawn() {
  EXPECT_TRUE(Havoc::current->scene_.alive(id));
  Havoc::current->perhapsMeddle(id, 0.1f);
}

void Actor::update(float) {
  Havoc& havoc = *Havoc::current;
  ASSERT_TRUE(havoc.scene_.alive(id));
  EXPECT_LT(std::exchange(havoc.scene_.objects.at(id).updatedIn, world().tick()), world().tick());
  havoc.perhapsMeddle(id, 5.0f / static_cast<float>(havoc.scene_.objects.size()));
}

void Actor::onDestroy() {
  Havoc& havoc = *Havoc::current;
  EXPECT_EQ(havoc.owedOnDestroy_.erase(id), 1U);
  havoc.owedDestructor_.insert(id);
  havoc.perhapsMeddle(id, 0.2f);
}

void Actor::onContactBegin(const Contact&) {
  EXPECT_TRUE(Havoc::current->scene_.alive(id));
  Havoc::current->perhapsMeddle(id, 0.3f);
}

void Actor::onTriggerExit(Ref<WorldObject>) {
  EXPECT_TRUE(Havoc::current->scene_.alive(id));
  Havoc::current->perhapsMeddle(id, 0.3f);
}

void Actor::ping(int token) {
  Havoc& havoc = *Havoc::current;
  const WiringModel::Owed owed = havoc.wiring_.takeDue(world().tick()).value_or(WiringModel::Owed());
  EXPECT_EQ(std::tuple(world().tick(), id, token), std::tuple(owed.due, owed.wire.target, owed.token));
  ++havoc.tally_["deliveries"];
  havoc.perhapsMeddle(id, 0.3f);
}

void Actor::reflect(Class<Actor>& c) {
  c.name("actor").property("number", &Actor::id).input("Ping", &Actor::ping).output("OnPing", &Actor::onPing);
}

Havoc::Havoc(std::uint64_t seed, Tally& tally) : tally_(tally), random_(seed) {
  current = this;
  world_.everyTick([this](float) {
    armCallback();
    armCallback();
  });
  world_.everyTick([this](float) { checkUpdatesAndDeliveries(); }, {.late = true});
}

Havoc::~Havoc() { quiet_ = true; }

void Havoc::play(int ticks) {
  StallingRenderer renderer(engine_);
  for (int number = 1, stalledUntil = 0; number <= ticks && !testing::Test::HasFailure(); ++number) {
    SCOPED_TRACE("tick " + std::to_string(number));
    tick();
    if (number > stalledUntil && random_.chance(0.1f)) stalledUntil = number + 1 + below(12);
    renderer.setStalled(number < stalledUntil);
    if (number >= stalledUntil && random_.chance(0.3f)) {
      ASSERT_TRUE(renderer.comesToDraw(number));
    }
  }
  for (const auto& [number, frame] : renderer.finish()) {
    SCOPED_TRACE("the frame of tick " + std::to_string(number));
    if (!testing::Test::HasFailure()) checkFrame(packets_.at(static_cast<std::size_t>(number)), frame);
  }
}

void Havoc::tick() {
  while (scene_.objects.size() < kFewestActors) spawn();
  meddle();
  world_.setBackground({static_cast<float>(packets_.size())});
  world_.camera()->setOrthographic(2 * kHalfView, 1, 2 * kCameraDistance);
  world_.camera()->setPosition({0, 0, kCameraDistance});

  packetDue_ = true;
  interludeAsked_ = false;
  engine_.tick();
  notePacketSent();

  EXPECT_EQ(world_.findAll<Actor>().size(), scene_.objects.size() - 1);
  for (const auto& [id, actor] : actors_) ASSERT_EQ(static_cast<bool>(actor), scene_.alive(id)) << id;
  for (const auto& [id, object] : scene_.objects) checkObject(id);
}

void Havoc::notePacketSent() {
  if (!std::exchange(packetDue_, false)) return;
  EXPECT_THAT(owedOnDestroy_, testing::IsEmpty());
  EXPECT_THAT(owedDestructor_, testing::IsEmpty());
  std::vector<Sighting>& sightings = packets_.emplace_back();
  for (const auto& [id, object] : scene_.objects) {
    if (object.mesh == Wardrobe::kNoMesh || !scene_.shown(id)) continue;
    const PlainPose pose = scene_.worldPose(id);
    sightings.push_back({id, pose.position(), pose.xAxis(), wardrobe_.lookOf(object)});
  }
}

void Havoc::checkUpdatesAndDeliveries() {
  const std::uint64_t now = world_.tick();
  EXPECT_FALSE(wiring_.takeDue(now)) << "a delivery was not made";
  wiring_.endDeliveries(now);
  for (const auto& [id, object] : scene_.objects)
    EXPECT_TRUE(id == SceneModel::kRoot || object.bornIn == now || object.updatedIn == now) << id << " had no update";
}

void Havoc::checkObject(int id) {
  const Ref<Node> node = id == SceneModel::kRoot ? world_.root() : Ref<Node>(actors_.at(id));
  std::vector<int> children;
  for (const Ref<Spatial>& child : node->children()) {
    if (const Ref<Actor> actor = child.as<Actor>()) children.push_back(actor->id);
  }
  EXPECT_EQ(children, scene_.objects.at(id).children) << id;
  EXPECT_TRUE(isAbout(node->worldPosition(), scene_.worldPose(id).position())) << id << " is out of place";
  if (scene_.objects.at(id).solid) checkCollider(id);
}

void Havoc::checkCollider(int id) {
  const std::vector<Ref<WorldObject>> found =
      world_.collision().overlap(Shape::sphere(0.1f), {scene_.worldPose(id).position()}, {.triggers = true});
  EXPECT_EQ(std::ranges::count(found, Ref<WorldObject>(actors_.at(id))), 1) << id << "'s collider is out of place";
}

void Havoc::checkWires(int id) {
  std::vector<std::pair<int, int>> actual, expected;  // targets and times
  for (const Connection& each : world_.connections(actors_.at(id)))
    actual.emplace_back(each.target.object().as<Actor>()->id, each.times);
  for (const WiringModel::Wire& wire : wiring_.wiresFrom(id))
    expected.emplace_back(wire.target, std::max(wire.times, kEveryTime));
  EXPECT_EQ(actual, expected) << id;
}

// Bounds are loose, so what is out of view may be drawn or not.
void Havoc::checkFrame(std::vector<Sighting> expected, const RecordedFrame& frame) {
  for (const DrawnInstance& drawn : frame.instances) {
    const Vec3 position = drawn.position(), xAxis = drawn.world[0];
    const auto match = std::ranges::find_if(expected, [&](const Sighting& each) {
      return each.look.passes > 0 && isAbout(position, each.position) && isAbout(xAxis, each.xAxis) &&
             each.look.matches(drawn);
    });
    ASSERT_TRUE(match != expected.end()) << "nothing should be drawn at " << position.x << ", " << position.y
                                         << " with " << drawn.indexCount << " indices";
    --match->look.passes;
  }
  for (const Sighting& each : expected) {
    const Vec3 away = glm::abs(each.position);
    const bool inView = std::max(away.x, away.y) < kHalfView - 1 && away.z < kCameraDistance - 2;
    EXPECT_FALSE(inView && each.look.passes > 0) << each.id << " is not drawn";
  }
  ++tally_["frames"];
  tally_["instances"] += static_cast<int>(frame.instances.size());
}

}  // namespace tercet::test
