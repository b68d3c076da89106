#include "saving/skirmish.h"

#include "app/launch.h"

namespace tercet::test {
namespace {

constexpr const char* kSavingAssets = TERCET_SOURCES "/tests/saving/assets";

class Slug : public WorldObject {
 public:
  Ref<Spatial> shooter;

  Slug() {
    setShape(Shape::sphere(0.1f));
    setMass(0.5f);
  }

  void onContactBegin(const Contact& contact) override {
    if (contact.other.as<Gunner>())
      static_cast<void>(world().send(contact.other, "Hurt", 1, {.delay = 0.1f, .activator = shooter}));
    destroy();
  }

  static void reflect(Class<Slug>& c) { c.property("shooter", &Slug::shooter, {.state = true}); }
};

void addBodies(World& world) {
  for (int i = 0; i < 9; ++i) {
    const Ref<Prop> crate = world.spawn<Prop>("crate");
    const int column = i / 3;
    crate->setPosition({-2 + 2 * static_cast<float>(column), 0.38f + 0.8f * static_cast<float>(i % 3), 0});
  }
  const Ref<Prop> sleeper = world.spawn<Prop>("sleeper");
  sleeper->setPosition({20, 0.375f, 20});

  const Ref<Prop> bob = world.spawn<Prop>("bob");
  bob->setPosition({14, 4, 0});
  const Ref<HingeJoint> hinge = world.spawn<HingeJoint>("hinge", bob);
  hinge->setPose({12, 4, 0}, axisAngle(kRight, kPi / 2));
}

void addArm(World& world) {
  const Ref<WorldObject> arm = world.spawn("arm");
  arm->setMesh(world.meshes().load("arm.gltf"));
  arm->animator().play("Raise");
  arm->animator().bone("hand")->attach(world.spawn("torch"));
  world.connect(world.find("clock"), &*world.find("entries"), "OnTimer", "Add", {.parameter = 10000});
  world.connect(world.find<Timer>("clock"), &Timer::onTimer, [arm] {
    arm->animator().play(arm->animator().clip() == "Raise" ? "Reach" : "Raise",
                         {.loop = false, .speed = 2.7f, .fade = 0.45f});
  });
  world.connect(arm, "entries", "OnAnimationEnd", "Decrement");
}

}  // namespace

Gunner::Gunner() : turret(world().spawn<Node>("turret")), barrel(world().spawn<Node>()) {
  attach(turret, {0, 0.3f, 0});
  turret->attach(barrel, {0, 0, -1.2f});
  setShape(Shape::box(Vec3(1)));
}

void Gunner::update(float seconds) {
  const std::vector<Ref<Gunner>> all = world().findAll<Gunner>();
  if (!prey || prey.get() == this) prey = all[world().random().below(static_cast<std::uint32_t>(all.size()))];
  if (prey.get() == this || !turret || !barrel) return;
  turret->lookAt(prey->worldPosition());
  setVelocity(Vec3(turret->forward().x, 0, turret->forward().z));
  if ((reload -= seconds) > 0) return;
  reload = world().random().between(0.2f, 0.5f);
  const Ref<Slug> slug = world().spawn<Slug>();
  slug->shooter = this;
  slug->setPosition(barrel->worldPosition());
  slug->setVelocity(turret->forward() * 25.0f + kUp * 2.0f);
}

void Gunner::hurt(int amount) {
  onHurt.fire(health -= amount);
  if (health <= 0) destroy();
}

void Gunner::reflect(Class<Gunner>& c) {
  c.property("health", &Gunner::health, {.min = 1}).property("reload", &Gunner::reload, {.state = true});
  c.property("prey", &Gunner::prey).input("Hurt", &Gunner::hurt).output("OnHurt", &Gunner::onHurt);
}

void setUpSkirmish(World& world) {
  loadLevel(world, "yard.json").value();
  addBodies(world);
  addArm(world);
  for (int i = 0; i < 5; ++i) {
    const Ref<Gunner> gunner = world.spawn<Gunner>(i == 0 ? "hero" : "");
    gunner->setPosition(axisAngle(kUp, static_cast<float>(i) * 1.2f) * Vec3(0, 0.6f, 5));
  }
  world.spawn<ThirdPersonRig>("rig", world.find("hero"));
  world.tween(world.find("torch"), "scale", Vec3(3), 0.9f, {.laps = kForever, .repeat = Repeat::Yoyo});
  world.everyTick([&world, rider = world.find<Character>("rider")](float) {
    if (world.tick() % 70 == 0) rider->jump();
  });
}

int runSkirmish(const Words& flags, std::function<void(const detail::Controls&)> steer) {
  std::vector<const char*> arguments{"skirmish", "--threads", "1", "--backend", "null", "--print-hash"};
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  int saveAt = 0, loadAt = 0;
  std::string name = "quick.save";
  detail::Launch launch(static_cast<int>(arguments.size()), arguments.data(),
                        {.title = "Skirmish: 1/2", .assetRoot = kSavingAssets});
  launch.flags.add("--save-at", saveAt, "", 0, 100000);
  launch.flags.add("--load-at", loadAt, "", 0, 100000);
  launch.flags.add("--file", name, "");
  launch.flags.run.steer = std::move(steer);
  const auto setUp = [&](World& world) {
    setUpSkirmish(world);
    world.everyTick([&, ticks = 0](float) mutable {
      if (++ticks == saveAt) saveGame(world, name);
      if (ticks == loadAt && !loadGame(world, name)) world.random().bits();
      if (ticks == 150)
        static_cast<void>(loadAt == 0 ? Result<void>()
                                      : changeLevel(world, "cellar.json", {.keep = {world.find("rider")}}));
    });
  };
  return launch.run(setUp, nullptr);
}

Engine makeSavingEngine(Settings settings) {
  settings.assetRoot = kSavingAssets;
  settings.threads = 1;
  return Engine::create(settings).value();
}

std::string Saving::takeWarnings() {
  std::string warnings = testing::internal::GetCapturedStderr();
  testing::internal::CaptureStderr();
  return warnings;
}

void Saving::load(World& into) const {
  const Result<void> loaded = loadGame(into, file);
  EXPECT_TRUE(loaded) << loaded.error().message();
}

}  // namespace tercet::test
