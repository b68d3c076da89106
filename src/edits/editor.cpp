#include "edits/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "edits/commands.h"

namespace tercet::detail {
namespace {

// Game code runs in constructors, hooks and setters.
template <class Action>
auto catchingGameCode(const Action& action) -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception& thrown) {
    return Error{.cause = fmt::format("the game's code threw: {}", thrown.what())};
  }
}

// The game may have destroyed some of its objects. What is left of it is made, and the rest is noted.
void makeBackwards(const std::vector<Change>& list, Changes& changes) {
  for (std::size_t left = list.size(); left > 0; --left) {
    const Result<void> made = catchingGameCode([&] { return changes.make(list[left - 1]); });
    if (!made) changes.outcome.notes.push_back(made.error().cause);
  }
}

}  // namespace

struct HistoryStep {
  std::string label;
  std::vector<Change> changes;  // to be made from the last to the first
};

struct Editor::State {
  explicit State(World& world) : successors(world) {}

  Successors successors;
  std::deque<HistoryStep> done, undone;
  std::uint32_t openGesture = 0;  // of the last of `done`, while more may join it
  std::uint32_t highestGesture = 0;

  Result<EditOutcome> dispatch(const Edit& edit) {
    highestGesture = std::max(highestGesture, edit.gesture);
    return std::visit([&](const auto& command) { return this->apply(command, edit.gesture); }, edit.command);
  }

  Result<EditOutcome> apply(const edit::Cancel&, std::uint32_t gesture) {
    if (gesture == 0 || gesture != openGesture) return EditOutcome();
    std::deque<HistoryStep> forgotten;
    return travel(done, forgotten, "cancel");
  }

  Result<EditOutcome> apply(const edit::Undo&, std::uint32_t) { return travel(done, undone, "undo"); }
  Result<EditOutcome> apply(const edit::Redo&, std::uint32_t) { return travel(undone, done, "redo"); }

  template <class Kind>
  Result<EditOutcome> apply(const Kind& command, std::uint32_t gesture) {
    Changes changes(successors);
    Result<std::string> label = catchingGameCode([&] { return carryOut(command, changes); });
    if (!label) {
      Changes rollback(successors);
      makeBackwards(changes.inverses, rollback);
      return label.error();
    }
    if (!changes.inverses.empty()) remember({std::move(label).value(), std::move(changes.inverses)}, gesture);
    return std::move(changes.outcome);
  }

  void remember(HistoryStep step, std::uint32_t gesture) {
    undone.clear();
    if (std::exchange(openGesture, gesture) != gesture || gesture == 0) {
      if (done.size() == kMaxUndoSteps) done.pop_front();
      return done.push_back(std::move(step));
    }
    std::vector<Change>& kept = done.back().changes;
    for (Change& later : step.changes) {
      if (std::ranges::none_of(kept, [&](const Change& earlier) { return overwrites(earlier, later); }))
        kept.push_back(std::move(later));
    }
  }

  // A step that can no longer be made is dropped, so that those behind it can be reached.
  Result<EditOutcome> travel(std::deque<HistoryStep>& from, std::deque<HistoryStep>& to, std::string_view verb) {
    if (from.empty()) return Error{.cause = fmt::format("there is nothing to {}", verb)};
    openGesture = 0;
    HistoryStep step = std::move(from.back());
    from.pop_back();
    Changes changes(successors);
    makeBackwards(step.changes, changes);
    if (changes.inverses.empty() && !changes.outcome.notes.empty())
      return Error{.cause = fmt::format("cannot {} {}: {}", verb, step.label, changes.outcome.notes[0])};
    to.push_back({std::move(step.label), std::move(changes.inverses)});
    return std::move(changes.outcome);
  }
};

Editor::Editor(World& world) : state_(std::make_unique<State>(world)) {}
Editor::~Editor() = default;

// By way of its bytes, so that a replay cannot differ.
Result<EditOutcome> Editor::apply(const Edit& edit) { return apply(encodeEdit(edit)); }

Result<EditOutcome> Editor::apply(std::span<const std::byte> encoded) {
  if (beforeEdit) beforeEdit(encoded);
  const Result<Edit> edit = decodeEdit(encoded);
  Result<EditOutcome> outcome = edit ? state_->dispatch(edit.value()) : edit.error();
  if (afterEdit) afterEdit();
  return outcome;
}

std::string Editor::undoLabel() const { return state_->done.empty() ? "" : state_->done.back().label; }
std::string Editor::redoLabel() const { return state_->undone.empty() ? "" : state_->undone.back().label; }
std::uint32_t Editor::newGesture() const { return state_->highestGesture + 1; }
Ref<Spatial> Editor::find(ObjectId id) const { return state_->successors.find(id); }
Ref<Spatial> Editor::follow(const Ref<Spatial>& object) const { return state_->successors.follow(object); }

}  // namespace tercet::detail
