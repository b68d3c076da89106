#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/text.h"
#include "world/tick_check.h"
#include "world/world_state.h"

namespace tercet {
namespace {

class WorldHasher {
 public:
  WorldHasher() { XXH3_64bits_reset(state_.get()); }

  std::uint64_t digest() const { return XXH3_64bits_digest(state_.get()); }

  template <class... Plain>
  void addBytes(const Plain&... values) {
    (XXH3_64bits_update(state_.get(), &values, sizeof(values)), ...);
  }

  void addText(std::string_view text) {
    addBytes(text.size());
    XXH3_64bits_update(state_.get(), text.data(), text.size());
  }

  void addName(std::string_view name) {
    addBytes(name.size());
    for (const char c : name) addBytes(detail::foldCase(c));
  }

  void addObject(const Ref<Spatial>& object) { addBytes(object ? detail::SceneGraph::slotOf(*object) : detail::kNone); }

  // An asset counts by a few of its marks: its address differs from run to run, and its contents are large.
  void addValue(const Value& value) {
    addBytes(value.kind());
    switch (value.kind()) {
      case ValueKind::None: return;
      case ValueKind::Bool: return addBytes(value.as<bool>());
      case ValueKind::Int: return addBytes(value.as<std::int64_t>());
      case ValueKind::Float: return addBytes(value.as<float>());
      case ValueKind::String: return addText(value.as<std::string_view>());
      case ValueKind::Vec2: return addBytes(value.as<Vec2>());
      case ValueKind::Vec3: return addBytes(value.as<Vec3>());
      case ValueKind::Color: return addBytes(value.as<Color>());
      case ValueKind::Rotation: return addBytes(value.as<Quat>());
      case ValueKind::Object: return addObject(value.as<Ref<Spatial>>());
      case ValueKind::Mesh:
        if (const auto mesh = value.as<MeshPtr>()) addBytes(mesh->vertexCount(), mesh->radius());
        return;
      case ValueKind::Material:
        if (const auto material = value.as<MaterialPtr>()) addBytes(material->color, material->emissive);
        return;
      case ValueKind::Effect: return addBytes(value.as<EffectPtr>() != nullptr);
      case ValueKind::Shape: {
        const auto shape = value.as<Shape>();
        return addBytes(shape.kind(), shape.size(), shape.center());
      }
    }
  }

  void addDelivery(const Delivery& delivery) {
    addObject(delivery.target.object());
    addName(delivery.target.name());
    addName(delivery.input);
    addValue(delivery.value);
    addBytes(delivery.options.delay);
    addObject(delivery.options.caller);
    addObject(delivery.options.activator);
  }

  // The properties tell of the latest clip, but not of a fade.
  void addFade(const detail::Timeline& timeline, double tick) {
    if (timeline.playbacks.empty() || timeline.playbacks.back().fadeTicks == 0) return;
    const double clock = timeline.clock(tick);
    for (const detail::Playback& playback : timeline.playbacks) {
      addBytes(playback.clip, playback.loop, playback.time, playback.rate, clock - playback.start, playback.fadeTicks,
               clock - playback.fadeStart);
    }
  }

