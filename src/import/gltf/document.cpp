#include "import/gltf/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "import/gltf/schema.h"

namespace tercet::detail {
namespace {

using Json = nlohmann::json;

int lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

// Runs before the parser, which would build a tree of any depth and size.
void checkJsonSize(std::string_view text) {
  Budget values(kJsonValueLimit);
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') inString = !inString;
    if (inString) {
      if (c == '\\') ++at;
      continue;
    }
    const bool opens = c == '{' || c == '[';
    if (opens || c == ',') values.spend(1);
    if (c == '}' || c == ']') --depth;
    if (opens && ++depth > kMaxJsonDepth) {
      throw Refusal{fmt::format("its JSON is nested deeper than the limit of {}", kMaxJsonDepth), lineAt(text, at)};
    }
  }
}

// `message` reads "[id] parse error at ... - cause; last read: ...", and `offset` is the byte that was not expected.
std::string syntaxCause(std::string_view text, std::size_t offset, std::string_view message) {
  if (offset >= text.size()) return "its JSON is truncated: the text ends before everything is closed";
  const std::string_view rest = text.substr(offset);
  if (rest.starts_with("NaN") || rest.starts_with("Inf") || rest.starts_with("inf") || rest.starts_with("an")) {
    return "holds a NaN or infinite number, which JSON does not allow";
  }
  if (rest.starts_with("//") || rest.starts_with("/*")) return "holds a comment, which JSON does not allow";
  if (message.find("ill-formed UTF-8") != std::string_view::npos) return "is not valid UTF-8; save it as UTF-8";
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) message.remove_prefix(dash + 3);
  return "is not valid JSON: " + excerpt(message.substr(0, message.find("; last read")));
}

Json parseJson(const std::string& text) {
  checkJsonSize(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::size_t offset = std::max<std::size_t>(error.byte, 1) - 1;
    throw Refusal{syntaxCause(text, offset, error.what()), lineAt(text, offset)};
  } catch (const Json::out_of_range& error) {
    std::string_view number = error.what();  // "[id] number overflow parsing '1e999'"
    number.remove_prefix(number.find('\'') + 1);
    number = number.substr(0, number.find('\''));
    throw Refusal{fmt::format("holds an infinite number, {}", excerpt(number)), lineAt(text, text.find(number))};
  }
}

// By a convention that the exporters share. Extras may hold anything, so nothing here is an error.
std::map<int, std::vector<std::string>> findTargetNames(const Json& root) {
  std::map<int, std::vector<std::string>> found;
  const auto meshes = root.find("meshes");
  if (meshes == root.end() || !meshes->is_array()) return found;
  for (std::size_t i = 0; i < meshes->size(); ++i) {
    const Json& mesh = (*meshes)[i];
    if (!mesh.contains("extras") || !mesh["extras"].contains("targetNames")) continue;
    for (const Json& name : mesh["extras"]["targetNames"]) {
      const bool usable = name.is_string() && name.get_ref<const std::string&>().size() <= kMaxNameBytes;
      found[static_cast<int>(i)].push_back(usable ? name.get<std::string>() : "");
    }
  }
  return found;
}

Json takeList(Json& root, const char* key) {
  Json list = std::move(root[key]);
  root.erase(key);
  return list;
}

ByteSpan readBuffer(const Json& buffer, std::size_t index, std::optional<ByteSpan> binary, UriReader& uris) {
  std::string source = "the .glb's binary chunk";
  if (const auto uri = buffer.find("uri"); uri != buffer.end()) {
    source = UriReader::describe(uri->get_ref<const std::string&>());
    const Result<ByteSpan> bytes = uris.read(uri->get_ref<const std::string&>(), findFile);
    if (!bytes) refuse("buffers[{}] cannot be read: {}: {}", index, source, bytes.error().cause);
    binary = bytes.value();
  } else if (index > 0) {
    binary.reset();
  }
  if (!binary) refuse("buffers[{}] has no \"uri\", and no binary chunk of a .glb stands for it", index);
  const auto length = buffer["byteLength"].get<std::size_t>();
  if (binary->size() < length) {
    refuse("buffers[{}] is truncated: {} has {} of its {} bytes", index, source, binary->size(), length);
  }
  return binary->first(length);
}

std::vector<ByteSpan> sliceViews(const Json& views, const std::vector<ByteSpan>& buffers) {
  std::vector<ByteSpan> slices;
  for (const Json& view : views) {
    const ByteSpan buffer = buffers[view["buffer"].get<std::size_t>()];
    const auto offset = view.value("byteOffset", std::size_t{0}), length = view["byteLength"].get<std::size_t>();
    const auto stride = view.value("byteStride", 0u);
    if (offset + length > buffer.size()) {
      refuse("bufferViews[{}] is out of range: it ends at byte {} of a buffer of {}", slices.size(), offset + length,
             buffer.size());
    }
    if (stride % 4 != 0 || stride > 252) {
      refuse("bufferViews[{}].byteStride must be a multiple of 4 up to 252, not {}", slices.size(), stride);
    }
    slices.push_back(buffer.subspan(offset, length));
  }
  return slices;
}

// tinygltf refuses indices that have no bufferView, which glTF allows, so such accessors borrow one while it reads.
void readWithTinygltf(Json& root, tinygltf::Model& model) {
  const int borrowed = static_cast<int>(root["bufferViews"].size());
  root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 1}});
  for (Json& accessor : root["accessors"]) accessor.emplace("bufferView", borrowed);

  const std::string text = std::exchange(root, nullptr).dump();
  std::string error, ignored;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &ignored, text.data(),
                                                static_cast<unsigned>(text.size()), "")) {
    refuse("is not valid glTF: {}", excerpt(error.substr(0, error.find('\n'))));
  }

  model.bufferViews.pop_back();
  for (tinygltf::Accessor& accessor : model.accessors) {
    if (accessor.bufferView == borrowed) accessor.bufferView = -1;
  }
}

}  // namespace

GltfDocument parseGltf(ByteSpan bytes, UriReader& uris, Warnings& warnings) {
  const GltfContainer container = openGltfContainer(bytes);
  Json root = parseJson(container.json);
  GltfDocument document;
  document.targetNames = findTargetNames(root);
  conformToGltfSchema(root, warnings);

  // tinygltf is given nothing that names a file: it would expand shell words, turn '+' into a space, search the
  // working folder, and decode images that nothing uses.
  std::vector<ByteSpan> buffers;
  for (const Json& buffer : takeList(root, "buffers")) {
    buffers.push_back(readBuffer(buffer, buffers.size(), container.binary, uris));
  }
  const Json images = takeList(root, "images");

  document.extras = findExtras(container.json, container.isText);
  document.views = sliceViews(root["bufferViews"], buffers);
  readWithTinygltf(root, document.model);
  for (const Json& entry : images) {
    tinygltf::Image& image = document.model.images.emplace_back();
    image.uri = entry.value("uri", "");
    image.bufferView = entry.value("bufferView", -1);
  }
  return document;
}

}  // namespace tercet::detail
