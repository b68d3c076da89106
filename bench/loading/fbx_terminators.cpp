#include "fbx_terminators.h"

#include <cstdint>
#include <cstring>

namespace {

constexpr std::size_t kFbxHeaderBytes = 27;

// Where it ends, its number of properties and their length, each of 64 bits; then the length of its name.
constexpr std::size_t kRecordHeadBytes = 25;

std::size_t numberAt(std::span<const std::byte> file, std::size_t at) {
  std::uint64_t number = 0;
  std::memcpy(&number, &file[at], sizeof number);
  return static_cast<std::size_t>(number);
}

// Copies the nodes from `at`, up to `end` or to what is not a node, and gives where it stopped.
std::size_t copyNodes(std::span<const std::byte> file, std::size_t at, std::size_t end, std::vector<std::byte>& copy) {
  while (at + kRecordHeadBytes <= end) {
    const std::size_t next = numberAt(file, at), start = copy.size();
    if (next == 0) at += kRecordHeadBytes;
    if (next <= at || next > end) break;
    const std::size_t own = kRecordHeadBytes + static_cast<std::size_t>(file[at + 24]) + numberAt(file, at + 16);
    copy.insert(copy.end(), file.data() + at, file.data() + at + own);
    if (at + own < next) copyNodes(file, at + own, next, copy);
    const std::uint64_t newEnd = copy.size();
    std::memcpy(&copy[start], &newEnd, sizeof newEnd);
    at = next;
  }
  copy.resize(copy.size() + kRecordHeadBytes);
  return at;
}

}  // namespace

std::vector<std::byte> withFbxTerminators(std::span<const std::byte> file) {
  std::vector<std::byte> copy(file.data(), file.data() + kFbxHeaderBytes);
  const std::size_t footer = copyNodes(file, kFbxHeaderBytes, file.size(), copy);
  copy.insert(copy.end(), file.data() + footer, file.data() + file.size());
  return copy;
}
