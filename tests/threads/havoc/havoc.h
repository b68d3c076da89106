#pragma once

#include <set>

#include "strength/callbacks.h"
#include "threads/havoc/wardrobe.h"
#include "threads/havoc/wiring_model.h"

namespace tercet::test {

// An object that the model knows. Each of its hooks tells the Havoc, which checks the call and may meddle in it.
class Actor : public WorldObject {
 public:
  Output<int> onPing;
  int id = -1;

  Actor() = default;
  explicit Actor(int number);
  ~Actor() override;

  void onSpawn() override;
  void update(float seconds) override;
  void onDestroy() override;
  void onContactBegin(const Contact& contact) override;
  void onTriggerExit(Ref<WorldObject> other) override;
  void ping(int token);

  static void reflect(Class<Actor>& c);
};

// Makes each random change both to a world and to the models, and compares them. One may exist at a time.
class Havoc {
 public:
  // How often each thing has happened: each kind of callback by its name, and "deliveries", "frames" and so on.
  using Tally = std::map<std::string, int>;

  Havoc(std::uint64_t seed, Tally& tally);
  Havoc(const Havoc&) = delete;
  Havoc& operator=(const Havoc&) = delete;
  ~Havoc();

  void play(int ticks);

 private:
  friend class Actor;

  struct Sighting {
    int id;
    Vec3 position, xAxis;
    Wardrobe::Look look;
  };

  // havoc.cpp: the run, and the checks
  void tick();
  void notePacketSent();
  void checkUpdatesAndDeliveries();
  void checkObject(int id);
  void checkCollider(int id);
  void checkWires(int id);
  void checkFrame(std::vector<Sighting> expected, const RecordedFrame& frame);

  // meddling.cpp: the changes. `self` is the actor whose hook is running, which may have been destroyed.
  void meddle(int self = SceneModel::kRoot);
  void perhapsMeddle(int self, float chance);
  void changeTree(int self, int id);
  void changePose(int id);
  void changeLook(int id);
  void changeWiring(int self, int id);
  void changePartition();
  int spawn();
  void spawnCrowd(int parent);
  void attach(int id, int parent);
  void noteDestroyed(const std::vector<int>& ids);
  void armCallback();
  void enterCallback(const Callback& callback);
  int anyActor();
  int below(std::uint32_t count) { return static_cast<int>(random_.below(count)); }

  static inline Havoc* current = nullptr;

  Tally& tally_;
  Random random_;
  SceneModel scene_;
  WiringModel wiring_{scene_};
  std::map<int, Ref<Actor>> actors_;                // the dead too
  std::set<int> owedOnDestroy_, owedDestructor_;    // of the destroyed
  std::vector<std::vector<Sighting>> packets_{{}};  // what each should show, by number
  int lastId_ = 0, lastToken_ = 0, depth_ = 0;
  bool packetDue_ = false, interludeAsked_ = false, quiet_ = false;

  CallbackFiles files_;
  RecordedEngine engine_;  // after all that the destructors of its objects use
  World& world_ = engine_.world();
  Wardrobe wardrobe_{world_};
};

}  // namespace tercet::test
