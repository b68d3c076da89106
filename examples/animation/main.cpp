// 1 walks, 2 runs, 3 waves once, and space makes the figure stout. Drag to look around.
#include "figure.h"
using namespace tercet;

namespace {

void addCrowd(World& world, const ModelPtr& model) {
  for (int row = 0; row < 10; ++row) {
    for (int column = -10; column <= 10; ++column) {
      const Ref<WorldObject> extra = world.spawnModel(model);
      extra->setPose({1.5f * static_cast<float>(column), -1, -4 - 2 * static_cast<float>(row)}, yawPitchRoll(kPi));
      extra->animator().play(world.random().chance(0.3f) ? "Run" : "Walk", {.from = world.random().unit()});
      extra->animator().setMorph("stout", world.random().unit());
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv).run([](World& world) {
    // From a file, this would be world.meshes().loadModel("figure.fbx").
    const ModelPtr model = world.meshes().createModel(example::FigureMaker().contents());
    addCrowd(world, model);

    auto hero = world.spawnModel(model);
    hero->setPose({0, -1, 1}, yawPitchRoll(2.6f));
    hero->animator().play("Walk");
    world.connect(hero, hero, "OnAnimationEnd", "PlayAnimation", {.parameter = "Walk"});

    auto staff = world.spawn("staff");
    staff->setMesh(world.meshes().box({0.04f, 0.04f, 1.2f}));
    staff->setColor(Color::srgb(0xff8833));
    hero->animator().bone("right hand")->attach(staff, {0, -0.08f, -0.2f});

    auto ground = world.spawn("ground");
    ground->setMesh(world.meshes().plane({60, 60}));
    ground->setColor(Color::srgb(0x7a8f62));
    ground->setPosition({0, -1, 0});
    world.setSunShadows(true, 30);

    world.spawn<OrbitRig>();
    world.everyTick([&world, hero](float seconds) {
      const Input& input = world.input();
      Animator animator = hero->animator();
      if (input.pressed(Key::Digit1)) animator.play("Walk", {.fade = 0.3f});
      if (input.pressed(Key::Digit2)) animator.play("Run", {.fade = 0.3f});
      if (input.pressed(Key::Digit3)) animator.play("Wave", {.loop = false, .fade = 0.3f});
      const float change = input.down(Key::Space) ? 3 * seconds : -3 * seconds;
      animator.setMorph("stout", glm::clamp(animator.morph("stout") + change, 0.0f, 1.0f));
      if (input.pressed(Key::Escape)) world.quit();
    });
  });
}
