// Running programs as a user would, and looking at what they drew.
#pragma once

#include <sys/types.h>
#include <tercet/core/image.h>

#include <functional>
#include <optional>

#include "support/scratch_folder.h"

namespace tercet::test {

using Words = std::vector<std::string>;

struct Outcome {
  int status = -1;  // as a shell gives it; -1 if the program did not end
  std::string out, err;
};

// A program that runs in `folder`, with no display or sound device unless one is given. The command may begin with
// NAME=value, and the project's programs are on its path.
class Process {
 public:
  Process(const std::filesystem::path& folder, Words command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool ended();
  std::string out() const { return contentsOf(streams_ / "out"); }
  Outcome finish();

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

inline Outcome run(const ScratchFolder& folder, Words command) {
  return Process(folder.path(), std::move(command)).finish();
}

// The pixels of a picture that pass a test, and their centre.
struct Patch {
  Patch(const Image& picture, const std::function<bool(Pixel)>& belongs);

  int pixels = 0;
  double x = 0, y = 0;
};

// All that differs from the top left corner.
Patch subjectOf(const Image& picture);

}  // namespace tercet::test
