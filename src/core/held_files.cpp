#include "core/held_files.h"

#include <utility>

namespace tercet::detail {
namespace {

// Past this a write is dropped, so that a game that saves a picture in every tick can be replayed.
constexpr std::size_t kMostHeldBytes = std::size_t{256} << 20;

thread_local HeldFiles* threadsHeldFiles = nullptr;
thread_local int threadsExemptions = 0;

std::filesystem::path oneNameFor(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path name = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
  return error ? file : name;
}

}  // namespace

HeldFiles::Exemption::Exemption() { ++threadsExemptions; }
HeldFiles::Exemption::~Exemption() { --threadsExemptions; }

HeldFiles::HeldFiles() : outer_(std::exchange(threadsHeldFiles, this)) {}
HeldFiles::~HeldFiles() { threadsHeldFiles = outer_; }

void HeldFiles::forget() {
  files_.clear();
  bytes_ = 0;
}

bool HeldFiles::hold(const std::filesystem::path& file, std::span<const std::byte> bytes) {
  HeldFiles* const held = threadsHeldFiles;
  if (!held) return false;
  const std::filesystem::path name = oneNameFor(file);
  if (const auto older = held->files_.extract(name)) held->bytes_ -= older.mapped().size();
  if (!held->holding || threadsExemptions > 0) return false;
  if (held->bytes_ + bytes.size() <= kMostHeldBytes) {
    held->files_[name].assign(bytes.begin(), bytes.end());
    held->bytes_ += bytes.size();
  }
  return true;
}

const std::vector<std::byte>* HeldFiles::find(const std::filesystem::path& file) {
  const HeldFiles* const held = threadsHeldFiles;
  if (!held || held->files_.empty()) return nullptr;
  const auto found = held->files_.find(oneNameFor(file));
  return found == held->files_.end() ? nullptr : &found->second;
}

}  // namespace tercet::detail
