// Each box is a WorldObject with a collider. Every frame is also a whole tick.
#include "runs.h"

void runQueries(tercet::Lockstep& game, const bench::Options& options) {
  const bench::BoxScene scene(options.objects);
  tercet::World& world = game.world();
  std::vector<tercet::Ref<tercet::WorldObject>> boxes;
  const auto moveAll = [&](int frame) {
    for (int i = 0; i < scene.count; ++i) {
      const bench::Box box = scene.box(i, frame);
      boxes[static_cast<std::size_t>(i)]->setPosition((vec(box.lo) + vec(box.hi)) * 0.5f);
    }
  };
  const auto build = [&] {
    for (const bench::BoxScene::Item& item : scene.items)
      boxes.emplace_back(world.spawn())->setShape(tercet::Shape::box(vec(item.half) * 2.0f));
    moveAll(0);
  };

  long found = 0;
  if (options.workload == "broadphase") {
    const bench::Timing timing = bench::measure(options, build, [&](int frame) {
      moveAll(frame);
      found = static_cast<long>(world.collision().pairs().size());
      game.step();
    });
    bench::report("tercet", options, timing, found, bench::referencePairs(scene, options.lastFrame()));
  } else {
    double total = 0;
    const bench::Timing timing = bench::measure(options, build, [&](int) {
      found = 0;
      total = 0;
      for (const bench::Ray& ray : scene.rays) {
        if (const auto hit = world.collision().raycast({vec(ray.origin), vec(ray.direction)}, bench::kRayLength)) {
          ++found;
          total += hit->distance;
        }
      }
      game.step();
    });
    bench::report("tercet", options, timing, found, std::lround(total));
  }
  std::_Exit(0);  // as the peers do: teardown is not measured
}
