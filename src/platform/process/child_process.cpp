#include "platform/process/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace tercet::detail {
namespace {

// Returns 0, or the reason why not.
int startChild(std::vector<std::string>& command, int output, pid_t& child) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDERR_FILENO);
  const int failure = posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  return failure;
}

std::string readUntilClosed(int stream) {
  std::string text;
  char buffer[4096];
  for (ssize_t count = 0; (count = read(stream, buffer, sizeof buffer)) != 0;) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0) text.append(buffer, static_cast<std::size_t>(count));
  }
  return text;
}

}  // namespace

Result<ChildOutcome> runChild(std::vector<std::string> command) {
  const auto refusal = [&](int failure) {
    return Error{command.front(), "cannot be run: " + std::generic_category().message(failure)};
  };
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return refusal(errno);
  pid_t child = 0;
  const int failure = startChild(command, ends[1], child);
  close(ends[1]);
  ChildOutcome outcome{.output = readUntilClosed(ends[0])};
  close(ends[0]);
  if (failure != 0) return refusal(failure);

  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  outcome.succeeded = status == 0;
  return outcome;
}

}  // namespace tercet::detail
