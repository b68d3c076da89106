// Bodies, joints, characters, triggers and wiring at once, with callbacks that do anything to anything.
#include <algorithm>
#include <array>

#include "collision/random_shapes.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

struct Havoc {
  explicit Havoc(std::uint64_t seed) : engine(Engine::create({.seed = seed, .backend = Backend::Null}).value()) {}

  void add();
  void meddle(Ref<WorldObject> with);
  Ref<WorldObject> any() { return objects[random.below(static_cast<std::uint32_t>(objects.size()))]; }

  int calls = 0;
  std::vector<Ref<WorldObject>> objects;
  Engine engine;
  World& world = engine.world();
  Random& random = world.random();
};

// Checks that its begins and ends take turns, and meddles in each.
class Meddler : public WorldObject {
 public:
  Output<> onMet;

  explicit Meddler(Havoc& havoc) : havoc_(havoc) {}
  void onContactBegin(const Contact& contact) override { meet(contact.other); }
  void onTriggerEnter(Ref<WorldObject> other) override { meet(other); }
  void onContactEnd(const Contact& contact) override { part(contact.other); }
  void onTriggerExit(Ref<WorldObject> other) override { part(other); }

 private:
  void meet(Ref<WorldObject> other) {
    EXPECT_FALSE(destroyed());
    EXPECT_EQ(std::ranges::count(met_, other), 0);
    met_.push_back(other);
    onMet.fire(other);
    ++havoc_.calls;
    if (havoc_.random.chance(0.2f)) havoc_.meddle(havoc_.random.chance(0.5f) ? other : Ref<WorldObject>(this));
  }
  void part(Ref<WorldObject> other) {
    EXPECT_FALSE(destroyed());
    EXPECT_EQ(std::erase(met_, other), 1u);
    if (havoc_.random.chance(0.1f)) havoc_.meddle(havoc_.any());
  }

  Havoc& havoc_;
  std::vector<Ref<WorldObject>> met_;
};

void Havoc::add() {
  static constexpr std::array kClasses{"prop", "door", "trigger", "character", "mover"};
  const Vec3 at = random.between({-4, 0.5f, -4}, {4, 4, 4});
  if (random.chance(0.25f)) {
    const char* kind = kClasses[random.below(kClasses.size())];
    objects.push_back(world.spawnClass(kind, kind).value().as<WorldObject>());
    objects.back()->setPosition(at);
    return;
  }
  const Ref<Meddler> meddler = world.spawn<Meddler>("meddler", *this);
  objects.emplace_back(meddler);
  meddler->setPosition(at);
  meddler->setCollider({.shape = randomShape(random), .trigger = random.chance(0.1f), .bounce = random.unit()});
  meddler->setMass(random.chance(0.7f) ? random.between(1, 50) : 0);
  world.connect(meddler, &Meddler::onMet, [this] { meddle(world.activator().as<WorldObject>()); },
                {.delay = random.unit() / 10, .times = 1});
}

void Havoc::meddle(Ref<WorldObject> with) {
  const Ref<WorldObject> other = any();
  if (!with || !other) return;
  const Vec3 direction = randomDirection(random);
  switch (random.below(12)) {
    case 0: return with->destroy();
    case 1: return add();
    case 2: return with->children().empty() && with != other ? other->attach(with, Keep::WorldPose) : with->detach();
    case 3: return with->detach();
    case 4: return with->setMass(random.chance(0.3f) ? 0 : 5);
    case 5: return with->setShape(random.chance(0.2f) ? Shape() : randomShape(random));
    case 6: return with->teleport(random.between({-4, 1, -4}, {4, 4, 4}));
    case 7: return with->setVelocity(direction * (random.chance(0.1f) ? 200.0f : 3.0f));
    case 8: return with->addImpulse(direction * 40.0f, with->worldPosition() + kRight);
    case 9: return with->setScale(randomPose(random, 0).scale);
    case 10: return static_cast<void>(world.send("door", "Toggle"));
    default:
      if (with != other) with->attach(world.spawn<HingeJoint>("hinge", with, other));
  }
}

std::uint64_t hashAfterHavoc(std::uint64_t seed) {
  Havoc havoc(seed);
  havoc.world.spawn("floor")->setShape(Shape::box({30, 1, 30}));
  for (int tick = 0; tick < 400 && !testing::Test::HasFailure(); ++tick) {
    for (const Ref<WorldObject>& object : havoc.objects) {
      if (object && glm::length(object->worldPosition()) > 20) object->destroy();
    }
    std::erase(havoc.objects, nullptr);
    while (havoc.objects.size() < 25) havoc.add();
    havoc.meddle(havoc.any());
    havoc.engine.tick();
    for (const Ref<WorldObject>& object : havoc.objects)
      EXPECT_TRUE(!object || std::isfinite(glm::length(object->worldPosition())))
          << "seed " << seed << ", tick " << tick;
  }
  EXPECT_GT(havoc.calls, 200);
  return havoc.world.hash();
}

TEST(PhysicsHavoc, CallbacksMayDoAnythingAndTheResultStillRepeats) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) ASSERT_EQ(hashAfterHavoc(seed), hashAfterHavoc(seed)) << seed;
}

}  // namespace
}  // namespace tercet::test