  void addSlot(const detail::WorldState& world, std::uint32_t slot) {
    // Poses and velocities are among the properties.
    const Spatial& object = *world.graph.object(slot);
    addBytes(slot, world.graph.hierarchy.parent(slot));
    for (const PropertyView& property : classOf(object).properties()) addValue(property.get(object));
    if (const auto* animated = world.animators.entry(slot))
      addFade(animated->player.timeline(), static_cast<double>(world.tick));
  }

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
};

// These bound a check at a fraction of a millisecond.
constexpr std::uint32_t kSlotsPerCheck = 256, kSlotsPerCheckOfLargeWorld = 64, kLargeWorld = 1024;
constexpr std::size_t kChangesPerCheck = 16384;

// A check has 16 bits for each.
constexpr std::array kCheckedAspects{"random numbers", "objects and deliveries", "poses", "properties"};
constexpr std::uint64_t kAllButProperties = 0xffffffffffff;

template <class... Plain>
std::uint64_t hashOfValues(const Plain&... values) {
  std::array<unsigned char, (sizeof(Plain) + ...)> bytes;
  unsigned char* next = bytes.data();
  ((next = std::copy_n(reinterpret_cast<const unsigned char*>(&values), sizeof(values), next)), ...);
  return XXH3_64bits(bytes.data(), bytes.size());
}

// Of too many it takes every nth, and others in the next tick.
template <class Hash>
std::uint64_t sumOverChanges(std::span<const std::uint32_t> slots, std::uint64_t tick, const Hash& hash) {
  const std::size_t stride = slots.size() / kChangesPerCheck + 1;
  std::uint64_t sum = slots.size();
  for (std::size_t i = tick % stride; i < slots.size(); i += stride) sum += hash(slots[i]);
  return sum;
}

std::uint32_t slotsPerCheck(const detail::SceneGraph& scene) {
  return scene.slotCount() <= kLargeWorld ? kSlotsPerCheck : kSlotsPerCheckOfLargeWorld;
}

std::uint32_t ticksToCheckAll(const detail::SceneGraph& scene) {
  return (scene.slotCount() + slotsPerCheck(scene) - 1) / slotsPerCheck(scene);
}

bool checksProperties(const detail::WorldState& state) {
  return state.mode != detail::PlayMode::Rewind || state.tick % detail::kRewoundTicksPerPropertyCheck == 0;
}

std::uint64_t hashOfThisTicksSlots(const detail::WorldState& state) {
  if (!checksProperties(state)) return 0;
  WorldHasher hasher;
  const std::uint32_t count = slotsPerCheck(state.graph);
  const std::uint32_t first = static_cast<std::uint32_t>(state.tick % ticksToCheckAll(state.graph)) * count;
  for (std::uint32_t slot = first; slot < std::min(first + count, state.graph.slotCount()); ++slot) {
    if (state.graph.alive(slot)) hasher.addSlot(state, slot);
  }
  return hasher.digest();
}

}  // namespace

std::uint64_t detail::checkTick(const WorldState& state) {
  const SceneGraph& scene = state.graph;
  const auto place = [&](std::uint32_t slot) {
    return hashOfValues(slot, scene.alive(slot) ? scene.hierarchy.parent(slot) : kNone);
  };
  const auto pose = [&](std::uint32_t slot) {
    const Transforms::Pose& local = scene.transforms.pose(slot);
    return hashOfValues(slot, local.position, local.rotation, scene.transforms.scale(slot));
  };
  const std::array<std::uint64_t, kCheckedAspects.size()> aspects{
      hashOfValues(state.random.state()),
      hashOfValues(std::uint64_t{scene.objectCount()}, std::uint64_t{state.tickStats.deliveries}, state.quitting,
                   sumOverChanges(scene.changedStates(), state.tick, place)),
      sumOverChanges(scene.transforms.changed(), state.tick, pose), hashOfThisTicksSlots(state)};
  std::uint64_t check = 0;
  for (std::size_t i = 0; i < aspects.size(); ++i) check |= (aspects[i] % 0xffff + 1) << (16 * i);
  return check;
}

std::string detail::describeDifference(std::uint64_t expected, std::uint64_t found, const WorldState& state) {
  std::string text;
  std::uint64_t difference = (expected ^ found) & (checksProperties(state) ? ~std::uint64_t{0} : kAllButProperties);
  const bool onlyProperties = difference != 0 && (difference & kAllButProperties) == 0;
  for (const char* aspect : kCheckedAspects) {
    const bool differs = (difference & 0xffff) != 0;
    difference >>= 16;
    if (differs) text.append(text.empty() ? "" : difference != 0 ? ", " : " and ").append(aspect);
  }
  const std::uint64_t ticks =
      ticksToCheckAll(state.graph) * (state.mode == PlayMode::Rewind ? kRewoundTicksPerPropertyCheck : 1);
  if (onlyProperties && ticks > 1) text += fmt::format(" (each of which is compared only every {} ticks)", ticks);
  return text;
}

std::uint64_t World::hash() const {
  WorldHasher hasher;
  const detail::SceneGraph& scene = state_.graph;
  hasher.addBytes(state_.tick, state_.random.state());
  for (std::uint32_t slot = 0; slot < scene.slotCount(); ++slot) {
    if (scene.alive(slot)) hasher.addSlot(state_, slot);
  }
  for (const Delivery& delivery : waitingDeliveries()) hasher.addDelivery(delivery);
  return hasher.digest();
}

}  // namespace tercet
