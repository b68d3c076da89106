#include "import/gltf/container.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/text.h"
#include "import/import_limits.h"

namespace tercet::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are stored");

constexpr std::string_view kMagic = "glTF";
constexpr std::size_t kHeaderBytes = 12, kChunkHeaderBytes = 8;
constexpr std::uint32_t kJsonChunk = 0x4e4f534a, kBinaryChunk = 0x004e4942;

bool startsAsGlb(std::string_view bytes) { return !bytes.empty() && kMagic.starts_with(bytes.substr(0, 4)); }

std::uint32_t wordAt(ByteSpan bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

std::string textOf(ByteSpan bytes) {
  Result<std::string> text = decodeText(bytes, "");
  if (!text) throw Refusal{text.error().cause, text.error().line};
  return std::move(text).value();
}

ByteSpan chunksOf(ByteSpan glb) {
  if (glb.size() < kHeaderBytes) refuse("is a truncated .glb: it ends inside its header");
  const std::uint32_t version = wordAt(glb, 4), length = wordAt(glb, 8);
  if (version != 2) refuse("is a .glb of version {}; only glTF 2.0 is read", version);
  if (length > glb.size()) refuse("is a truncated .glb: it has {} of its {} bytes", glb.size(), length);
  if (length <= kHeaderBytes) refuse("is a damaged .glb: its header gives a length of {} bytes", length);
  return glb.subspan(kHeaderBytes, length - kHeaderBytes);
}

GltfContainer openGlb(ByteSpan glb) {
  std::optional<ByteSpan> json, binary;
  for (ByteSpan rest = chunksOf(glb); !rest.empty();) {
    if (rest.size() < kChunkHeaderBytes || wordAt(rest, 0) > rest.size() - kChunkHeaderBytes) {
      refuse("is a damaged or truncated .glb: a chunk runs past its end");
    }
    const ByteSpan chunk = rest.subspan(kChunkHeaderBytes, wordAt(rest, 0));
    if (!json && wordAt(rest, 4) == kJsonChunk) json = chunk;
    if (!binary && wordAt(rest, 4) == kBinaryChunk) binary = chunk;
    rest = rest.subspan(kChunkHeaderBytes + chunk.size());
  }
  if (!json) refuse("is a damaged .glb: it has no JSON chunk");
  return {textOf(*json), binary, false};
}

}  // namespace

bool looksLikeGltf(std::string_view bytes) {
  using namespace std::string_view_literals;
  // White space, byte order marks, and the zero halves of UTF-16.
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf\xfe\xff\0"sv);
  if (first == std::string_view::npos) return false;
  // Behind a comment or a Markdown fence it is invalid, but the JSON parser can say where.
  const bool wrapped =
      (bytes[first] == '/' || bytes[first] == '`') && bytes.find("\"asset\"") != std::string_view::npos;
  return startsAsGlb(bytes) || bytes[first] == '{' || wrapped;
}

GltfContainer openGltfContainer(ByteSpan bytes) {
  if (startsAsGlb(asText(bytes))) return openGlb(bytes);
  return {textOf(bytes)};
}

}  // namespace tercet::detail
