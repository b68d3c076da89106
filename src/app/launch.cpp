#include "app/launch.h"

#include <fmt/core.h>
#include <tercet/app/engine.h>
#include <tercet/levels/level.h>

#include <algorithm>

#include "app/loops.h"
#include "core/files.h"
#include "core/text.h"
#include "debugger/debugger.h"
#include "levels/saves/save_file.h"
#include "platform/user_folder.h"
#include "replay/playthrough.h"

namespace tercet::detail {
namespace {

int reportFailure(const Error& error) {
  fmt::print(stderr, "error: {}\n", error.message());
  return 1;
}

// A game is known by its title, so that its program may be renamed. One with no title of its own has only that name.
std::string gameNamed(const std::string& title, const std::string& program) {
  return title == Settings().title ? program : title;
}

}  // namespace

Launch::~Launch() {
  std::error_code ignored;
  if (leftFolder_) std::filesystem::current_path(flags.folder(), ignored);
}

std::optional<int> Launch::readFlags() {
  if (const std::optional<int> status = flags.parse()) return status;
  if (!flags.levelsToCheck.empty()) return checkLevels();
  if (flags.replay.empty()) return std::nullopt;
  const Result<void> adopted = adoptRecording();
  return adopted ? std::nullopt : std::optional(reportFailure(adopted.error()));
}

// Only the game's own program knows its classes. Each level gets an empty world, since the set-up may need a sound one.
int Launch::checkLevels() const try {
  Settings settings = flags.settings;
  settings.backend = Backend::Null;
  int status = 0;
  for (const std::string& name : flags.levelsToCheck) {
    Result<Engine> engine = Engine::create(settings);
    if (!engine) return reportFailure(engine.error());
    const Result<std::filesystem::path> here = findFile(flags.folder(), name);
    const std::vector<Error> mistakes = checkLevel(engine.value().world(), here ? toUtf8(here.value()) : name);
    for (const Error& mistake : mistakes) status = reportFailure(mistake);
    if (mistakes.empty()) fmt::print("{}: ok\n", printable(name));
  }
  return status;
} catch (const std::exception& exception) {
  return reportFailure({.cause = fmt::format("the check stopped with an exception: {}", exception.what())});
}

Result<void> Launch::adoptRecording() {
  const std::string file = toUtf8(flags.replay);
  Recording& recording = flags.run.recording;
  if (!flags.run.replays) {
    Result<Recording> read = readRecording(flags.replay);
    if (!read) return read.error();
    recording = std::move(read).value();
  }
  const std::string theirs = gameNamed(recording.start.title, recording.start.program);
  if (const std::string ours = gameNamed(flags.settings.title, flags.program()); theirs != ours)
    return Error{file, fmt::format(R"(is a recording of another game, "{}"; this is "{}")", theirs, ours)};
  if (const Result<void> adopted = flags.adopt(recording.start); !adopted) return Error{file, adopted.error().cause};

  if (std::exchange(flags.run.replays, true)) return {};
  if (!recording.ended)
    warn(Error{file, fmt::format("was cut short, so it plays up to tick {}", recording.log.end().tick)}.message());
  enterRecordedFolder();
  return {};
}

// Any text among the game's own arguments may be a relative path.
void Launch::enterRecordedFolder() {
  if (!flags.hasAdoptedText()) return;
  std::error_code error;
  std::filesystem::current_path(fromUtf8(flags.run.recording.start.workingFolder), error);
  leftFolder_ = !error;
}

// It is checked as far as it can be before a window opens.
Result<void> Launch::readSavedGame() {
  RunOptions& options = flags.run;
  options.game = gameNamed(flags.settings.title, flags.program());
  options.savedGameName = toUtf8(flags.replay);
  if (flags.load.empty()) return {};
  std::error_code ignored;
  const std::filesystem::path own = userFolderOf(options.game) / flags.load.lexically_proximate(flags.folder());
  const std::filesystem::path file = !exists(flags.load, ignored) && exists(own, ignored) ? own : flags.load;
  if (std::filesystem::equivalent(options.recordTo, file, ignored))
    return Error{toUtf8(file), "is the saved game to load; give --record another name"};
  const Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return bytes.error();
  options.savedGameName = toUtf8(file);
  options.recording.start.savedGame = asText(bytes.value());
  const Result<SaveFile> opened =
      SaveFile::open(options.recording.start.savedGame, options.game, flags.settings.tickRate);
  return opened ? Result<void>() : Error{options.savedGameName, opened.error().cause};
}

Result<void> Launch::checkOutput() const {
  if (flags.run.recordTo.empty()) return {};
  if (std::error_code error; std::filesystem::equivalent(flags.run.recordTo, flags.replay, error))
    return Error{toUtf8(flags.replay), "cannot be recorded over while it is replayed; give --record another name"};
  return Recorder::canWrite(flags.run.recordTo);
}

RecordingStart Launch::describeStart(const Runtime& runtime) const {
  const RecordingStart& replayed = flags.run.recording.start;
  std::error_code ignored;
  return {.title = flags.settings.title,
          .program = flags.program(),
          .engineVersion = replayed.engineVersion,
          .checkVersion = replayed.checkVersion,
          .seed = flags.settings.seed,
          .tickRate = flags.settings.tickRate,
          .windowSize = {flags.settings.width, flags.settings.height},
          .pictureSize = flags.run.replays ? replayed.pictureSize : runtime.pictureSize(),
          .workingFolder = toUtf8(std::filesystem::current_path(ignored)),
          .assetRoot = toUtf8(flags.givenAssetRoot),
          .options = flags.gameOptions(),
          .savedGame = replayed.savedGame};
}

int Launch::run(const std::function<void(World&)>& setUp, const std::function<void(Lockstep&)>& script) {
  if (const std::optional<int> status = readFlags()) return *status;
  if (const Result<void> read = readSavedGame(); !read) return reportFailure(read.error());
  if (const Result<void> writable = checkOutput(); !writable) return reportFailure(writable.error());
  if (flags.run.debug && !Debugger::available()) warn("--debug does nothing: this game was built without the debugger");
  const Result<std::unique_ptr<Runtime>> created = Runtime::create(flags.settings);
  if (!created) return reportFailure(created.error());

  Runtime& runtime = *created.value();
  RunOptions& options = flags.run;
  options.lockstep |= script != nullptr;
  options.recording.start = describeStart(runtime);
  for (const auto& [name, value] : options.recording.start.options) {
    std::error_code ignored;
    if (folded(value).ends_with(".json"))
      options.levelFile = toUtf8(std::filesystem::absolute(fromUtf8(value), ignored));
  }

  RunResult result;
  try {
    result = options.lockstep ? runInLockstep(runtime, options, setUp, script) : runInRealTime(runtime, options, setUp);
  } catch (const CannotStart& refusal) {
    return reportFailure({.cause = refusal.what()});
  } catch (const std::exception& exception) {
    return reportFailure({.cause = fmt::format("the game stopped with an exception: {}", exception.what())});
  } catch (...) {
    return reportFailure({.cause = "the game stopped with an exception that is not a std::exception"});
  }
  return conclude(runtime, result);
}

int Launch::conclude(Runtime& runtime, const RunResult& result) const {
  const int status = result.divergence ? reportFailure({toUtf8(flags.replay), result.divergence->message}) : 0;
  if (flags.run.wantsHash) fmt::print("{:016x}\n", result.hash);
  if (flags.screenshot.empty()) return status;
  if (runtime.stats().frames == 0) runtime.drawLatestTick();  // the game quit before its first tick
  const Result<void> saved = runtime.capture().savePng(flags.screenshot);
  return saved ? status : reportFailure(saved.error());
}

}  // namespace tercet::detail
