// Builds small FBX files, in any encoding, and imports them.
#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <variant>

#include "assets/model_data.h"
#include "support/scratch_folder.h"

namespace tercet::test {

using Numbers = std::vector<double>;

struct FbxArray {
  char type = 'd';
  Numbers numbers{};
};
struct FbxBytes {
  std::string bytes{};
};
using FbxValue = std::variant<std::int64_t, double, std::string, FbxArray, FbxBytes>;

struct FbxRecord {
  std::string name{};
  std::vector<FbxValue> values{};
  std::vector<FbxRecord> children{};

  // These return the record itself. They replace what had the same name.
  FbxRecord& field(const std::string& child, FbxValue value);
  FbxRecord& setValues(const std::string& property, std::vector<FbxValue> numbers);
  FbxRecord& set(const std::string& property, double number) { return setValues(property, {number}); }
  FbxRecord& set(const std::string& property, glm::dvec3 v) { return setValues(property, {v.x, v.y, v.z}); }
  FbxRecord& setText(const std::string& property, std::string text) { return setValues(property, {text}); }

  // The first child of that name, made if there is none.
  FbxRecord& operator[](const std::string& child);

  // A new LayerElement. It is indexed if there are `indices`.
  FbxRecord& layer(const std::string& kind, const std::string& valuesName, const std::string& mapping, Numbers numbers,
                   const std::string& indexName = "", Numbers indices = {});
};

struct FbxKey {
  static constexpr std::uint32_t kConstant = 0x2, kConstantNext = 0x102, kLinear = 0x4, kUser = 0x408,
                                 kWeighted = 0x3000408, kSpline = 0x2108, kAuto = 0x6108, kTcb = 0x208;
  double seconds = 0, value = 0;
  std::uint32_t flags = kLinear;
  float slopeOut = 0, nextSlopeIn = 0;
  double weightOut = 0, nextWeightIn = 0;
};

struct FbxEncoding {
  bool binary = false;
  int version = 7500;
  bool bigEndian = false, deflate = false;
};

// Its unit is the metre, until a test sets another.
class FbxFile {
 public:
  FbxFile();

  FbxRecord& section(const std::string& name);
  FbxRecord& settings() { return section("GlobalSettings"); }
  void savedBy(const std::string& program);

  FbxRecord& object(const std::string& kind, const std::string& name, const std::string& type = "",
                    const FbxRecord* destination = nullptr, const std::string& property = "");
  void connect(const FbxRecord& source, const FbxRecord* destination, const std::string& property = "");
  FbxRecord& model(const std::string& name, const FbxRecord* parent = nullptr);
  FbxRecord& mesh(const FbxRecord& model, Numbers points, const std::vector<std::vector<int>>& polygons);
  FbxRecord& triangle(const FbxRecord& model);  // at 1 along each axis

  FbxRecord& take(const std::string& name, double start, double end);
  FbxRecord& layer(const FbxRecord& take) { return object("AnimationLayer", "layer", "", &take); }
  FbxRecord& curve(const FbxRecord& layer, const FbxRecord& target, const std::string& property,
                   const std::string& component, const std::vector<FbxKey>& keys);

  std::string bytes(FbxEncoding encoding = {}) const;
  Result<detail::ModelData> tryImport(std::string_view bytes) const;
  detail::ModelData import(FbxEncoding encoding = {}) const { return tryImport(bytes(encoding)).value(); }
  std::string refusalOf(std::string_view bytes) const;
  std::string refusal() const { return refusalOf(bytes()); }

  ScratchFolder folder;

 private:
  std::deque<FbxRecord> sections_, objects_;
  std::map<std::tuple<const FbxRecord*, const FbxRecord*, std::string>, FbxRecord*> curveNodes_;
};

// Every mesh's vertices in the model's space: as saved, or at a time of the first clip.
std::vector<Vec3> posedPoints(const detail::ModelData& model);
std::vector<Vec3> posedPoints(const detail::ModelData& model, double seconds);

const ModelNode& nodeNamed(const detail::ModelData& model, const std::string& name);

// Whether each point of either list is near one of the other.
testing::AssertionResult samePoints(const std::vector<Vec3>& actual, const std::vector<Vec3>& expected,
                                    float tolerance = 1e-4f);

// Where `matrix` takes the points of FbxFile::triangle.
std::vector<Vec3> triangleUnder(const glm::dmat4& matrix);

glm::dmat4 moved(glm::dvec3 offset);
glm::dmat4 scaled(glm::dvec3 factors);
glm::dmat4 turned(glm::dvec3 degrees, std::string_view order = "XYZ");

MATCHER_P(IsNear, expected, "") { return glm::distance(arg, expected) < 1e-4f; }
MATCHER_P(Mentions, text, "") { return testing::Value(arg, testing::Contains(testing::HasSubstr(text))); }

}  // namespace tercet::test
