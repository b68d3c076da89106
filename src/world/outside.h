#pragma once

#include <tercet/core/result.h>

#include <filesystem>
#include <vector>

#include "core/function_ref.h"

namespace tercet::detail {

// The one way by which a game in play learns of files that are not its assets. Each answer goes into the game's log,
// and a replay is given the same ones in the same order, whatever is on the disk by then.
class Outside {
 public:
  std::string game;  // what its saved games know it by
  std::filesystem::path userFolder;

  // What `find` gives. In a replay it is not called.
  Result<std::string> ask(FunctionRef<Result<std::string>()> find);

  // A name that is not absolute is taken from the user's folder, which a write makes.
  std::filesystem::path pathOf(std::string_view name) const;
  Result<std::string> read(std::string_view name);
  Result<void> write(std::string_view name, std::string_view contents);
  Result<void> writeMade(std::string_view name, FunctionRef<Result<std::string>()> makeContents);
  Result<void> remove(std::string_view name);

  // ---- For the log

  // `answers` are all that it holds.
  void follow(std::vector<std::string> answers);

  // It has been cut, and holds only so many.
  void noteCut(std::size_t answersLeft);

  // Those that it has yet to be given.
  std::vector<std::string> takeUnlogged() { return std::exchange(unlogged_, {}); }

 private:
  std::vector<std::string> replayed_, unlogged_;
  std::size_t next_ = 0;  // of replayed_
  bool logged_ = false;
};

}  // namespace tercet::detail
