#include "import/gltf_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace tercet::test {
namespace {

std::string padded(std::string bytes, char filler) { return bytes.append((4 - bytes.size() % 4) % 4, filler); }
std::string word(std::size_t value) { return bytesOf<std::uint32_t>({static_cast<std::uint32_t>(value)}); }
std::string chunk(const std::string& type, const std::string& bytes) { return word(bytes.size()) + type + bytes; }

}  // namespace

std::string repeated(const std::string& entry, int times) {
  std::string list = entry;
  for (int i = 1; i < times; ++i) list.append(",").append(entry);
  return list;
}

GltfFile::GltfFile() {
  addFloats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
  set("asset", "{'version':'2.0'}").set("nodes", "[{'mesh':0}]").setPrimitive("'attributes':{'POSITION':0}");
}

GltfFile& GltfFile::set(const std::string& key, const std::string& json) {
  properties_[key] = json;
  return *this;
}

GltfFile& GltfFile::setPrimitive(const std::string& properties) {
  return set("meshes", "[{'primitives':[{" + properties + "}]}]");
}

int GltfFile::addView(const std::string& bytes, const std::string& properties) {
  views_.push_back(fmt::format("{{'buffer':0,'byteOffset':{},'byteLength':{}{}{}}}", buffer_.size(), bytes.size(),
                               properties.empty() ? "" : ",", properties));
  buffer_ += padded(bytes, 0);
  return static_cast<int>(views_.size()) - 1;
}

int GltfFile::addAccessor(const std::string& properties) {
  accessors_.push_back("{" + properties + "}");
  return static_cast<int>(accessors_.size()) - 1;
}

int GltfFile::addData(const std::string& bytes, int componentType, const std::string& type, int count,
                      bool normalized) {
  return addAccessor(fmt::format("'bufferView':{},'componentType':{},'type':'{}','count':{},'normalized':{}",
                                 addView(bytes), componentType, type, count, normalized));
}

int GltfFile::addFloats(const std::string& type, int count, const std::vector<float>& values) {
  return addData(bytesOf(values), kFloat, type, count);
}

std::string GltfFile::json(const std::string& bufferUri) const {
  std::map<std::string, std::string> all = properties_;
  all.emplace("accessors", fmt::format("[{}]", fmt::join(accessors_, ",")));
  all.emplace("bufferViews", fmt::format("[{}]", fmt::join(views_, ",")));
  all.emplace("buffers", fmt::format("[{{{}'byteLength':{}}}]", bufferUri.empty() ? "" : "'uri':'" + bufferUri + "',",
                                     buffer_.size()));
  std::string text;
  for (const auto& [key, value] : all) text += fmt::format("{}\n'{}':{}", text.empty() ? '{' : ',', key, value);
  std::replace(text.begin(), text.end(), '\'', '"');
  return text + "\n}";
}

std::string GltfFile::glb() const {
  const std::string chunks = chunk("JSON", padded(json(""), ' ')) + chunk({"BIN\0", 4}, buffer_);
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Result<detail::ModelData> GltfFile::importBytes(const std::string& bytes) const {
  return detail::importModel(folder_.write("model", bytes));
}

detail::ModelData GltfFile::model() const {
  Result<detail::ModelData> result = importBytes(glb());
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(result).value();
}

std::string GltfFile::refusal() const {
  const Result<detail::ModelData> result = importBytes(glb());
  if (result) throw std::runtime_error("the file was accepted");
  return result.error().cause;
}

}  // namespace tercet::test
