#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/import_model.h"
#include "support/scratch_folder.h"

namespace tercet::test {

inline constexpr int kUnsignedByte = 5121, kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126;

template <class T>
std::string bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// `entry` as many times as asked, with commas between.
std::string repeated(const std::string& entry, int times);

// A model for a test to alter. It starts as one node with one triangle, whose positions are accessor 0 in view 0.
// Its JSON is written with ' for ".
class GltfFile {
 public:
  GltfFile();

  // Sets a top-level property.
  GltfFile& set(const std::string& key, const std::string& json);
  GltfFile& setPrimitive(const std::string& properties);

  // Each gives the index of what it adds.
  int addView(const std::string& bytes, const std::string& properties = "");
  int addAccessor(const std::string& properties);
  int addData(const std::string& bytes, int componentType, const std::string& type, int count, bool normalized = false);
  int addFloats(const std::string& type, int count, const std::vector<float>& values);

  const std::string& buffer() const { return buffer_; }
  std::string json(const std::string& bufferUri) const;
  std::string glb() const;

  const ScratchFolder& folder() const { return folder_; }
  Result<detail::ModelData> importBytes(const std::string& bytes) const;

  // These import the .glb, and fail the test when the outcome is the other one.
  detail::ModelData model() const;
  std::string refusal() const;
  MeshData part() const { return model().meshes.at(0).at(0); }

 private:
  ScratchFolder folder_;
  std::map<std::string, std::string> properties_;
  std::vector<std::string> views_, accessors_;
  std::string buffer_;
};

}  // namespace tercet::test
