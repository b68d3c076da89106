#include "assets/tmesh/array_sections.h"

#include <atomic>
#include <exception>
#include <future>
#include <numeric>
#include <thread>

#include "assets/number_scan.h"

namespace tercet::detail::tmesh {
namespace {

// Starting a thread costs about a tenth of reading this much.
constexpr std::uint64_t kBytesForEachThread = 1 << 20;
constexpr std::uint64_t kMostThreads = 4;

template <class T>
void readIfTagged(Tag tag, SectionStream& stream, ArraySection& array) {
  if (tag != kArrayTag<T>) return;
  constexpr bool kIndices = std::is_integral_v<T>;
  if (kIndices) array.vertices = stream.word();
  if (stream.bytesLeft() % sizeof(T) != 0) reject("ends in the middle of an element");
  const auto check = [&](std::span<const T> piece) {
    if constexpr (kIndices) {
      return allBelow(piece, array.vertices);
    } else {
      return floatsAreFinite(std::as_bytes(piece));
    }
  };
  const auto count = static_cast<std::size_t>(stream.bytesLeft() / sizeof(T));
  array.sound = stream.readArray(array.values.emplace<std::vector<T>>(), count, check);
}

void readArraySection(const FileOpener& file, const Section& section, ArraySection& array) {
  SectionStream::open(file, section, [&](SectionStream& stream) {
    for (const auto read : {readIfTagged<Vec2>, readIfTagged<Vec3>, readIfTagged<Vec4>, readIfTagged<Color>,
                            readIfTagged<std::uint32_t>}) {
      read(section.entry.tag, stream, array);
    }
  });
}

std::uint64_t threadsFor(std::span<const Section> sections) {
  std::uint64_t bytes = 0;
  for (const Section& section : sections) bytes += section.entry.size;
  if (bytes < 2 * kBytesForEachThread) return 1;
  return std::min<std::uint64_t>(
      {bytes / kBytesForEachThread, sections.size(), std::thread::hardware_concurrency(), kMostThreads});
}

}  // namespace

bool isArrayTag(Tag tag) {
  return tag == kArrayTag<Vec2> || tag == kArrayTag<Vec3> || tag == kArrayTag<Vec4> || tag == kArrayTag<Color> ||
         tag == kArrayTag<std::uint32_t>;
}

std::vector<ArraySection> readArraySections(const FileOpener& file, std::span<const Section> sections) {
  // The longest go first, so that the threads end together.
  std::vector<std::size_t> order(sections.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return sections[a].entry.size > sections[b].entry.size; });

  std::vector<ArraySection> arrays(sections.size());
  std::vector<std::exception_ptr> failures(sections.size());
  std::atomic<std::size_t> taken = 0;
  const auto work = [&] {
    for (std::size_t turn = taken++; turn < order.size(); turn = taken++) {
      try {
        readArraySection(file, sections[order[turn]], arrays[order[turn]]);
      } catch (...) {
        failures[order[turn]] = std::current_exception();
      }
    }
  };
  std::vector<std::future<void>> others(static_cast<std::size_t>(std::max<std::uint64_t>(threadsFor(sections), 1) - 1));
  for (std::future<void>& other : others) other = std::async(work);
  work();
  for (const std::future<void>& other : others) other.wait();

  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return arrays;
}

}  // namespace tercet::detail::tmesh
