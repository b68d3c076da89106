#include "programs/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support/eventually.h"

namespace tercet::test {

Process::Process(const std::filesystem::path& folder, Words command) {
  const char* path = std::getenv("PATH");
  command.insert(command.begin(), {"env", "-C", folder.string(), "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                   "XDG_RUNTIME_DIR", "-u", "SDL_VIDEODRIVER", "ALSOFT_DRIVERS=null",
                                   std::string("PATH=" TERCET_PROGRAMS ":") + (path ? path : "")});
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::filesystem::path out = streams_.write("out", ""), err = streams_.write("err", "");

  id_ = fork();
  if (id_ < 0) fail("cannot start a process");
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // so that a test that crashes leaves nothing running
  dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

// Asking first lets an X server remove its socket.
Process::~Process() {
  for (const int signal : {SIGTERM, SIGKILL}) {
    if (ended()) return;
    kill(id_, signal);
    eventually([this] { return ended(); });
  }
}

bool Process::ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

Outcome Process::finish() {
  eventually([this] { return ended(); });
  return {status_.value_or(-1), out(), contentsOf(streams_ / "err")};
}

Patch::Patch(const Image& picture, const std::function<bool(Pixel)>& belongs) {
  for (int row = 0; row < picture.height; ++row) {
    for (int column = 0; column < picture.width; ++column) {
      if (!belongs(picture.at(column, row))) continue;
      ++pixels;
      x += (column + 0.5 - x) / pixels;
      y += (row + 0.5 - y) / pixels;
    }
  }
}

Patch subjectOf(const Image& picture) {
  return {picture, [corner = picture.at(0, 0)](Pixel pixel) { return pixel != corner; }};
}

}  // namespace tercet::test
