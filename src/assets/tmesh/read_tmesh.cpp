#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <new>
#include <set>
#include <system_error>

#include "assets/model_faults.h"
#include "assets/tmesh/records.h"
#include "assets/tmesh/section_reader.h"
#include "assets/tmesh/tmesh.h"
#include "core/files.h"

namespace tercet::detail {
namespace tmesh {
namespace {

Header readHeader(const ByteSource& source, std::uint64_t fileSize) {
  if (fileSize == 0) reject("is empty");
  Header header;
  const auto present = static_cast<std::size_t>(std::min<std::uint64_t>(fileSize, sizeof header));
  source(std::as_writable_bytes(std::span(&header, 1)).first(present));
  if (header.magic != kMagic) {
    const std::string_view start(header.magic.data(), header.magic.size());
    if (start == "version ") reject("is a Git LFS pointer, not the model; run \"git lfs pull\"");
    if (start.find("TMESH") != std::string_view::npos) reject("is damaged: it has been copied or saved as text");
    reject("is not a .tmesh; \"tercet convert\" makes one");
  }
  if (present < sizeof header) reject("is a truncated .tmesh: it ends inside its header");
  if (header.version != kVersion) {
    reject("is a .tmesh of version {}, and this engine reads version {}; convert it again", header.version, kVersion);
  }
  if (header.sections > kMaxSections) reject("is damaged: it counts {} sections", header.sections);
  return header;
}

std::vector<Section> readDirectory(const ByteSource& source, std::uint64_t fileSize) {
  const Header header = readHeader(source, fileSize);
  std::uint64_t checksum = 0, end = firstSectionAt(header);
  if (fileSize < end) reject("is a truncated .tmesh: it ends inside its directory");

  std::vector<std::byte> front(directoryEnd(header));
  std::memcpy(front.data(), &header, sizeof header);
  source(std::span(front).subspan(sizeof header));
  source(std::as_writable_bytes(std::span(&checksum, 1)));
  if (XXH3_64bits(front.data(), front.size()) != checksum) reject("is damaged: its directory has the wrong checksum");

  std::vector<SectionEntry> entries(header.sections);
  std::copy(front.begin() + sizeof header, front.end(), std::as_writable_bytes(std::span(entries)).begin());
  std::vector<Section> sections;
  sections.reserve(entries.size());
  for (const SectionEntry& section : entries) {
    if (section.size > kMaxFileBytes) reject("has a section of {} bytes, which is over the limit", section.size);
    sections.push_back({section, end});
    end += section.size;
  }
  if (end > fileSize) reject("is a truncated .tmesh: it has {} of its {} bytes", fileSize, end);
  if (end < fileSize) reject("is damaged: it has {} bytes after its last section", fileSize - end);
  return sections;
}

void readFields(SectionReader& reader, SectionStream& stream, const SectionEntry& section, ModelData& model) {
  reader.begin(stream);
  bool known = false;
  forEachSection(model, [&](std::string_view tag, const auto& transfer) {
    if (tag != std::string_view(section.tag.data(), section.tag.size())) return;
    known = true;
    transfer(reader);
  });
  if (known && stream.bytesLeft() > 0) reject("has {} bytes after its last field", stream.bytesLeft());
  if (!known && section.required != 0) reject("needs a newer engine; convert the model again");
}

ModelData readSections(const FileOpener& file, std::vector<Section> sections) {
  const auto arrays = std::stable_partition(sections.begin(), sections.end(),
                                            [](const Section& section) { return !isArrayTag(section.entry.tag); });
  SectionReader reader(readArraySections(file, std::span(arrays, sections.end())));
  ModelData model;
  std::set<std::string> seen;
  for (const Section& section : std::span(sections.begin(), arrays)) {
    const Tag tag = section.entry.tag;
    if (!seen.emplace(tag.begin(), tag.end()).second) reject("has two {} sections", spelled(tag));
    SectionStream::open(file, section,
                        [&](SectionStream& stream) { readFields(reader, stream, section.entry, model); });
  }
  if (reader.unusedArrays() > 0) reject("has {} array sections that nothing uses", reader.unusedArrays());
  std::string fault = faultIn(model, reader.longArraysAreSound() ? LongArrays::Checked : LongArrays::Unchecked);
  if (!fault.empty()) throw BadFile{std::move(fault)};
  return model;
}

Result<ModelData> readModel(const FileOpener& file, std::uint64_t fileSize, const std::string& name) {
  try {
    if (fileSize > kMaxFileBytes) reject("has {} bytes; the limit is {} MiB", fileSize, kMaxFileBytes >> 20);
    return readSections(file, readDirectory(file(0), fileSize));
  } catch (const BadFile& bad) {
    return Error{name, bad.cause};
  } catch (const std::bad_alloc&) {
    return Error{name, "needs more memory than there is"};
  }
}

}  // namespace
}  // namespace tmesh

bool looksLikeTmesh(std::string_view bytes) {
  // Without the line end, so that a file spoilt by a text transfer is told so.
  return bytes.starts_with(std::string_view(tmesh::kMagic.data(), tmesh::kMagic.size() - 2));
}

Result<ModelData> readTmesh(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) {
    const Result<std::vector<std::byte>> bytes = readFile(file);  // it words the cause
    return bytes ? readTmesh(bytes.value(), toUtf8(file)) : bytes.error();
  }
  const auto open = [&file](std::uint64_t offset) -> tmesh::ByteSource {
    auto input = std::make_shared<std::ifstream>(file, std::ios::binary);
    if (!*input) tmesh::reject("cannot be read: {}", std::generic_category().message(errno));
    input->seekg(static_cast<std::streamoff>(offset));
    return [input](std::span<std::byte> target) {
      input->read(reinterpret_cast<char*>(target.data()), static_cast<std::streamsize>(target.size()));
      if (!*input) tmesh::reject("cannot be read to its end");
    };
  };
  return tmesh::readModel(open, size, toUtf8(file));
}

Result<ModelData> readTmesh(std::span<const std::byte> bytes, const std::string& name) {
  const auto open = [bytes](std::uint64_t offset) -> tmesh::ByteSource {
    return [rest = bytes.subspan(static_cast<std::size_t>(offset))](std::span<std::byte> target) mutable {
      std::copy_n(rest.begin(), target.size(), target.begin());
      rest = rest.subspan(target.size());
    };
  };
  return tmesh::readModel(open, bytes.size(), name);
}

}  // namespace tercet::detail
