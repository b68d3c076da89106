#pragma once

#include <tercet/core/result.h>

#include <algorithm>
#include <functional>
#include <map>
#include <new>
#include <optional>

#include "assets/loading/asset_host.h"
#include "core/files.h"

namespace tercet::detail {

// How one kind of asset comes from a file. `read` and each Step may run on any thread.
template <class Asset>
struct FileKind {
  struct Contents {
    Asset asset;
    std::vector<std::filesystem::path> linkedFiles{};
    std::vector<std::string> warnings{};
  };

  // Slow work on an asset that has just been read.
  using Step = std::function<Result<void>(const Asset&)>;

  std::function<Result<std::filesystem::path>(std::string_view name)> find{};
  std::function<Result<Contents>(const std::filesystem::path& file)> read{};
  std::function<Asset()> makePlaceholder{};

  // What a new version needs before it can take the place of `old`. Either may be null.
  std::function<Step(const Asset& old, FileWatch::Changed changed)> prepareReload{};

  // Returns what the file stands for from now on.
  std::function<Asset(const Asset& old, const Asset& fresh, AssetHost& host)> replace{};
};

// What every manager does with files: it reads each once, now or in the background, stands in for those that fail,
// and reads them again when they change.
template <class Asset>
class FileCache {
 public:
  using Step = typename FileKind<Asset>::Step;
  using Done = std::function<void(const Result<Asset>&)>;

  explicit FileCache(FileKind<Asset> kind) : kind_(std::move(kind)) {}

  AssetHost* host = nullptr;

  Result<Asset> tryLoad(std::string_view name) {
    if (const auto named = names_.find(name); named != names_.end()) return named->second->asset;
    const Result<std::filesystem::path> path = kind_.find(name);
    if (!path) return path.error();
    if (files_.contains(path.value())) return remember(name, files_[path.value()]);
    return keep(name, path.value(), read(path.value(), nullptr));
  }

  Asset load(std::string_view name) {
    if (const auto failed = failed_.find(name); failed != failed_.end()) return failed->second->asset;
    return valueOrPlaceholder(name, tryLoad(name));
  }

  // For loadInBackground(): gives `done` what load() would give.
  Done orPlaceholder(std::string_view name, std::function<void(const Asset&)> done) {
    return [this, name = std::string(name), done = std::move(done)](const Result<Asset>& loaded) {
      const Asset asset = valueOrPlaceholder(name, loaded);
      if (done) done(asset);
    };
  }

  void loadInBackground(std::string_view name, Step prepare, Done done) {
    if (!host) fail("only a world's managers load in the background");
    ++pending_;
    const auto finish = [this, done = std::move(done)](const Result<Asset>& loaded) {
      --pending_;
      if (done) done(loaded);
    };
    const Result<std::filesystem::path> path = kind_.find(name);
    if (!path) return host->loads.add(nullptr, [finish, error = path.error()] { finish(error); });

    if (const auto known = files_.find(path.value()); known != files_.end()) {
      const auto work = [prepare, asset = known->second->asset] { static_cast<void>(prepare(asset)); };
      return host->loads.add(prepare ? std::function<void()>(work) : nullptr,
                             [finish, entry = known->second] { finish(entry->asset); });
    }
    // Jobs finish in order, so a second request for a file finds the first one's reading done.
    const auto [job, first] = reading_.try_emplace(path.value(), std::make_shared<std::optional<Reading>>());
    const auto work = [this, prepare, file = path.value(), reading = job->second] { *reading = read(file, prepare); };
    host->loads.add(
        first ? std::function<void()>(work) : nullptr,
        [this, finish, name = std::string(name), file = path.value(), reading = job->second, first = first] {
          if (first) reading_.erase(file);
          finish(keep(name, file, **reading));
        });
  }

  int pending() const { return pending_; }

  void unloadUnused() {
    failed_.clear();
    std::erase_if(names_, [](const auto& named) { return named.second->asset.use_count() == 1; });
    std::erase_if(files_,
                  [](const auto& file) { return file.second.use_count() == 1 && file.second->asset.use_count() == 1; });
  }

  // Empty if no asset from a file matches.
  template <class Matches>
  std::filesystem::path fileOf(const Matches& matches) const {
    const auto found = std::ranges::find_if(files_, [&](const auto& file) { return matches(file.second->asset); });
    return found == files_.end() ? std::filesystem::path() : found->first;
  }

