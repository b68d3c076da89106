// The simulation ticks only 15 times a second, yet the square, the camera and the background all move smoothly.
//   W A S D   move the camera along its own forward and right
//   J L       turn it
//   arrows    move the square
//   Z         hold to make the square a diamond
#include <tercet/tercet.h>

#include <cmath>

using namespace tercet;

namespace {

constexpr float kSpeed = 2;      // metres a second
constexpr float kTurnSpeed = 1;  // radians a second

// A flat shape with four corners, given anticlockwise.
MeshPtr quad(World& world, Vec2 first, Vec2 second) {
  return world.meshes().create(
      {.positions = {{first, 0}, {second, 0}, {-first, 0}, {-second, 0}}, .indices = {0, 1, 2, 0, 2, 3}});
}

// It is moved by its velocity.
class Square : public WorldObject {
 public:
  Square(MeshPtr square, MeshPtr diamond) : square_(std::move(square)), diamond_(std::move(diamond)) {}

  void update(float) override {
    const Input& input = world().input();
    setVelocity(Vec3(input.axis(Key::Left, Key::Right), input.axis(Key::Down, Key::Up), 0) * kSpeed);
    setMesh(input.down(Key::Z) ? diamond_ : square_);
  }

 private:
  MeshPtr square_, diamond_;
};

// It is moved by setting its pose in each tick, which is just as smooth.
void steer(Camera& camera, const Input& input, float seconds) {
  camera.rotate(kUp, input.axis(Key::L, Key::J) * kTurnSpeed * seconds);
  camera.move((camera.forward() * input.axis(Key::S, Key::W) + camera.right() * input.axis(Key::A, Key::D)) *
              (kSpeed * seconds));
}

Color backgroundAt(double time) {
  const auto wave = [time](double shift) { return static_cast<float>(0.11 + 0.09 * std::sin(time + shift)); };
  return {wave(0), wave(2.1), wave(4.2)};
}

void setUp(World& world) {
  world.camera()->setOrthographic(8, 0.1f, 100);
  const EffectPtr flat = world.effects().unlit(RenderState::Opaque | RenderState::TwoSided);
  const MeshPtr diamondMesh = quad(world, {1.25f, 0}, {0, 1.25f});

  const Ref<Square> square = world.spawn<Square>("square", quad(world, {1, 1}, {-1, 1}), diamondMesh);
  square->setEffect(flat);
  square->setPosition({-0.75f, 0, -1});

  const Ref<WorldObject> diamond = world.spawn("diamond");
  diamond->setRenderer({diamondMesh, flat, world.materials().color(Color::srgb(0xff8000))});
  diamond->setPosition({0.75f, 0, 0});

  world.everyTick([&world](float seconds) {
    steer(*world.camera(), world.input(), seconds);
    world.setBackground(backgroundAt(world.time()));
    if (world.input().pressed(Key::Escape)) world.quit();
  });
}

}  // namespace

int main(int argc, char** argv) {
  return App(argc, argv, {.title = "Extrapolation", .width = 800, .height = 600, .tickRate = 15}).run(setUp);
}
