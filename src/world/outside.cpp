#include "world/outside.h"

#include <algorithm>

#include "core/files.h"
#include "core/held_files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

// These are in recordings. A refusal goes on with its file, a zero and its cause.
constexpr char kAnswered = 'A', kRefused = 'R';

std::string packAnswer(const Result<std::string>& answer) {
  return answer ? kAnswered + answer.value() : kRefused + answer.error().file + '\0' + answer.error().cause;
}

Result<std::string> unpackAnswer(std::string_view packed) {
  if (packed.starts_with(kAnswered)) return std::string(packed.substr(1));
  const std::size_t zero = packed.find('\0', 1);
  if (zero == std::string_view::npos) return Error{.cause = "the recording holds no answer"};
  return Error{std::string(packed.substr(1, zero - 1)), std::string(packed.substr(zero + 1))};
}

Result<void> outcomeOf(const Result<std::string>& answer) { return answer ? Result<void>() : answer.error(); }

}  // namespace

Result<std::string> Outside::ask(FunctionRef<Result<std::string>()> find) {
  if (next_ < replayed_.size()) return unpackAnswer(replayed_[next_++]);
  Result<std::string> answer = find();
  if (logged_) unlogged_.push_back(packAnswer(answer));
  return answer;
}

std::filesystem::path Outside::pathOf(std::string_view name) const {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  const Result<std::filesystem::path> known = findFile(userFolder, name);
  return known ? known.value() : userFolder / fromUtf8(slashed);
}

Result<std::string> Outside::read(std::string_view name) {
  return ask([&]() -> Result<std::string> {
    const Result<std::vector<std::byte>> bytes = readFile(pathOf(name));
    if (!bytes) return bytes.error();
    return std::string(asText(bytes.value()));
  });
}

Result<void> Outside::write(std::string_view name, std::string_view contents) {
  return writeMade(name, [contents] { return Result<std::string>(std::string(contents)); });
}

Result<void> Outside::writeMade(std::string_view name, FunctionRef<Result<std::string>()> makeContents) {
  return outcomeOf(ask([&]() -> Result<std::string> {
    const Result<std::string> contents = makeContents();
    if (!contents) return contents.error();
    const std::filesystem::path path = pathOf(name);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(contents.value()));
    if (HeldFiles::hold(path, bytes)) return std::string();  // a replay that has outrun its log
    std::error_code ignored;                                 // the write reports it
    if (fromUtf8(name).is_relative()) std::filesystem::create_directories(path.parent_path(), ignored);
    const Result<void> written = replaceFile(path, bytes);
    if (!written) return written.error();
    return std::string();
  }));
}

Result<void> Outside::remove(std::string_view name) {
  return outcomeOf(ask([&]() -> Result<std::string> {
    const std::filesystem::path path = pathOf(name);
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) return Error{toUtf8(path), "is a folder, not a file"};
    if (HeldFiles::hold(path, {})) return std::string();
    std::filesystem::remove(path, error);
    if (error) return Error{toUtf8(path), "cannot be removed: " + error.message()};
    return std::string();
  }));
}

void Outside::follow(std::vector<std::string> answers) {
  replayed_ = std::move(answers);
  next_ = 0;
  logged_ = true;
}

void Outside::noteCut(std::size_t answersLeft) {
  for (std::size_t i = next_; i > answersLeft; --i) unlogged_.insert(unlogged_.begin(), std::move(replayed_[i - 1]));
  replayed_.clear();
  next_ = 0;
}

}  // namespace tercet::detail
