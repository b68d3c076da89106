#include "strength/callbacks.h"

#include <array>

#include "strength/small_assets.h"

namespace tercet::test {
namespace {

using Act = Callback::Act;
using Kind = Callback::Kind;
using Rig = const CallbackRig&;

constexpr float kAMoment = 0.04f;  // seconds

void mustWork(const Result<void>& result) {
  if (!result) fail(result.error().message());
}

enum class Hook {
  None,
  Constructor,
  Spawn,
  Update,
  Destroy,
  Destructor,
  ContactBegin,
  ContactEnd,
  TriggerEnter,
  TriggerExit,
  Input,
  Getter,
  Setter,
  SaveValues,
  LoadValues,
  Load,
};

struct Order {
  Hook hook = Hook::None;
  Act act{};

  void runIn(Hook now) {
    if (hook == now) std::exchange(*this, {}).act();
  }
};

// Runs an act in one of its hooks.
class CallbackHost : public WorldObject, public SavesValues {
 public:
  // For the next that the engine makes by itself, from a level or a saved game.
  static inline Order standingOrder;

  Output<> onCalled;

  CallbackHost() { standingOrder.runIn(Hook::Constructor); }
  CallbackHost(Hook hook, Act act) : order_{hook, std::move(act)} { runAndGo(Hook::Constructor); }
  ~CallbackHost() override { order_.runIn(Hook::Destructor); }

  void onSpawn() override { runAndGo(Hook::Spawn); }
  void update(float) override { runAndGo(Hook::Update); }
  void onDestroy() override { order_.runIn(Hook::Destroy); }
  void onContactBegin(const Contact&) override { runAndGo(Hook::ContactBegin); }
  void onContactEnd(const Contact&) override { runAndGo(Hook::ContactEnd); }
  void onTriggerEnter(Ref<WorldObject>) override { runAndGo(Hook::TriggerEnter); }
  void onTriggerExit(Ref<WorldObject>) override { runAndGo(Hook::TriggerExit); }
  void onLoad() override { standingOrder.runIn(Hook::Load); }
  void loadValues(std::span<const Value>) override { standingOrder.runIn(Hook::LoadValues); }
  std::vector<Value> saveValues() const override {
    order_.runIn(Hook::SaveValues);
    return {1};
  }

  void call() { runAndGo(Hook::Input); }
  float level() const {
    order_.runIn(Hook::Getter);
    return level_;
  }
  void setLevel(float level) {
    level_ = level;
    runAndGo(Hook::Setter);
  }

  static void reflect(Class<CallbackHost>& c) {
    c.name("callback_host").property("level", &CallbackHost::level, &CallbackHost::setLevel);
    c.input("Call", &CallbackHost::call).output("OnCalled", &CallbackHost::onCalled);
  }

 private:
  void runAndGo(Hook now) {
    if (order_.hook != now) return;
    (parent() == world().root() ? Ref<Node>(this) : parent())->destroy();
    order_.runIn(now);
  }

  mutable Order order_;
  float level_ = 0;
};

// What a level spawns.
class CallbackGuest : public Node {
 public:
  void onSpawn() override { CallbackHost::standingOrder.runIn(Hook::Spawn); }
  static void reflect(Class<CallbackGuest>& c) { c.name("callback_guest"); }
};

class CallbackLight : public PointLight {
 public:
  explicit CallbackLight(Act act) : order_{Hook::Getter, std::move(act)} {}

 private:
  Emission emission() const override {
    order_.runIn(Hook::Getter);
    return PointLight::emission();
  }

