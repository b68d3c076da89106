#include "stage.h"

#include <cstdlib>

namespace {

tercet::Color color(bench::Vec3 v) { return {v.x, v.y, v.z}; }

tercet::EffectPtr chosenEffect(tercet::World& world) {
  const char* file = std::getenv("TERCET_BENCH_EFFECT");
  if (!file || !*file) return nullptr;
  const tercet::Result<tercet::EffectPtr> effect = world.effects().tryLoad(std::filesystem::absolute(file).string());
  if (!effect) throw std::runtime_error(effect.error().message());
  return effect.value();
}

int chosenIdleCount() {
  const char* text = std::getenv("TERCET_BENCH_IDLE");
  if (!text || !*text) return 0;
  const std::string digits = text;
  if (digits.size() > 8 || digits.find_first_not_of("0123456789") != std::string::npos)
    throw std::runtime_error("TERCET_BENCH_IDLE must be a number of objects, from 0 to 99999999");
  return std::stoi(digits);
}

}  // namespace

Stage::Stage(const bench::Scene& scene) : game_(*runningGame_), world_(game_.world()) {
  world_.graphics().gamma = false;
  world_.graphics().antialiasing = tercet::Antialiasing::Off;
  world_.atmosphere().toneMapping = tercet::ToneMapping::None;
  world_.setBackground(color(bench::kBackground));
  world_.setSun(-vec(bench::kToLight), {bench::kDiffuse, bench::kDiffuse, bench::kDiffuse});
  world_.setAmbient({bench::kAmbient, bench::kAmbient, bench::kAmbient});
  world_.camera()->setPerspective(tercet::radians(bench::kFovYDegrees), bench::kNear, scene.farPlane);
}

void Stage::addMesh(const bench::Mesh& source) {
  tercet::MeshData data{.indices = {source.indices.begin(), source.indices.end()}};
  for (const bench::Vec3 position : source.positions) data.positions.push_back(vec(position));
  for (const bench::Vec3 normal : source.normals) data.normals.push_back(vec(normal));
  meshes_.push_back(world_.meshes().create(std::move(data)));
}

void Stage::addMaterial(bench::Vec3 colour) {
  if (materials_.empty()) effect_ = chosenEffect(world_);
  materials_.push_back(world_.materials().create({.color = color(colour), .specular = 0, .effect = effect_}));
}

void Stage::addIdleObjects(const bench::Scene& scene) {
  const int count = chosenIdleCount();
  // The far corners of the view are 0.49 sides from the camera, and no mesh reaches a metre from its centre.
  const float inner = scene.side / 2 + 1;
  const float outer = std::sqrt(inner * inner + 4 * static_cast<float>(count));
  bench::SplitMix64 random{.state = bench::kSeed + 1};
  for (int made = 0; made < count;) {
    const tercet::Vec3 place{(2 * random.unit() - 1) * outer, 8 * random.unit(), (2 * random.unit() - 1) * outer};
    if (std::max(std::abs(place.x), std::abs(place.z)) < inner) continue;
    const tercet::Ref<tercet::WorldObject> object = world_.spawn();
    const std::size_t mesh = random.next() % meshes_.size();
    dress(*object, mesh, random.next() % materials_.size());
    object->setPosition(place);
    ++made;
  }
}

void Stage::render(const bench::Pose& camera) {
  world_.camera()->setPose(vec(camera.p), quat(camera.q));
  game_.step();
  // A step does not wait for its own picture, but the first frame's time must include the renderer's share of building.
  if (world_.tick() == 1) game_.finishFrame();
}

long Stage::inspect(const std::string& screenshot) {
  if (!screenshot.empty()) {
    const tercet::Image picture = game_.capture();
    if (picture.width != bench::kWidth || picture.height != bench::kHeight)
      throw std::runtime_error("the window has been resized");
    std::vector<std::uint8_t> rgb;
    for (const tercet::Pixel& pixel : picture.pixels) rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});
    bench::writePpm(screenshot, rgb.data(), false);
  }
  return static_cast<long>(game_.finishFrame().triangles) / bench::kTrianglesPerMesh;
}
