// The tick time of 1,000 bodies among few and among many static colliders. Both worlds are alike around the bodies,
// and take turns, so that a change in the machine's speed falls on both.
#include <tercet/tercet.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <optional>

using namespace tercet;

namespace {

constexpr int kBodies = 1000;
constexpr int kWarmTicks = 120, kTimedTicks = 600, kTicksInTurn = 20;
constexpr double kTargetRatio = 1.3;

// A square of uneven paving stones, each a collider, with the bodies in its middle.
class Pavement {
 public:
  explicit Pavement(int side) : stones(side * side) {
    const Shape stone = Shape::box();
    for (int x = -side / 2; x < side / 2; ++x) {
      for (int z = -side / 2; z < side / 2; ++z) {
        Random random(static_cast<std::uint64_t>(x + 5000) * 10000 + static_cast<std::uint64_t>(z + 5000));
        const Ref<WorldObject> object = world_.spawn();
        object->setPosition(Vec3(x, random.between(-0.6f, -0.5f), z));
        object->setShape(stone);
      }
    }
    const Shape shapes[] = {Shape::box(Vec3(0.8f)), Shape::sphere(0.4f), Shape::capsule(0.3f, 1.2f)};
    for (int i = 0; i < kBodies; ++i) {
      const Ref<WorldObject> body = bodies_.emplace_back(world_.spawn());
      body->setPosition(Vec3(i % 32 * 2 - 32, 1, (i - i % 32) / 16 - 32));
      body->setShape(shapes[i % 3]);
      body->setBody({.mass = 10, .linearDamping = 0.3f, .angularDamping = 0.5f, .canSleep = false});
    }
    stirring_ = world_.everyTick([this](float) { stir(); });
    engine_.tick(kWarmTicks);
  }

  void timeTicks(int count) {
    for (int i = 0; i < count; ++i) {
      const auto start = std::chrono::steady_clock::now();
      engine_.tick();
      times_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
  }

  // In milliseconds, of the ticks timed since the last call.
  double takeMedian() {
    std::ranges::sort(times_);
    const double median = times_[times_.size() / 2];
    times_.clear();
    return median;
  }

  void letSleep() {
    world_.cancel(stirring_);
    for (const Ref<WorldObject>& body : bodies_)
      body->setBody({.mass = 10, .linearDamping = 0.9f, .angularDamping = 0.9f});
    for (int i = 0; i < 100 && awake() > 0; ++i) engine_.tick(30);
  }

  long awake() const {
    return std::ranges::count_if(bodies_, [](const Ref<WorldObject>& body) { return !body->bodyAsleep(); });
  }

  // To within a hundredth of their size.
  long touching() const {
    return std::ranges::count_if(bodies_, [&](const Ref<WorldObject>& body) {
      const Transform swollen{body->position(), body->rotation(), Vec3(1.02f)};
      return !world_.collision().overlap(body->collider().shape, swollen, {.ignore = body}).empty();
    });
  }

  const int stones;

 private:
  // Each body is kicked every two seconds or so, a little towards the middle.
  void stir() {
    for (int i = 0; i < kBodies / 120; ++i) {
      const Ref<WorldObject> body = bodies_[world_.random().below(kBodies)];
      body->addImpulse(world_.random().between(Vec3(-30, 0, -30), Vec3(30, 10, 30)) - body->position() * 0.2f);
    }
  }

  Engine engine_ = Engine::create({.backend = Backend::Null}).value();
  World& world_ = engine_.world();
  std::vector<Ref<WorldObject>> bodies_;
  TickId stirring_{};
  std::vector<double> times_;
};

// Returns the ratio of the two times; or nothing, if the bodies are not as they should be.
std::optional<double> compare(Pavement& few, Pavement& many, long awake) {
  for (int i = 0; i < kTimedTicks / kTicksInTurn; ++i) {
    few.timeTicks(kTicksInTurn);
    many.timeTicks(kTicksInTurn);
  }
  std::vector<double> medians;
  bool sound = true;
  for (Pavement* pavement : {&few, &many}) {
    medians.push_back(pavement->takeMedian());
    std::printf("%9d %8ld %9ld %12.4f\n", pavement->stones, pavement->awake(), pavement->touching(), medians.back());
    sound &= pavement->awake() == awake && pavement->touching() >= kBodies * 3 / 4;
  }
  return sound ? std::optional(medians[1] / medians[0]) : std::nullopt;
}

}  // namespace

int main() {
  Pavement few(100), many(1000);
  std::printf("%9s %8s %9s %12s\n", "static", "awake", "touching", "ms a tick");
  const std::optional<double> ratio = compare(few, many, kBodies);
  few.letSleep();
  many.letSleep();
  if (!compare(few, many, 0) || !ratio) {
    std::fputs("the bodies were not awake, asleep or touching as they should have been\n", stderr);
    return 1;
  }
  std::printf("awake among 1,000,000 against 10,000: %.2f times (the target is at most %.1f)\n", *ratio, kTargetRatio);
  return 0;
}
