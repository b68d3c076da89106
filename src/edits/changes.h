// The small changes that a history is made of. Making one gives the change that takes it back.
#pragma once

#include <optional>

#include "edits/editor.h"
#include "edits/subtree.h"

namespace tercet::detail {
namespace change {

struct Values {
  Ref<Spatial> object{};
  std::vector<std::pair<std::string_view, KeptValue>> properties{};  // in the order that the class declares them

  // Setters wake their objects. Whether it slept is put back only before the next tick: later it may have work to do.
  bool awake = true;
  std::uint64_t tick = 0;
};

// It keeps its local pose.
struct Place {
  Ref<Spatial> object{}, parent{}, before{};
};

struct Name {
  Ref<Spatial> object{};
  std::string name{};
};

struct Materials {
  std::vector<Ref<Spatial>> objects{};
  MaterialPtr material{};
};

// All of an object's own.
struct Parameters {
  Ref<Spatial> object{};
  ParameterValues values{};
};

struct ScreenEffects {
  Ref<Spatial> camera{};
  std::vector<ScreenEffect> effects{};
};

struct ActiveCamera {
  Ref<Spatial> camera{};
};

struct Remove {
  Ref<Spatial> object{};
};

struct BringBack {
  std::shared_ptr<const Subtree> subtree{};
};

struct AddWire {
  KeptWire wire{};
};

struct RemoveWire {
  KeptWire wire{};
};

}  // namespace change

using Change = std::variant<change::Values, change::Place, change::Name, change::Materials, change::Parameters,
                            change::ScreenEffects, change::ActiveCamera, change::Remove, change::BringBack,
                            change::AddWire, change::RemoveWire>;

// What one edit has done so far.
class Changes {
 public:
  explicit Changes(Successors& known) : successors(known), world(known.world()) {}

  Successors& successors;
  World& world;
  EditOutcome outcome;
  std::vector<Change> inverses;  // to be made from the last to the first

  Result<void> make(const Change& wanted);

  // For code that changes an object by itself. One property may set others, so all are compared.
  static change::Values valuesOf(const Ref<Spatial>& object);
  void noteChangesSince(change::Values before);

 private:
  Result<void> perform(const change::Values& wanted);
  Result<void> perform(const change::Place& wanted);
  Result<void> perform(const change::Name& wanted);
  Result<void> perform(const change::Materials& wanted);
  Result<void> perform(const change::Parameters& wanted);
  Result<void> perform(const change::ScreenEffects& wanted);
  Result<void> perform(const change::ActiveCamera& wanted);
  Result<void> perform(const change::Remove& wanted);
  Result<void> perform(const change::BringBack& wanted);
  Result<void> perform(const change::AddWire& wanted);
  Result<void> perform(const change::RemoveWire& wanted);
};

// Whether making `earlier` after `later` leaves nothing of `later`, so that a drag need keep only its first.
bool overwrites(const Change& earlier, const Change& later);

Result<void> checkCanAttach(const Spatial& object, const Ref<Spatial>& parent);

}  // namespace tercet::detail
