#include <tercet/levels/saved_game.h>

#include <chrono>

#include "core/files.h"
#include "core/text.h"
#include "levels/saves/save_file.h"
#include "levels/saves/world_saving.h"
#include "world/saving/interlude.h"

namespace tercet {
namespace {

using detail::Archive;
using detail::WorldState;

void warnOfEachOnce(WorldState& state, const detail::Losses& losses, const std::string& file) {
  for (const std::string& line : losses.messages()) {
    if (state.interlude->warned.insert(line).second) warn(Error{file, line}.message());
  }
}

Result<std::string> bytesOfSave(WorldState& state, const std::string& description, const std::string& file) {
  detail::Losses losses;
  Result<detail::SavedWorld> saved = captureWorld(state, losses);
  if (!saved) return Error{file, "cannot be saved: " + saved.error().cause};
  const auto now =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
  Result<std::string> bytes = detail::SaveFile::pack(
      {state.outside.game, state.tickRate, {description, state.world.time(), now.count()}}, saved.value().encode());
  if (!bytes) return Error{file, bytes.error().cause};
  warnOfEachOnce(state, losses, file);
  return bytes;
}

void saveNow(WorldState& state, const std::string& file, const SaveOptions& options) {
  // A replay does this too, though it takes no capture.
  state.world.camera();
  state.colliders.current();
  state.rigidBodies.noticeTreeChanges();
  const Result<void> written = state.outside.writeMade(
      file, [&] { return bytesOfSave(state, options.description, detail::toUtf8(state.outside.pathOf(file))); });
  if (options.done) return options.done(written);
  if (!written) warn(written.error().message());
}

void transferInfo(Archive& archive, SavedGameInfo& info) { archive(info.description, info.time, info.savedAt); }

}  // namespace

void saveGame(World& world, std::string_view file, SaveOptions options) {
  WorldState& state = WorldState::of(world);
  if (!state.interlude) return;  // a spare world
  state.events.keepSetUp();
  state.interlude->save(
      [&state, name = std::string(file), options = std::move(options)] { saveNow(state, name, options); });
}

Result<void> loadGame(World& world, std::string_view file) {
  const Result<std::string> bytes = readUserFile(world, file);
  if (!bytes) return bytes.error();
  return detail::loadGameFrom(world, bytes.value(), std::string(file));
}

Result<void> detail::loadGameFrom(World& world, std::string_view fileBytes, const std::string& name) {
  WorldState& state = WorldState::of(world);
  Result<LoadableWorld> read = LoadableWorld::read(world, fileBytes);
  if (!read) return Error{name, read.error().cause};
  if (!state.interlude) return {};
  state.events.keepSetUp();
  state.interlude->replace([&state, name, loaded = std::make_shared<const LoadableWorld>(std::move(read).value())] {
    Losses losses;
    restoreWorld(state, *loaded, losses);
    warnOfEachOnce(state, losses, name);
  });
  return {};
}

// Only the answer enters the log, and not the whole file.
Result<SavedGameInfo> describeSavedGame(World& world, std::string_view file) {
  WorldState& state = WorldState::of(world);
  const Result<std::string> answer = state.outside.ask([&]() -> Result<std::string> {
    const Result<std::vector<std::byte>> bytes = detail::readFile(state.outside.pathOf(file));
    if (!bytes) return bytes.error();
    Result<detail::SaveFile> opened =
        detail::SaveFile::open(detail::asText(bytes.value()), state.outside.game, state.tickRate);
    if (!opened) return Error{std::string(file), opened.error().cause};
    std::string packed;
    Archive archive = Archive::writingTo(packed);
    transferInfo(archive, opened.value().header.info);
    return packed;
  });
  if (!answer) return answer.error();
  SavedGameInfo info;
  Archive archive = Archive::readingFrom(answer.value());
  transferInfo(archive, info);
  return info;
}

std::filesystem::path userFolder(World& world) { return WorldState::of(world).outside.userFolder; }

Result<std::string> readUserFile(World& world, std::string_view file) {
  return WorldState::of(world).outside.read(file);
}

Result<void> writeUserFile(World& world, std::string_view file, std::string_view contents) {
  return WorldState::of(world).outside.write(file, contents);
}

Result<void> removeUserFile(World& world, std::string_view file) { return WorldState::of(world).outside.remove(file); }

}  // namespace tercet
