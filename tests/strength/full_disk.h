#pragma once

#include <sys/resource.h>

#include <csignal>
#include <map>

#include "support/scratch_folder.h"

namespace tercet::test {

// Bytes in each file. It is enough for a message on a redirected standard error.
inline constexpr std::size_t kRoomOnAFullDisk = 1024;

// While `work` runs, a write past that size fails, in this process and in those that it starts.
template <class Work>
auto onAFullDisk(const Work& work) {
  struct Limit {
    rlimit usual{};
    void (*handler)(int) = std::signal(SIGXFSZ, SIG_IGN);

    Limit() {
      getrlimit(RLIMIT_FSIZE, &usual);
      const rlimit full{kRoomOnAFullDisk, usual.rlim_max};
      setrlimit(RLIMIT_FSIZE, &full);
    }
    ~Limit() {
      setrlimit(RLIMIT_FSIZE, &usual);
      std::signal(SIGXFSZ, handler);
    }
  } limit;
  return work();
}

// The contents of every file at any depth, by name.
using FolderContents = std::map<std::string, std::string>;

inline FolderContents filesIn(const ScratchFolder& folder) {
  FolderContents files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder.path())] = contentsOf(entry.path());
  }
  return files;
}

}  // namespace tercet::test
