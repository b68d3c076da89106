#pragma once

#include <tercet/core/result.h>

#include <deque>
#include <filesystem>
#include <map>
#include <vector>

#include "import/gltf/container.h"
#include "import/import_limits.h"

namespace tercet::detail {

// Reads what a model refers to: data URIs and local files, each file once. It never uses the network.
class UriReader {
 public:
  explicit UriReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

  using Finder = Result<std::filesystem::path> (*)(const std::filesystem::path& folder, std::string_view written);

  // The bytes last as long as this reader.
  Result<ByteSpan> read(std::string_view uri, Finder find);

  std::vector<std::filesystem::path> filesRead() const;

  // How a message names `uri`.
  static std::string describe(std::string_view uri);

 private:
  Result<ByteSpan> readEmbedded(std::string_view uri);
  Result<ByteSpan> readLinked(std::string_view uri, Finder find);

  std::filesystem::path folder_;
  std::deque<std::vector<std::byte>> embedded_;
  std::map<std::filesystem::path, std::vector<std::byte>> files_;
  Budget fileBytes_{kLinkedFileLimit};
};

}  // namespace tercet::detail
