#pragma once

#include <tercet/assets/material.h>

#include <map>
#include <utility>
#include <vector>

#include "import/gltf/document.h"

namespace tercet::detail {

// The images that materials ask for. All are measured before any is decoded, so that too many are refused at once.
class GltfImages {
 public:
  GltfImages(const GltfDocument& document, UriReader& uris, Warnings& warnings);

  // The image has no pixels until decodeRequested(). One that is missing or damaged becomes a placeholder.
  ImagePtr request(int index);
  void decodeRequested();

  // A magenta checker, with a warning that says `why`.
  ImagePtr placeholder(const std::string& why);

 private:
  struct Pending {
    int index;
    ByteSpan bytes;
    std::shared_ptr<Image> image;
  };

  ImagePtr prepare(int index);
  std::string failure(int index, const Error& error) const;

  const GltfDocument& document_;
  UriReader& uris_;
  Warnings& warnings_;
  std::vector<ImagePtr> byIndex_;
  std::map<std::pair<const std::byte*, std::size_t>, ImagePtr> byBytes_;
  std::vector<Pending> pending_;
  ImagePtr placeholder_;
  Budget pixels_{kPixelLimit};
  Budget encodedBytes_{kEncodedImageLimit};
};

}  // namespace tercet::detail
