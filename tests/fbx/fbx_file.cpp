#include "fbx/fbx_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/animation/still_pose.h"
#include "import/import_model.h"

namespace tercet::test {
namespace {

constexpr double kTicks = 46'186'158'000;

std::string base64Of(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::uint32_t bits = 0;
    for (std::size_t i = at; i < at + 3; ++i) bits = bits << 8 | (i < bytes.size() ? std::uint8_t(bytes[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

struct TextWriter {
  std::string operator()(std::int64_t whole) const { return fmt::to_string(whole); }
  std::string operator()(double real) const { return fmt::to_string(real); }
  std::string operator()(const std::string& text) const {
    const std::size_t mark = text.find('\0');
    return fmt::format("\"{}\"", mark == text.npos ? text : text.substr(mark + 2) + "::" + text.substr(0, mark));
  }
  std::string operator()(const FbxBytes& raw) const {
    return fmt::format(",\n\"{}\",\n\"{}\"", base64Of(raw.bytes.substr(0, 10)), base64Of(raw.bytes.substr(10)));
  }
  std::string operator()(const FbxArray& array) const {
    return fmt::format("*{} {{\n\ta: {}\n}}", array.numbers.size(), fmt::join(array.numbers, ","));
  }

  void write(FbxRecord record, std::string& out) const {
    if (record.name == "KeyAttrDataFloat") {
      for (double& number : std::get<FbxArray>(record.values[0]).numbers)
        number = std::bit_cast<std::int32_t>(float(number));
    }
    out += record.name + ": ";
    for (const FbxValue& value : record.values)
      out.append(&value == &record.values[0] ? "" : ", ").append(std::visit(*this, value));
    if (!record.children.empty()) out += " {\n";
    for (const FbxRecord& child : record.children) write(child, out);
    out += record.children.empty() ? "\n" : "}\n";
  }
};

struct BinaryWriter {
  FbxEncoding encoding;

  template <class T>
  std::string raw(T number) const {
    std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
    if (encoding.bigEndian) std::reverse(bytes.begin(), bytes.end());
    return bytes;
  }
  std::string size(std::size_t n) const {
    return encoding.version >= 7500 ? raw<std::uint64_t>(n) : raw<std::uint32_t>(n);
  }
  std::string counted(const std::string& bytes) const { return raw<std::uint32_t>(bytes.size()) + bytes; }
  std::string terminator() const { return size(0) + size(0) + size(0) + '\0'; }

  std::string operator()(std::int64_t whole) const { return 'L' + raw(whole); }
  std::string operator()(double real) const { return 'D' + raw(real); }
  std::string operator()(const std::string& text) const { return 'S' + counted(text); }
  std::string operator()(const FbxBytes& bytes) const { return 'R' + counted(bytes.bytes); }
  std::string operator()(const FbxArray& array) const {
    std::string bytes;
    for (const double n : array.numbers) {
      bytes += array.type == 'd'   ? raw(n)
               : array.type == 'f' ? raw(float(n))
               : array.type == 'l' ? raw(std::int64_t(n))
                                   : raw(std::int32_t(n));
    }
    if (encoding.deflate) {
      uLongf length = compressBound(bytes.size());
      std::string packed(length, '\0');
      compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size());
      bytes = packed.substr(0, length);
    }
    return array.type + raw<std::uint32_t>(array.numbers.size()) + raw<std::uint32_t>(encoding.deflate) +
           counted(bytes);
  }

  void write(const FbxRecord& record, std::string& out) const {
    std::string values;
    for (const FbxValue& value : record.values) values += std::visit(*this, value);
    const std::size_t start = out.size();
    out += size(0) + size(record.values.size()) + size(values.size()) + char(record.name.size()) + record.name + values;
    for (const FbxRecord& child : record.children) write(child, out);
    if (!record.children.empty()) out += terminator();
    out.replace(start, size(0).size(), size(out.size()));
  }
};

std::vector<Vec3> pointsOf(const std::vector<detail::PlacedMesh>& meshes) {
  std::vector<Vec3> points;
  for (const detail::PlacedMesh& mesh : meshes) {
    for (const MeshData& part : mesh.parts) points.insert(points.end(), part.positions.begin(), part.positions.end());
  }
  return points;
}

}  // namespace

FbxRecord& FbxRecord::operator[](const std::string& child) {
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found != children.end() ? *found : children.emplace_back(FbxRecord{child});
}

FbxRecord& FbxRecord::field(const std::string& child, FbxValue value) {
  (*this)[child].values = {std::move(value)};
  return *this;
}

FbxRecord& FbxRecord::setValues(const std::string& property, std::vector<FbxValue> numbers) {
  std::vector<FbxRecord>& list = (*this)["Properties70"].children;
  std::erase_if(list, [&](const FbxRecord& entry) { return std::get<std::string>(entry.values[0]) == property; });
  numbers.insert(numbers.begin(), {property, std::string(), std::string(), std::string("A")});
  list.push_back({"P", numbers});
  return *this;
}

FbxRecord& FbxRecord::layer(const std::string& kind, const std::string& valuesName, const std::string& mapping,
                            Numbers numbers, const std::string& indexName, Numbers indices) {
  FbxRecord& element = children.emplace_back(FbxRecord{"LayerElement" + kind, {std::int64_t{0}}});
  element.field("MappingInformationType", mapping).field(valuesName, FbxArray{'d', std::move(numbers)});
  element.field("ReferenceInformationType", std::string(indices.empty() ? "Direct" : "IndexToDirect"));
  return indices.empty() ? element : element.field(indexName, FbxArray{'i', std::move(indices)});
}

FbxFile::FbxFile() {
  section("FBXHeaderExtension");
  settings().set("UnitScaleFactor", 100).set("TimeMode", 11);
  section("Connections");
}

FbxRecord& FbxFile::section(const std::string& name) {
  const auto found = std::ranges::find(sections_, name, &FbxRecord::name);
  return found != sections_.end() ? *found : sections_.emplace_back(FbxRecord{name});
}

void FbxFile::savedBy(const std::string& program) {
  section("FBXHeaderExtension").field("Creator", program)["SceneInfo"].setText("LastSaved|ApplicationName", program);
}

FbxRecord& FbxFile::object(const std::string& kind, const std::string& name, const std::string& type,
                           const FbxRecord* destination, const std::string& property) {
  const std::int64_t id = 1000 + std::ssize(objects_);
  FbxRecord& made = objects_.emplace_back(FbxRecord{kind, {id, name + std::string("\0\1", 2) + kind, type}});
  if (destination) connect(made, destination, property);
  return made;
}

void FbxFile::connect(const FbxRecord& source, const FbxRecord* destination, const std::string& property) {
  FbxRecord link{"C",
                 {std::string(property.empty() ? "OO" : "OP"), source.values[0],
                  destination ? destination->values[0] : FbxValue(std::int64_t{0})}};
  if (!property.empty()) link.values.emplace_back(property);
  section("Connections").children.push_back(link);
}

FbxRecord& FbxFile::model(const std::string& name, const FbxRecord* parent) {
  FbxRecord& made = object("Model", name, "Null");
  connect(made, parent);
  return made;
}

FbxRecord& FbxFile::mesh(const FbxRecord& model, Numbers points, const std::vector<std::vector<int>>& polygons) {
  FbxArray indices{'i'};
  for (const std::vector<int>& polygon : polygons) {
    indices.numbers.insert(indices.numbers.end(), polygon.begin(), polygon.end());
    indices.numbers.back() = ~polygon.back();
  }
  return object("Geometry", "", "Mesh", &model)
      .field("Vertices", FbxArray{'d', std::move(points)})
      .field("PolygonVertexIndex", indices);
}

FbxRecord& FbxFile::triangle(const FbxRecord& model) { return mesh(model, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {{0, 1, 2}}); }

FbxRecord& FbxFile::take(const std::string& name, double start, double end) {
  return object("AnimationStack", name).set("LocalStart", start * kTicks).set("LocalStop", end * kTicks);
}

FbxRecord& FbxFile::curve(const FbxRecord& layer, const FbxRecord& target, const std::string& property,
                          const std::string& component, const std::vector<FbxKey>& keys) {
  FbxRecord*& node = curveNodes_[{&layer, &target, property}];
  if (!node) {
    node = &object("AnimationCurveNode", property, "", &layer);
    connect(*node, &target, property);
  }
  FbxArray times{'l'}, values{'f'}, flags{'i'}, data{'f'};
  for (const FbxKey& key : keys) {
    times.numbers.push_back(std::round(key.seconds * kTicks));
    values.numbers.push_back(key.value);
    flags.numbers.push_back(key.flags);
    const auto weights = std::uint32_t(std::lround(key.weightOut * 9999) | std::lround(key.nextWeightIn * 9999) << 16);
    data.numbers.insert(data.numbers.end(), {key.slopeOut, key.nextSlopeIn, std::bit_cast<float>(weights), 0});
  }
  FbxRecord& made = object("AnimationCurve", "", "", node, "d|" + component);
  made.field("KeyTime", times)
      .field("KeyValueFloat", values)
      .field("KeyAttrFlags", flags)
      .field("KeyAttrDataFloat", data);
  return made.field("KeyAttrRefCount", FbxArray{'i', Numbers(keys.size(), 1)});
}

std::string FbxFile::bytes(FbxEncoding encoding) const {
  std::vector<FbxRecord> records(sections_.begin(), sections_.end());
  records[0].field("FBXVersion", std::int64_t{encoding.version});
  records.insert(records.begin() + 2, {"Objects", {}, {objects_.begin(), objects_.end()}});
  if (!encoding.binary) {
    std::string text = "; FBX 7.5.0 project file\n";
    for (const FbxRecord& record : records) TextWriter().write(record, text);
    return text;
  }
  const BinaryWriter writer{encoding};
  std::string out =
      std::string("Kaydara FBX Binary  \0\x1a", 22) + char(encoding.bigEndian) + writer.raw(encoding.version);
  for (const FbxRecord& record : records) writer.write(record, out);
  return out + writer.terminator();
}

Result<detail::ModelData> FbxFile::tryImport(std::string_view bytes) const {
  return detail::importModel(folder.write("model.fbx", bytes));
}

std::string FbxFile::refusalOf(std::string_view bytes) const {
  const Result<detail::ModelData> model = tryImport(bytes);
  return model ? "accepted" : model.error().message();
}

std::vector<Vec3> posedPoints(const detail::ModelData& model) { return pointsOf(detail::stillPose(model, nullptr, 0)); }

std::vector<Vec3> posedPoints(const detail::ModelData& model, double seconds) {
  return pointsOf(detail::stillPose(model, &model.animations.at(0), float(seconds)));
}

const ModelNode& nodeNamed(const detail::ModelData& model, const std::string& name) {
  return model.nodes.at(std::ranges::find(model.nodes, name, &ModelNode::name) - model.nodes.begin());
}

testing::AssertionResult samePoints(const std::vector<Vec3>& actual, const std::vector<Vec3>& expected,
                                    float tolerance) {
  for (const auto& [these, those] : {std::pair(&actual, &expected), std::pair(&expected, &actual)}) {
    for (const Vec3 p : *these) {
      float nearest = 1e30f;
      for (const Vec3& q : *those) nearest = std::min(nearest, std::hypot(p.x - q.x, p.y - q.y, p.z - q.z));
      if (nearest <= tolerance) continue;
      return testing::AssertionFailure() << fmt::format("the {} point ({}, {}, {}) is {} from any other",
                                                        these == &actual ? "actual" : "expected", p.x, p.y, p.z,
                                                        nearest);
    }
  }
  return testing::AssertionSuccess();
}

std::vector<Vec3> triangleUnder(const glm::dmat4& matrix) {
  return {Vec3(matrix[0] + matrix[3]), Vec3(matrix[1] + matrix[3]), Vec3(matrix[2] + matrix[3])};
}

glm::dmat4 moved(glm::dvec3 offset) { return glm::translate(glm::dmat4(1), offset); }
glm::dmat4 scaled(glm::dvec3 factors) { return glm::scale(glm::dmat4(1), factors); }

glm::dmat4 turned(glm::dvec3 degrees, std::string_view order) {
  glm::dmat4 matrix(1);
  for (const char axis : order) {
    matrix = glm::rotate(glm::dmat4(1), glm::radians(degrees[axis - 'X']), glm::dmat3(1)[axis - 'X']) * matrix;
  }
  return matrix;
}

}  // namespace tercet::test