  bool isPlaceholder(const Asset& asset) const {
    return std::ranges::any_of(failed_, [&](const auto& failed) { return failed.second->asset == asset; });
  }

 private:
  struct Entry {
    std::filesystem::path file;
    Asset asset;
    std::shared_ptr<FileWatch> watch{};
  };
  using EntryPtr = std::shared_ptr<Entry>;

  struct Reading {
    Result<typename FileKind<Asset>::Contents> contents;
    std::shared_ptr<FileWatch> watch;
  };

  bool watching() const { return host && host->watcher.watching(); }

  // A name that has failed warns once. It has a placeholder of its own, which the file replaces when it is mended.
  Asset valueOrPlaceholder(std::string_view name, const Result<Asset>& loaded) {
    if (loaded) return loaded.value();
    if (const auto failed = failed_.find(name); failed != failed_.end()) return failed->second->asset;
    warn(loaded.error().message());
    const Result<std::filesystem::path> path = kind_.find(name);
    const auto entry =
        std::make_shared<Entry>(Entry{path ? path.value() : fromUtf8(path.error().file), kind_.makePlaceholder()});
    if (watching()) watch(entry, std::make_shared<FileWatch>(entry->file));
    return (failed_[std::string(name)] = entry)->asset;
  }

  // On any thread.
  Reading read(const std::filesystem::path& file, const Step& prepare) const {
    const std::shared_ptr<FileWatch> files = watching() ? std::make_shared<FileWatch>(file) : nullptr;
    try {
      Reading reading{kind_.read(file), files};
      if (!reading.contents) return reading;
      if (files) files->addLinked(reading.contents.value().linkedFiles);
      const Result<void> prepared = prepare ? prepare(reading.contents.value().asset) : Result<void>();
      if (!prepared) reading.contents = prepared.error();
      return reading;
    } catch (const std::bad_alloc&) {
      return {Error{toUtf8(file), "needs more memory than there is"}, files};
    }
  }

  Result<Asset> keep(std::string_view name, const std::filesystem::path& file, const Reading& reading) {
    if (const auto known = files_.find(file); known != files_.end()) return remember(name, known->second);
    if (!reading.contents) return reading.contents.error();
    const EntryPtr entry = files_[file] = std::make_shared<Entry>(Entry{file, reading.contents.value().asset});
    accept(entry, reading);
    return remember(name, entry);
  }

  const Asset& remember(std::string_view name, const EntryPtr& entry) {
    return (names_[std::string(name)] = entry)->asset;
  }

  void accept(const EntryPtr& entry, const Reading& reading) {
    for (const std::string& warning : reading.contents.value().warnings)
      warn(Error{toUtf8(entry->file), warning}.message());
    if (reading.watch) watch(entry, reading.watch);
  }

  void watch(const EntryPtr& entry, const std::shared_ptr<FileWatch>& files) {
    files->onChange = [this, watched = std::weak_ptr(entry)](FileWatch::Changed changed) {
      if (const EntryPtr alive = watched.lock()) reload(alive, changed);
    };
    host->watcher.add(entry->watch = files);
  }

  void reload(const EntryPtr& entry, FileWatch::Changed changed) {
    const Step prepare = kind_.prepareReload ? kind_.prepareReload(entry->asset, changed) : nullptr;
    const auto reading = std::make_shared<std::optional<Reading>>();
    host->loads.add([this, prepare, reading, file = entry->file] { *reading = read(file, prepare); },
                    [this, reading, entry] { finishReload(entry, **reading); }, LoadQueue::Cause::Reload);
  }

  void finishReload(const EntryPtr& entry, const Reading& reading) {
    if (!reading.contents) return warn(reading.contents.error().message() + "; the version before stays");
    entry->asset = kind_.replace(entry->asset, reading.contents.value().asset, *host);
    files_.try_emplace(entry->file, entry);  // it may have been a placeholder
    accept(entry, reading);
  }

  FileKind<Asset> kind_;
  std::map<std::filesystem::path, EntryPtr> files_;
  std::map<std::string, EntryPtr, std::less<>> names_;  // spares repeated loads the disk
  std::map<std::string, EntryPtr, std::less<>> failed_;
  std::map<std::filesystem::path, std::shared_ptr<std::optional<Reading>>> reading_;
  int pending_ = 0;
};

}  // namespace tercet::detail
