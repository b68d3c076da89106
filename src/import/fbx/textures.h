#pragma once

#include "import/fbx/document.h"
#include "import/texture_files.h"

namespace tercet::detail::fbx {

struct Texture {
  TextureMap map{};
  std::string_view uvSet{};  // by name, since each mesh orders its sets in its own way
  bool missing = false;      // the image is a placeholder
  bool hasAlpha = false;

  explicit operator bool() const { return map.image != nullptr; }
};

class Textures {
 public:
  // Without `readsFiles`, only embedded images are read.
  Textures(Document& document, TextureFiles& files, bool readsFiles);

  // What is connected to a property of a material, if anything is.
  Texture on(const Object& material, std::string_view property);

 private:
  Texture read(const Object& texture);
  ImagePtr imageOf(const Object& texture);
  ImagePtr decodeEmbedded(const Object& video);
  void place(const Object& texture, TextureMap& map);

  Document& document_;
  TextureFiles& files_;
  bool readsFiles_;
  std::map<std::string, const Object*> embedded_;  // by file name: only one of the Videos of a file holds its bytes
  std::map<const Object*, ImagePtr> decoded_;
  std::map<const Object*, Texture> textures_;
  std::map<const Image*, bool> hasAlpha_;
};

}  // namespace tercet::detail::fbx
