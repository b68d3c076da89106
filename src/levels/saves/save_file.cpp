#include "levels/saves/save_file.h"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include "core/archive.h"
#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

// The line end shows a file that has been converted as text.
constexpr std::string_view kSaveMagic = "TERCETSAV\r\n\n";

// The game waits while it is saved, so this is zstd's quickest ordinary level.
constexpr int kSavePackingLevel = 1;

void transferHeader(Archive& archive, SaveFile& file) {
  SaveHeader& header = file.header;
  archive(header.game, header.tickRate, header.info.description, header.info.time, header.info.savedAt, file.worldSize);
}

Error saveRefusal(std::string cause) { return {.cause = std::move(cause)}; }

}  // namespace

Result<std::string> SaveFile::pack(SaveHeader header, std::string_view world) {
  if (world.size() > kMaxFileBytes) return saveRefusal("cannot be saved: the world takes more than 1 GiB");
  SaveFile file{std::move(header), world.size()};
  std::string contents;
  Archive inner = Archive::writingTo(contents);
  transferHeader(inner, file);
  const std::size_t start = contents.size();
  contents.resize(start + ZSTD_compressBound(world.size()));
  const std::size_t size =
      ZSTD_compress(&contents[start], contents.size() - start, world.data(), world.size(), kSavePackingLevel);
  if (ZSTD_isError(size)) return saveRefusal(fmt::format("cannot be saved: {}", ZSTD_getErrorName(size)));
  contents.resize(start + size);

  std::string bytes(kSaveMagic);
  Archive outer = Archive::writingTo(bytes);
  std::uint64_t version = kSavedGameVersion, length = contents.size(),
                checksum = XXH3_64bits(contents.data(), contents.size());
  outer.fixed(version, 4);
  outer.fixed(length, 8);
  outer.fixed(checksum, 8);
  return bytes + contents;
}

Result<SaveFile> SaveFile::open(std::string_view bytes, std::string_view game, double tickRate) {
  if (bytes.empty()) return saveRefusal("is empty");
  const std::string_view magic = bytes.substr(0, kSaveMagic.size());
  if (magic.starts_with("TERCETREC")) return saveRefusal("is a recording, not a saved game");
  if (!kSaveMagic.starts_with(magic)) {
    return saveRefusal(magic.starts_with("TERCETSAV")
                           ? "is damaged: its first bytes are wrong, as if it had been copied as text"
                           : "is not a saved game, or its first bytes are damaged");
  }
  Archive archive = Archive::readingFrom(bytes.substr(magic.size()));
  std::uint64_t version = 0, length = 0, checksum = 0;
  archive.fixed(version, 4);
  if (archive.sound() && version != kSavedGameVersion) {
    return saveRefusal(fmt::format("is damaged, or is a saved game of version {}; this engine reads version {}",
                                   version, kSavedGameVersion));
  }
  archive.fixed(length, 8);
  archive.fixed(checksum, 8);
  const std::string_view contents = archive.rest();
  if (!archive.sound() || contents.size() < length) return saveRefusal("is damaged: it has been cut short");
  if (contents.size() > length || XXH3_64bits(contents.data(), contents.size()) != checksum)
    return saveRefusal("is damaged: it fails its checksum");

  SaveFile file;
  transferHeader(archive, file);
  file.packedWorld = archive.rest();
  if (!archive.sound() || file.worldSize > kMaxFileBytes) return saveRefusal("is damaged: its header makes no sense");
  if (file.header.game != game)
    return saveRefusal(
        fmt::format(R"(was saved by another game, "{}"; this is "{}")", printable(file.header.game), game));
  if (file.header.tickRate != tickRate)
    return saveRefusal(
        fmt::format("was saved at {} ticks a second; this game runs at {}", file.header.tickRate, tickRate));
  return file;
}

Result<std::string> SaveFile::unpackWorld() const {
  if (ZSTD_getFrameContentSize(packedWorld.data(), packedWorld.size()) == worldSize) {
    std::string world(static_cast<std::size_t>(worldSize), '\0');
    if (ZSTD_decompress(world.data(), world.size(), packedWorld.data(), packedWorld.size()) == world.size())
      return world;
  }
  return saveRefusal("is damaged: it cannot be unpacked");
}

}  // namespace tercet::detail
