#pragma once

#include <functional>
#include <memory>

#include "edits/edit.h"

namespace tercet::detail {

inline constexpr std::size_t kMaxUndoSteps = 1000;

struct EditOutcome {
  Ref<Spatial> made{};               // the top of what was created, duplicated or brought back
  std::vector<std::string> notes{};  // what could not be kept, for the user to read
};

// Applies edits to one world between its ticks, and keeps their history. The same edits at the same ticks give the
// same world, those that are refused included. It must be destroyed before its world.
class Editor {
 public:
  explicit Editor(World& world);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  // Called round every apply(), whether or not it is refused. The bytes are all that a replay needs.
  std::function<void(std::span<const std::byte> encoded)> beforeEdit;
  std::function<void()> afterEdit;

  // No edit stops the program, whatever it holds. One that is refused changes no object.
  Result<EditOutcome> apply(const Edit& edit);
  Result<EditOutcome> apply(std::span<const std::byte> encoded);

  // Such as `Move "crate"`. Empty if there is no such step.
  std::string undoLabel() const;
  std::string redoLabel() const;

  // One that no edit so far has had. Take it as a drag begins.
  std::uint32_t newGesture() const;

  // Undoing a deletion makes new objects, which take the place of the old. These give the one that now stands for
  // an object, or an empty Ref.
  Ref<Spatial> find(ObjectId id) const;
  Ref<Spatial> follow(const Ref<Spatial>& object) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tercet::detail
