#pragma once

#include <tercet/entities/shaped_entity.h>
#include <tercet/levels/saved_game.h>

namespace tercet {

// A hidden volume that tells what enters and leaves it; the visitor is the activator. Its collider's mask chooses
// visitors by layer. Doors, movers, switches and other triggers are never visitors.
class Trigger : public ShapedEntity, public SavesValues {
 public:
  Output<Ref<WorldObject>> onEnter, onExit;
  Output<> onFirstEnter, onLastExit;

  // If given, only objects of this name, which may end in *, and of this class, by its name in level files.
  std::string filterName, filterClass;

  Trigger();

  // To the outputs, what is inside enters as it is enabled and leaves as it is disabled.
  void enable();
  void disable();
  void toggle() { enabled_ ? disable() : enable(); }
  bool enabled() const { return enabled_; }

  // In the order they entered.
  std::vector<Ref<WorldObject>> visitors() const;

  void onTriggerEnter(Ref<WorldObject> other) override;
  void onTriggerExit(Ref<WorldObject> other) override;

  std::vector<Value> saveValues() const override;
  void loadValues(std::span<const Value> values) override;

  static void reflect(Class<Trigger>& c);

 protected:
  bool advance(float seconds) override;

 private:
  struct Inside {
    Ref<WorldObject> object;
    bool counted = false;
  };

  bool accepts(const WorldObject& object) const;
  void admit(Inside& inside);
  void dismiss(Inside& inside);

  std::vector<Inside> inside_;
  int count_ = 0;     // of visitors, with the expected ones
  int expected_ = 0;  // were inside when the level was saved, and have not yet been found again
  bool enabled_ = true, looked_ = false;
};

}  // namespace tercet
