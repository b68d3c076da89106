#pragma once

#include <tercet/assets/asset_root.h>
#include <tercet/assets/effect_manager.h>
#include <tercet/assets/material_manager.h>
#include <tercet/assets/mesh_manager.h>
#include <tercet/core/random.h>
#include <tercet/frame/atmosphere.h>
#include <tercet/frame/graphics_settings.h>
#include <tercet/frame/stats.h>
#include <tercet/reflect/wiring.h>
#include <tercet/scene/camera.h>
#include <tercet/scene/spawning.h>
#include <tercet/spatial/partition.h>
#include <tercet/world/collision.h>
#include <tercet/world/debug_lines.h>
#include <tercet/world/input.h>
#include <tercet/world/physics.h>
#include <tercet/world/timer.h>
#include <tercet/world/world_object.h>

namespace tercet {

namespace detail {
struct WorldState;
}

class Actions;
class Audio;
class Hud;
class Tween;
struct TweenOptions;

struct TickOptions {
  Ref<Spatial> owner{};      // if given, the calls end when it is destroyed
  bool late = false;         // after objects have updated and moved, instead of before
  bool whilePaused = false;  // also while the world is paused
};

// Names a function given to World::everyTick().
enum class TickId : std::uint64_t {};

// Whether World::spawnClass() calls onSpawn(). If not, its caller does, once the object has been set up.
enum class OnSpawn : std::uint8_t { Call, LeaveToCaller };

// All that a game sees of the engine. It belongs to the simulation thread, and shares nothing with other worlds.
// connect() and the rest of entity I/O are in Wiring.
class World : public Wiring {
 public:
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  // ---- Objects

  // Makes a T from `arguments`, as a child of the root.
  template <std::derived_from<Spatial> T = WorldObject, class... Arguments>
  Ref<T> spawn(std::string_view name = {}, Arguments&&... arguments) {
    addClass<T>();
    detail::Spawning spawning(graph(), detail::classInfo<T>(), name);
    const Ref<T> object = ::new (spawning.memory()) T(std::forward<Arguments>(arguments)...);
    if constexpr (std::derived_from<T, WorldObject> && detail::hearsContacts<T>()) trackContacts(*object);
    spawning.finish();
    return object;
  }

  // The same for a class that is named at run time. It is an error if there is none, or it is not spawnable().
  Result<Ref<Spatial>> spawnClass(std::string_view className, std::string_view name = {},
                                  OnSpawn onSpawn = OnSpawn::Call);

  // Makes a WorldObject for each of a model's nodes, with its name, below a new one named after the file.
  // A model with clips, skins or morph targets is that one object alone, with its animated mesh; see Animator::bone().
  Ref<WorldObject> spawnModel(const ModelPtr& model);
  Ref<WorldObject> spawnModel(std::string_view file) { return spawnModel(meshes().loadModel(file)); }

  Ref<Node> root() const;

  // See Node::find(). Of several that match, this gives the one that has had its name longest.
  template <class T = Node>
  Ref<T> find(std::string_view path) const {
    return root()->find<T>(path);
  }

  // Every object that is a T, in an order that is the same in every run. Other objects cost it nothing.
  template <class T>
  std::vector<Ref<T>> findAll() const {
    std::vector<Ref<T>> found;
    for (Spatial* object : objectsOfClass(detail::isA<T>)) {
      found.emplace_back(static_cast<T*>(object));
    }
    return found;
  }

  // The root and the camera count too.
  std::size_t objectCount() const;

  // ---- Collision and physics

  Collision& collision();
  Physics& physics();

  // ---- Time

  // Calls `function` with the tick's length in seconds, in every tick from the next one.
  TickId everyTick(std::function<void(float seconds)> function, const TickOptions& options = {});
  void cancel(TickId id);

  // Calls `function` once, or again and again. Seconds are rounded to whole ticks, and are at least one. It costs
  // nothing while it waits. A saved game cannot hold a function, so what must outlast one takes a form below.
  TimerId after(float seconds, std::function<void()> function, const TimerOptions& options = {});
  TimerId every(float seconds, std::function<void()> function, const TimerOptions& options = {});
  void cancel(TimerId id);

  // Seconds until its next call; 0 once it has ended.
  float timeLeft(TimerId id) const;

