#include "import/fbx/textures.h"

#include <cmath>

#include "import/base64.h"
#include "import/fbx/space.h"

namespace tercet::detail::fbx {
namespace {

void addFileNames(const Object& object, std::vector<std::string>& names) {
  for (const char* field : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view name = object[field].text(); !name.empty()) names.push_back(cleanText(name));
  }
}

bool holdsBytes(const Object& video) { return !video["Content"].text().empty(); }

}  // namespace

Textures::Textures(Document& document, TextureFiles& files, bool readsFiles)
    : document_(document), files_(files), readsFiles_(readsFiles) {
  for (const Object& object : document.objects()) {
    if (object.kind != "Video" || !holdsBytes(object)) continue;
    std::vector<std::string> names;
    addFileNames(object, names);
    for (std::string& name : names) embedded_.emplace(std::move(name), &object);
  }
}

Texture Textures::on(const Object& material, std::string_view property) {
  const auto link = std::ranges::find_if(material.sources, [&](const Link& source) {
    return source.property == property && (source.object->kind == "Texture" || source.object->kind == "LayeredTexture");
  });
  if (property.empty() || link == material.sources.end()) return {};
  const auto [entry, added] = textures_.try_emplace(link->object);
  if (added) entry->second = read(*link->object);
  return entry->second;
}

Texture Textures::read(const Object& texture) {
  const Object* source = &texture;
  if (texture.kind == "LayeredTexture") {
    const std::vector<const Object*> layers = texture.all("Texture");
    if (layers.size() != 1) document_.warn("the layered texture {} is read as its bottom layer", texture.label());
    if (layers.empty()) return {};
    source = layers[0];
  }
  document_.reading.spend(source->sources.size() + source->record->children.size());
  Texture made{.map = {.image = imageOf(*source)}, .uvSet = source->properties.text("UVSet")};
  if (!made) return {};
  place(*source, made.map);
  made.missing = files_.isPlaceholder(made.map.image);
  const auto [alpha, added] = hasAlpha_.try_emplace(made.map.image.get());
  if (added) alpha->second = std::ranges::any_of(made.map.image->pixels, [](Pixel pixel) { return pixel.a < 255; });
  made.hasAlpha = alpha->second;
  return made;
}

ImagePtr Textures::imageOf(const Object& texture) {
  std::vector<std::string> names;
  addFileNames(texture, names);
  if (const Object* video = texture.first("Video")) {
    document_.reading.spend(video->record->children.size());
    if (holdsBytes(*video)) return decodeEmbedded(*video);
    addFileNames(*video, names);
  }
  for (const std::string& name : names) {
    if (const auto found = embedded_.find(name); found != embedded_.end()) return decodeEmbedded(*found->second);
  }
  if (!names.empty()) return files_.load(std::span(names).first(readsFiles_ ? names.size() : 0));
  document_.warn("the texture {} names no file, and procedural textures are not read", texture.label());
  return nullptr;
}

ImagePtr Textures::decodeEmbedded(const Object& video) {
  ImagePtr& image = decoded_[&video];
  if (image) return image;
  const Record& content = video["Content"];
  std::string joined;
  for (std::size_t i = 0; i < content.values.size(); ++i) {
    if (document_.binary()) {
      joined += content.text(i);
    } else {
      appendFromBase64(content.text(i), joined);
    }
  }
  std::vector<std::string> names;
  addFileNames(video, names);
  return image = files_.decode(std::as_bytes(std::span(joined)), names.empty() ? video.name : names[0]);
}

void Textures::place(const Object& texture, TextureMap& map) {
  const Properties& properties = texture.properties;
  const auto wrap = [&](const char* name) { return properties.integer(name) == 1 ? Wrap::Clamp : Wrap::Repeat; };
  map.sampling = {.wrapU = wrap("WrapModeU"), .wrapV = wrap("WrapModeV")};
  if (properties.flag("UVSwap")) document_.warn("the texture {} swaps U and V, which is ignored", texture.label());

  const glm::dvec2 offset(properties.vector("Translation"));
  glm::dvec2 scale(properties.vector("Scaling", 1));
  double angle = glm::radians(properties.vector("Rotation").z);
  if (document_.author() == Author::Blender) {
    // It writes the inverse of its Mapping node's scale and rotation, the latter in radians.
    scale = {scale.x != 0 ? 1 / scale.x : 1, scale.y != 0 ? 1 / scale.y : 1};
    angle = -properties.vector("Rotation").z;
  }

  // The same mapping, for coordinates whose V runs down.
  map.scale = {narrow(scale.x), narrow(scale.y)};
  map.rotation = narrow(angle);
  map.offset = {narrow(offset.x - std::sin(angle) * scale.y), narrow(1 - offset.y - std::cos(angle) * scale.y)};
}

}  // namespace tercet::detail::fbx