  mutable Order order_;
};

Ref<CallbackHost> hostFor(Rig rig, Hook hook = Hook::None, const Act& act = {}) {
  return rig.world.spawn<CallbackHost>("", hook, act);
}

// Destroys the object and acts, unless the object has gone.
Act lastActOf(Ref<Spatial> object, const Act& act) {
  return [object, act] {
    if (!object) return;
    object->destroy();
    act();
  };
}

template <Hook kHook>
void inHook(Rig rig, const Act& act) {
  hostFor(rig, kHook, act);
}

template <Hook kHook>
void inDying(Rig rig, const Act& act) {
  hostFor(rig, kHook, act)->destroy();
}

// The host starts inside a box, and is out of it after a few ticks.
template <Hook kHook>
void inTouching(Rig rig, const Act& act) {
  const Ref<WorldObject> box = rig.world.spawn();
  box->setPosition({0, -5000, 0});
  box->setCollider({.shape = Shape::box(), .trigger = kHook == Hook::TriggerEnter || kHook == Hook::TriggerExit});
  const Ref<CallbackHost> host = hostFor(rig, kHook, act);
  box->attach(host);
  host->setShape(Shape::box());
  host->setVelocity(kRight * (0.3f / rig.world.tickSeconds()));
}

template <bool kLate>
void inTickFunction(Rig rig, const Act& act) {
  const Ref<CallbackHost> host = hostFor(rig);
  rig.world.everyTick([last = lastActOf(host, act)](float) { last(); }, {.owner = host, .late = kLate});
}

void inTimer(Rig rig, const Act& act) { rig.world.after(kAMoment, act); }

void inRepeatingTimer(Rig rig, const Act& act) {
  const Ref<CallbackHost> host = hostFor(rig);
  rig.world.every(kAMoment, lastActOf(host, act), {.owner = host});
}

// It acts only if the timer has run, and not when a load drops it.
void inDestructorOfCapture(Rig rig, const Act& act) {
  const std::shared_ptr<bool> ran(new bool(false), [act](const bool* flag) {
    if (*std::unique_ptr<const bool>(flag)) act();
  });
  rig.world.after(kAMoment, [ran] { *ran = true; });
}

void inTimerInput(Rig rig, const Act& act) { rig.world.after(kAMoment, hostFor(rig, Hook::Input, act), "Call"); }
void inInput(Rig rig, const Act& act) { mustWork(rig.world.send(hostFor(rig, Hook::Input, act), "Call")); }

void inOutput(Rig rig, const Act& act) {
  const Ref<CallbackHost> host = hostFor(rig);
  rig.world.connect(host, &CallbackHost::onCalled, lastActOf(host, act));
  host->onCalled.fire();
}

void inTweenedSetter(Rig rig, const Act& act) {
  rig.world.tween(hostFor(rig, Hook::Setter, act), "level", 1.0f, kAMoment);
}

void inTweenEnd(Rig rig, const Act& act) {
  const Ref<CallbackHost> host = hostFor(rig);
  rig.world.connect(rig.world.tween(host, "level", 1.0f, kAMoment), &Tween::onFinished, lastActOf(host, act));
}

void inClipEnd(Rig rig, const Act& act) {
  const Ref<WorldObject> figure = rig.world.spawn();
  figure->setVisible(false);
  figure->setMesh(noddingMesh(rig.world));
  figure->animator().play("nod", {.loop = false});
  rig.world.connect(figure, "OnAnimationEnd", lastActOf(figure, act));
}

void inSoundEnd(Rig rig, const Act& act) {
  const Ref<SoundSource> source = rig.world.spawn<SoundSource>("", rig.files.nameOf("beep.wav"));
  source->play();
  rig.world.connect(source, &SoundSource::onFinished, lastActOf(source, act));
}

void inMeshLoaded(Rig rig, const Act& act) {
  rig.world.meshes().unloadUnused();
  rig.world.meshes().loadInBackground(rig.files.nameOf("model.tmesh"), [act](const MeshPtr&) { act(); });
}

void inImageLoaded(Rig rig, const Act& act) {
  rig.world.materials().unloadUnused();
  rig.world.materials().loadImageInBackground(rig.files.nameOf("image.png"), [act](const ImagePtr&) { act(); });
}

Ref<HudMenu> hiddenMenu(Rig rig) {
  const Ref<HudMenu> menu = rig.world.spawn<HudMenu>();
  menu->setVisible(false);
  return menu;
}

void inMenuChoice(Rig rig, const Act& act) {
  const Ref<HudMenu> menu = hiddenMenu(rig);
  menu->add("Play", lastActOf(menu, act))->choose();
}

void inMenuSetting(Rig rig, const Act& act) {
  const Ref<HudMenu> menu = hiddenMenu(rig);
  menu->addSetting("Volume", "1", [last = lastActOf(menu, act)](HudMenuItem&, int) { last(); })->choose();
}

void inRebinding(Rig rig, const Act& act) {
  rig.world.actions().addButton("jump", {Key::Space});
  rig.send(InputEvent::press(Key::J));
  rig.send(InputEvent::release(Key::J));
  rig.world.actions().player().listen("jump", {.done = [act](const Rebound&) { act(); }});
}

// The first call is the one that asks for its type.
void inSemantic(Rig rig, const Act& act) {
  rig.world.effects().defineSemantic("Wind", [act, calls = std::make_shared<int>(0)] {
    if (++*calls == 2) act();
    return 1.0f;
  });
  rig.world.effects().load(rig.files.nameOf("windy.fx"));
}

void inQueryFilter(Rig rig, const Act& act) {
  const Ref<CallbackHost> host = hostFor(rig);
  host->setShape(Shape::box());
  host->setPosition({0, -5000, 0});
  const auto accept = [last = lastActOf(hostFor(rig), act)](const WorldObject&) { return last(), true; };
  rig.world.collision().raycast({host->position()}, 1, {.accept = accept});
}

void inEmission(Rig rig, const Act& act) { rig.world.spawn<CallbackLight>("", act)->setPosition({0, -5000, 0}); }

template <Hook kHook>
void inSaving(Rig rig, const Act& act) {
  hostFor(rig, kHook, act);
  saveGame(rig.world, rig.files.nameOf("game.save"));
}

void inSaved(Rig rig, const Act& act) {
  saveGame(rig.world, rig.files.nameOf("game.save"), {.done = [act](const Result<void>& written) {
             mustWork(written);
             act();
           }});
}

template <Hook kHook>
void inLoading(Rig rig, const Act& act) {
  hostFor(rig);
  inSaved(rig, [&world = rig.world, file = rig.files.nameOf("game.save"), act] {
    mustWork(loadGame(world, file));
    CallbackHost::standingOrder = {kHook, act};
  });
}

void inLevelSpawn(Rig rig, const Act& act) {
  addClass<CallbackGuest>();
  mustWork(changeLevel(rig.world, rig.files.nameOf("level.json")));
  CallbackHost::standingOrder = {Hook::Spawn, act};
}

void inLevelChanged(Rig rig, const Act& act) {
  mustWork(changeLevel(rig.world, rig.files.nameOf("level.json"), {.done = act}));
}

constexpr std::array kCallbacks{
    Callback{"Constructor", Kind::Plain, inHook<Hook::Constructor>},
    Callback{"OnSpawn", Kind::Plain, inHook<Hook::Spawn>},
    Callback{"Update", Kind::Plain, inHook<Hook::Update>},
    Callback{"OnDestroy", Kind::Plain, inDying<Hook::Destroy>},
    Callback{"Destructor", Kind::Destructor, inDying<Hook::Destructor>},
    Callback{"DestructorOfCapture", Kind::Destructor, inDestructorOfCapture},
    Callback{"ContactBegin", Kind::Plain, inTouching<Hook::ContactBegin>},
    Callback{"ContactEnd", Kind::Plain, inTouching<Hook::ContactEnd>},
    Callback{"TriggerEnter", Kind::Plain, inTouching<Hook::TriggerEnter>},
    Callback{"TriggerExit", Kind::Plain, inTouching<Hook::TriggerExit>},
    Callback{"TickFunction", Kind::Plain, inTickFunction<false>},
    Callback{"LateFunction", Kind::Plain, inTickFunction<true>},
    Callback{"Timer", Kind::Plain, inTimer},
    Callback{"RepeatingTimer", Kind::Plain, inRepeatingTimer},
    Callback{"TimerInput", Kind::Plain, inTimerInput},
    Callback{"Input", Kind::Plain, inInput},
    Callback{"Output", Kind::Plain, inOutput},
    Callback{"TweenedSetter", Kind::Plain, inTweenedSetter},
    Callback{"TweenEnd", Kind::Plain, inTweenEnd},
    Callback{"ClipEnd", Kind::Plain, inClipEnd},
    Callback{"SoundEnd", Kind::Plain, inSoundEnd},
    Callback{"MeshLoaded", Kind::Plain, inMeshLoaded},
    Callback{"ImageLoaded", Kind::Plain, inImageLoaded},
    Callback{"MenuChoice", Kind::Plain, inMenuChoice},
    Callback{"MenuSetting", Kind::Plain, inMenuSetting},
    Callback{"Rebinding", Kind::Plain, inRebinding},
    Callback{"Semantic", Kind::Plain, inSemantic},
    Callback{"QueryFilter", Kind::Reading, inQueryFilter},
    Callback{"Emission", Kind::Reading, inEmission},
    Callback{"SavedGetter", Kind::Reading, inSaving<Hook::Getter>},
    Callback{"SaveValues", Kind::Reading, inSaving<Hook::SaveValues>},
    Callback{"LoadedConstructor", Kind::Reading, inLoading<Hook::Constructor>},
    Callback{"LoadValues", Kind::Reading, inLoading<Hook::LoadValues>},
    Callback{"Saved", Kind::AfterSave, inSaved},
    Callback{"OnLoad", Kind::AfterLoad, inLoading<Hook::Load>},
    Callback{"LevelSpawn", Kind::InNewLevel, inLevelSpawn},
    Callback{"LevelChanged", Kind::InNewLevel, inLevelChanged},
};

}  // namespace

CallbackFiles::CallbackFiles() {
  write("model.tmesh", tmeshOf(1));
  write("beep.wav", wavOf(40));
  write("level.json", R"({"version": 1, "objects": [{"class": "callback_guest"}]})");
  write("windy.fx", R"(float wind : WIND;
float4 vertexMain() : SV_Position { return wind; }
float4 pixelMain() : SV_Target { return 1; })");
  mustWork(Image{1, 1, {Pixel{}}}.savePng(*this / "image.png"));
}

std::span<const Callback> allCallbacks() { return kCallbacks; }

}  // namespace tercet::test