  // The same for one of an object's inputs, by name or as a member function: after(2, this, &Tank::reload). The Timer
  // is an object, so a saved game holds it. It goes when it is done or its target has gone.
  Ref<Timer> after(float seconds, Ref<Spatial> target, std::string_view input, const Value& parameter = {});
  Ref<Timer> every(float seconds, Ref<Spatial> target, std::string_view input, const Value& parameter = {});
  template <class Object, class Return, class T>
  Ref<Timer> after(float seconds, const Object& target, Return (T::*input)()) {
    return wired(spawnTimer(seconds, target, false), Ref<T>(target), input);
  }
  template <class Object, class Return, class T>
  Ref<Timer> every(float seconds, const Object& target, Return (T::*input)()) {
    return wired(spawnTimer(seconds, target, true), Ref<T>(target), input);
  }

  // Destroys it, with what it has fired and has not been delivered. One that has gone already is no mistake.
  void cancel(Ref<Timer> timer);

  // Takes a reflected property from its value to `to`, from the next tick on. See tweens.h. A wrong name, or a value
  // that the property cannot take, stops the program. The Tween is an object, which goes when it is done.
  Ref<Tween> tween(Ref<Spatial> target, std::string_view property, const Value& to, float seconds);
  Ref<Tween> tween(Ref<Spatial> target, std::string_view property, const Value& to, float seconds,
                   const TweenOptions& options);

  // Destroys it, and leaves the property as it stands. One that has gone already is no mistake.
  void cancel(Ref<Tween> tween);

  // The number of the tick that is running or ran last. The first is 1.
  std::uint64_t tick() const;
  float tickSeconds() const;
  double time() const;

  // From the next tick, play stands still: tick() and time(), updates, motion, clips, timers and delays. Input, menus,
  // deliveries with no delay and everyTick() functions with `whilePaused` go on, and the picture is still drawn.
  void setPaused(bool paused);
  bool paused() const;

  // The only source of chance that keeps a game deterministic.
  Random& random();

  // Of the tick number, the tree, poses, velocities, reflected properties, queued events and the random state.
  // It visits every object.
  std::uint64_t hash() const;

  // Whether this tick, or the set-up, has happened before: in --replay, or in a rewind. Levels and pictures are then
  // not saved, and the game should skip its own writes. Neither answer may steer the game.
  bool replaying() const;

  // Whether it is also unseen, on the debugger's way to another tick. Nothing should be heard or printed.
  bool rewinding() const;

  // ---- The player

  const Input& input() const;
  Actions& actions();
  WindowSettings& window();
  Hud& hud();
  Audio& audio();

  // The program ends after this tick.
  void quit();
  bool quitting() const;

  // ---- The picture

  // There always is one: a camera that is destroyed is replaced. The first stands at (0, 0, 5) and looks along -Z.
  Ref<Camera> camera();
  void setCamera(Ref<Camera> camera);

  // Further cameras draw after that one, in the order of adding, each in its viewport. Those that draw into images go
  // before it. One that is destroyed is removed.
  void addCamera(Ref<Camera> camera);
  void removeCamera(Ref<Camera> camera);

  // The sky, the fog, and how light becomes colour.
  Atmosphere& atmosphere();

  Color background() const;
  void setBackground(Color color);

  // Light nodes add to these two. But until one of them is set, a node of its kind takes its place.
  // `direction` is the way the light travels.
  void setSun(Vec3 direction, Color color);
  void setAmbient(Color color);

  // The sun's shadows are off until asked for. They have faded out at `distance` metres from the camera.
  void setSunShadows(bool on, float distance = 60);
  bool sunShadows() const;
  float sunShadowDistance() const;

  GraphicsSettings& graphics();

  // For example setPartition(makeOctree). Everything moves to the new one before the next frame.
  void setPartition(PartitionFactory factory);

  DebugLines& debug();

  // ---- Assets

  const AssetRoot& assetRoot() const;
  MeshManager& meshes();
  MaterialManager& materials();
  EffectManager& effects();

  // ---- Counters

  // Of the last whole tick.
  const TickStats& tickStats() const;

  // Of a recent frame. They differ from run to run, so show them but do not let them steer the game.
  const FrameStats& frameStats() const;

 private:
  friend struct detail::WorldState;
  World(detail::WorldState& state, detail::EventQueue& events) : Wiring(events), state_(state) {}

  detail::SceneGraph& graph();
  void trackContacts(const Spatial& object);
  Ref<Timer> spawnTimer(float seconds, Ref<Spatial> owner, bool repeats);
  template <class T, class Method>
  Ref<Timer> wired(Ref<Timer> timer, Ref<T> target, Method input) {
    connect(timer, target, &Timer::onTimer, input);
    return timer;
  }
  std::vector<Spatial*> objectsOfClass(bool (*accept)(const Spatial* sample)) const;

  detail::WorldState& state_;
};

}  // namespace tercet
