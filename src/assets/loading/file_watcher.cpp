#include "assets/loading/file_watcher.h"

#include <chrono>
#include <utility>

namespace tercet::detail {
namespace {

constexpr std::chrono::milliseconds kBetweenPolls{150};

}  // namespace

FileStamp FileStamp::of(const std::filesystem::path& file) {
  std::error_code timeError, sizeError;
  const FileStamp stamp{std::filesystem::last_write_time(file, timeError), std::filesystem::file_size(file, sizeError)};
  return timeError || sizeError ? FileStamp{} : stamp;
}

FileWatch::FileWatch(const std::filesystem::path& file) {
  const FileStamp stamp = FileStamp::of(file);
  files_.push_back({file, stamp, stamp});
}

void FileWatch::addLinked(std::span<const std::filesystem::path> files) {
  files_.reserve(files_.size() + files.size());
  for (const std::filesystem::path& file : files) {
    FileStamp stamp = FileStamp::of(file);
    // It may have been saved after it was read. A time yet to come is only another machine's clock.
    if (stamp.written > started_ && stamp.written <= std::filesystem::file_time_type::clock::now()) stamp = {};
    files_.push_back({file, stamp, stamp});
  }
}

std::vector<std::filesystem::path> FileWatch::poll() {
  bool settled = true;
  for (File& file : files_) {
    const FileStamp now = FileStamp::of(file.path);
    settled &= std::exchange(file.lastSeen, now) == now;
  }
  std::vector<std::filesystem::path> changed;
  for (File& file : files_) {
    if (settled && std::exchange(file.read, file.lastSeen) != file.lastSeen) changed.push_back(file.path);
  }
  return changed;
}

FileWatcher::~FileWatcher() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void FileWatcher::add(const std::shared_ptr<FileWatch>& watch) {
  const std::lock_guard lock(mutex_);
  added_.emplace_back(watch);
  if (mode_ == Mode::OnThread && !thread_.joinable()) thread_ = std::thread([this] { pollUntilStopped(); });
}

void FileWatcher::deliver() {
  if (mode_ == Mode::OnDeliver) poll();
  if (!anyReports_) return;
  std::unique_lock lock(mutex_);
  const std::vector<Report> reports = std::exchange(reports_, {});
  anyReports_ = false;
  lock.unlock();
  for (const Report& report : reports) {
    if (const std::shared_ptr<FileWatch> watch = report.watch.lock()) watch->onChange(report.changed);
  }
}

void FileWatcher::poll() {
  {
    const std::lock_guard lock(mutex_);
    polled_.insert(polled_.end(), added_.begin(), added_.end());
    added_.clear();
  }
  std::erase_if(polled_, [](const std::weak_ptr<FileWatch>& watch) { return watch.expired(); });
  for (const std::weak_ptr<FileWatch>& polled : polled_) {
    const std::shared_ptr<FileWatch> watch = polled.lock();
    if (!watch || stopping_) continue;
    std::vector<std::filesystem::path> changed = watch->poll();
    if (changed.empty()) continue;
    const std::lock_guard lock(mutex_);
    reports_.push_back({polled, std::move(changed)});
    anyReports_ = true;
  }
}

void FileWatcher::pollUntilStopped() {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (stopped_.wait_for(lock, kBetweenPolls, [this] { return stopping_.load(); })) return;
    lock.unlock();
    poll();
  }
}

}  // namespace tercet::detail
