#include "import/gltf/uri_reader.h"

#include <charconv>

#include "core/files.h"
#include "core/text.h"
#include "import/base64.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMaxPathBytes = 4096;

bool isDataUri(std::string_view uri) { return sameIgnoringCase(uri.substr(0, 5), "data:"); }

// Two leading slashes name another machine on Windows.
bool isRemote(std::string_view name) {
  const auto slash = [&](std::size_t at) { return at < name.size() && (name[at] == '/' || name[at] == '\\'); };
  const std::size_t colon = name.find("://");
  return (colon != std::string_view::npos && colon > 1) || (slash(0) && slash(1));
}

// A '%' that starts no escape stands for itself, and so does '+'.
std::string withoutEscapes(std::string_view uri) {
  std::string plain;
  plain.reserve(uri.size());
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned code = 0;
    const char* digits = uri.data() + at + 1;
    const bool escape =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += escape ? static_cast<char>(code) : uri[at];
    if (escape) at += 2;
  }
  return plain;
}

Result<std::vector<std::byte>> fromBase64(std::string_view text) {
  std::vector<std::byte> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  if (!appendFromBase64(text, bytes)) return Error{"", "is not valid base64"};
  return bytes;
}

}  // namespace

Result<ByteSpan> UriReader::read(std::string_view uri, Finder find) {
  return isDataUri(uri) ? readEmbedded(uri) : readLinked(uri, find);
}

std::vector<std::filesystem::path> UriReader::filesRead() const {
  std::vector<std::filesystem::path> files;
  files.reserve(files_.size());
  for (const auto& [file, bytes] : files_) files.push_back(file);
  return files;
}

std::string UriReader::describe(std::string_view uri) {
  return isDataUri(uri) ? "embedded data" : fmt::format("\"{}\"", excerpt(uri));
}

Result<ByteSpan> UriReader::readEmbedded(std::string_view uri) {
  constexpr std::string_view kMarker = ";base64,";
  const std::size_t marker = uri.find(kMarker);
  if (marker == std::string_view::npos) return Error{"", "is not valid base64"};
  Result<std::vector<std::byte>> bytes = fromBase64(withoutEscapes(uri.substr(marker + kMarker.size())));
  if (!bytes) return bytes.error();
  return ByteSpan(embedded_.emplace_back(std::move(bytes).value()));
}

Result<ByteSpan> UriReader::readLinked(std::string_view uri, Finder find) {
  if (uri.size() > kMaxPathBytes) return Error{"", "is too long to be a file name"};
  const std::string name = withoutEscapes(uri);
  // Of a URL only the file's own name is tried, so that no other machine is ever asked.
  const bool remote = isRemote(name);
  Result<std::filesystem::path> found = find(folder_, remote ? name.substr(name.find_last_of("/\\") + 1) : name);
  if (!found && remote) return Error{"", "is a URL, which is never fetched; save the file beside the model"};
  // Some exporters escape nothing, so "50%25.png" may be the file's own name.
  if (!found && name != uri) {
    if (Result<std::filesystem::path> literal = find(folder_, uri)) found = std::move(literal);
  }
  if (!found) return found.error();

  std::error_code error;
  std::filesystem::path file = std::filesystem::canonical(found.value(), error);
  if (error) file = found.value();
  if (const auto known = files_.find(file); known != files_.end()) return ByteSpan(known->second);

  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size <= kMaxFileBytes) fileBytes_.spend(size);
  Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return bytes.error();
  return ByteSpan(files_[file] = std::move(bytes).value());
}

}  // namespace tercet::detail
