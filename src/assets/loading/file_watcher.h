#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace tercet::detail {

// What tells one save of a file from the next. A file that is not there has the default.
struct FileStamp {
  std::filesystem::file_time_type written{};
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& file);
  bool operator==(const FileStamp&) const = default;
};

// The files behind one asset. They are watched for as long as this lives.
class FileWatch {
 public:
  using Changed = std::span<const std::filesystem::path>;

  // Make it before `file` is read, so that a save during the reading is not missed.
  explicit FileWatch(const std::filesystem::path& file);

  // The files that the reading turned out to need.
  void addLinked(std::span<const std::filesystem::path> files);

  std::function<void(Changed)> onChange;

 private:
  friend class FileWatcher;
  struct File {
    std::filesystem::path path;
    FileStamp read, lastSeen;
  };

  std::vector<std::filesystem::path> poll();

  std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
  std::vector<File> files_;  // only the watcher's once it has been added
};

// Polls, since that works on every system and on network drives.
class FileWatcher {
 public:
  enum class Mode : std::uint8_t {
    Off,
    OnThread,   // several times a second
    OnDeliver,  // so that a run with no clock sees a change in a known tick
  };

  ~FileWatcher();

  // Before the first add().
  void setMode(Mode mode) { mode_ = mode; }
  bool watching() const { return mode_ != Mode::Off; }

  void add(const std::shared_ptr<FileWatch>& watch);

  // Calls onChange for each watch whose files have changed and have then all stayed the same from one poll to the next.
  void deliver();

 private:
  struct Report {
    std::weak_ptr<FileWatch> watch;
    std::vector<std::filesystem::path> changed;
  };

  void poll();
  void pollUntilStopped();

  Mode mode_ = Mode::Off;
  std::thread thread_;
  std::vector<std::weak_ptr<FileWatch>> polled_;
  std::atomic<bool> anyReports_ = false, stopping_ = false;

  std::mutex mutex_;  // never held while a disk is waited for
  std::condition_variable stopped_;
  std::vector<std::weak_ptr<FileWatch>> added_;
  std::vector<Report> reports_;
};

}  // namespace tercet::detail
