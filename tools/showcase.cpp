#include "showcase.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "showcase_studio.h"

namespace tercet::tool {
namespace {

constexpr float kFieldOfView = radians(35.0f);
constexpr float kMargin = 1.1f;

// The least distance from the box's centre at which a camera turned by `rotation` sees all of it.
float distanceToFit(const Aabb& box, Quat rotation, float aspect) {
  const Vec2 slope = Vec2(aspect, 1) * (std::tan(kFieldOfView / 2) / kMargin);
  float distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const Vec3 seen = glm::conjugate(rotation) * (side * box.size() * 0.5f);
    distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / slope.x, std::abs(seen.y) / slope.y));
  }
  return distance;
}

void frame(World& world, Aabb box, float yaw, float pitch) {
  if (const float size = glm::length(box.size()); box.empty() || !std::isfinite(size * 1e6f)) {
    box = Aabb::around(Vec3(0), Vec3(1));
  } else if (size < 1e-9f) {
    box = Aabb::around(box.center(), Vec3(1));
  }
  const float radius = glm::length(box.size()) / 2;
  const Vec2 picture = world.input().pictureSize();
  const Ref<OrbitRig> rig = world.spawn<OrbitRig>();
  rig->center = box.center();
  rig->yaw = radians(yaw);
  rig->pitch = radians(-pitch);
  rig->distance =
      std::max(distanceToFit(box, yawPitchRoll(rig->yaw, rig->pitch), picture.x / picture.y), 1.1f * radius);
  rig->nearest = radius / 50;
  rig->farthest = rig->distance * 50;
  world.camera()->setPerspective(kFieldOfView, radius / 200, rig->distance * 200);
}

// As when an editor writes one clip for each object.
bool moveDifferentNodes(std::span<const AnimationClip> clips) {
  std::map<std::pair<int, AnimationTrack::Property>, const AnimationClip*> movers;
  for (const AnimationClip& clip : clips) {
    for (const AnimationTrack& track : clip.tracks) {
      if (movers.try_emplace({track.node, track.property}, &clip).first->second != &clip) return false;
    }
  }
  return true;
}

Aabb boundsOverClip(WorldObject& object, const std::string& clip) {
  constexpr int kSteps = 24;
  Animator animator = object.animator();
  animator.play(clip, {.loop = false, .speed = 0});
  Aabb box;
  for (int step = 0; step <= kSteps; ++step) {
    animator.seek(animator.duration() * static_cast<float>(step) / kSteps);
    box.add(animator.worldBounds());
  }
  return box;
}

}  // namespace

std::vector<ShownClip> clipsToShow(const MeshModel& model) {
  const std::span<const AnimationClip> clips = model.animations();
  std::vector<ShownClip> shown;
  if (clips.empty()) return shown;
  shown.reserve(clips.size() + 1);
  if (clips.size() > 1 && moveDifferentNodes(clips))
    shown.push_back({"*", std::ranges::min_element(clips, {}, &AnimationClip::start)->start});
  for (std::size_t i = 0; i < clips.size(); ++i) shown.push_back({model.animated()->clipNames()[i], clips[i].start});
  return shown;
}

Ref<WorldObject> showcase(World& world, const ModelPtr& model, const ShownClip& clip, float yaw, float pitch) {
  const Ref<WorldObject> shown = world.spawnModel(model);
  frame(world, clip.name.empty() ? model->bounds() : boundsOverClip(*shown, clip.name), yaw, pitch);
  lightInStudio(world, *model);
  return shown;
}

void showcaseLevel(World& world, float yaw, float pitch) {
  for (const Ref<Player>& player : world.findAll<Player>()) player->setAwake(false);
  world.setCamera(world.spawn<Camera>());
  frame(world, world.root()->worldBounds(), yaw, pitch);
}

void addWindowKeys(World& world) {
  world.everyTick([&world](float) {
    if (world.input().pressed(Key::Escape)) world.quit();
    if (world.input().pressed(Key::F11)) world.window().fullScreen = !world.window().fullScreen;
  });
}

}  // namespace tercet::tool
