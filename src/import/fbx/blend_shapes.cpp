#include "import/fbx/blend_shapes.h"

#include "import/fbx/space.h"

namespace tercet::detail::fbx {
namespace {

// Maya writes "deformer.target".
std::string channelName(const Object& channel, const Document& document) {
  return document.author() == Author::Maya ? channel.name.substr(channel.name.find('.') + 1) : channel.name;
}

bool isZero(Vec3 offset) { return offset == Vec3(0); }

}  // namespace

class BlendShapes::TargetWriter {
 public:
  TargetWriter(BuiltMesh& mesh, Document& document) : mesh_(mesh), document_(document) {
    if (mesh.cornerNormals.empty()) return;
    groups_ = normalGroups(mesh);
    restNormals_ = groupNormals(mesh.polygons.points);
  }

  // `percents` is empty, or scales each of the shape's offsets.
  void add(const Object& shape, const std::string& name, std::span<const double> percents) {
    constexpr std::uint64_t kCostOfAPart = 256;
    const Polygons& polygons = mesh_.polygons;
    document_.morphs.spend(polygons.corners.size() + polygons.points.size() + kCostOfAPart * mesh_.parts.size());
    const std::vector<Vec3> offsets = readOffsets(shape, percents);
    const std::vector<Vec3> turns = normalOffsets(offsets);
    for (BuiltPart& part : mesh_.parts) {
      MorphTarget& target = part.data.morphTargets.emplace_back(MorphTarget{.name = name});
      target.positions = perVertex(part, offsets, polygons.corners);
      target.normals = perVertex(part, turns, groups_);
    }
  }

 private:
  std::vector<Vec3> readOffsets(const Object& shape, std::span<const double> percents) {
    document_.reading.spend(shape.record->children.size());
    const std::vector<double> indices = document_.numbers(shape["Indexes"]);
    const std::vector<double> xyz = document_.finiteNumbers(shape["Vertices"]);
    if (xyz.size() != indices.size() * 3) {
      refuseAt(*shape.record, "the shape {} has {} indices but {} coordinates", shape.label(), indices.size(),
               xyz.size());
    }
    const glm::dmat3 axes(mesh_.toEngine);
    std::vector<Vec3> offsets(mesh_.polygons.points.size(), Vec3(0));
    bool stray = false;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::size_t point = indexBelow(indices[i], offsets.size());
      const double share = percents.size() == indices.size() ? percents[i] / 100 : 1;
      stray |= point == offsets.size();
      if (point < offsets.size())
        offsets[point] = narrow(axes * glm::dvec3(xyz[i * 3], xyz[i * 3 + 1], xyz[i * 3 + 2]) * share);
    }
    if (stray) document_.warn("the shape {} moves vertices that do not exist", shape.label());
    return offsets;
  }

  std::vector<Vec3> groupNormals(std::span<const Vec3> points) const {
    const Polygons& polygons = mesh_.polygons;
    std::vector<glm::dvec3> sums(std::size_t{*std::ranges::max_element(groups_)} + 1, glm::dvec3(0));
    for (std::size_t polygon = 0; polygon < polygons.count(); ++polygon) {
      const glm::dvec3 normal = polygons.areaNormal(polygon, points);
      for (std::size_t i = polygons.starts[polygon]; i < polygons.starts[polygon + 1]; ++i) sums[groups_[i]] += normal;
    }
    std::vector<Vec3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(), [](glm::dvec3 sum) { return unitOr(sum, Vec3(0)); });
    return normals;
  }

  // Maya and Blender write zeros for a shape's normals, so the change is measured on the faces round each corner.
  std::vector<Vec3> normalOffsets(std::vector<Vec3> moved) const {
    if (groups_.empty()) return {};
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += mesh_.polygons.points[i];
    std::vector<Vec3> turns = groupNormals(moved);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      turns[i] = isZero(turns[i]) || isZero(restNormals_[i]) ? Vec3(0) : turns[i] - restNormals_[i];
    }
    return turns;
  }

  // Empty if all are zero.
  std::vector<Vec3> perVertex(const BuiltPart& part, std::span<const Vec3> values,
                              std::span<const std::uint32_t> indexAtCorner) {
    const auto valueAt = [&](std::uint32_t corner) { return values[indexAtCorner[corner]]; };
    if (values.empty() || std::ranges::all_of(part.corners, isZero, valueAt)) return {};
    document_.influences.spend(part.corners.size());
    std::vector<Vec3> picked(part.corners.size());
    std::ranges::transform(part.corners, picked.begin(), valueAt);
    return picked;
  }

  BuiltMesh& mesh_;
  Document& document_;
  std::vector<std::uint32_t> groups_;
  std::vector<Vec3> restNormals_;
};

BlendShapes::BlendShapes(const Object& geometry, BuiltMesh& mesh, Document& document) {
  const std::vector<const Object*> deformers = geometry.all("Deformer", "BlendShape");
  if (deformers.empty() || mesh.parts.empty()) return;
  TargetWriter writer(mesh, document);
  for (const Object* deformer : deformers) {
    document.reading.spend(deformer->sources.size());
    for (const Object* channel : deformer->all("Deformer", "BlendShapeChannel")) addChannel(*channel, writer, document);
  }
}

void BlendShapes::addChannel(const Object& channel, TargetWriter& writer, Document& document) {
  document.reading.spend(channel.sources.size() + channel.record->children.size());
  const std::vector<const Object*> shapes = channel.all("Geometry", "Shape");
  if (shapes.empty()) return;

  // Blender has no in-betweens, and uses FullWeights for the weights of the shape's vertex group.
  const std::vector<double> fullWeights = document.finiteNumbers(channel["FullWeights"]);
  const bool perVertex = document.author() == Author::Blender && shapes.size() == 1;
  const bool stated = !perVertex && fullWeights.size() == shapes.size();

  Channel made{&channel, channel.properties.number("DeformPercent", channel["DeformPercent"].number()), {Stop{}}};
  const std::string name = channelName(channel, document);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const double percent =
        stated ? fullWeights[i] : 100 * static_cast<double>(i + 1) / static_cast<double>(shapes.size());
    made.stops.push_back({percent, static_cast<int>(targetCount_++)});
    const bool isMain = shapes.size() == 1 || percent == 100;
    writer.add(*shapes[i], isMain ? name : fmt::format("{}@{:g}", name, percent),
               perVertex ? std::span(fullWeights) : std::span<const double>());
  }
  if (stated && std::ranges::find(fullWeights, 0.0) != fullWeights.end()) made.stops.erase(made.stops.begin());
  std::ranges::stable_sort(made.stops, {}, &Stop::percent);
  channels_.push_back(std::move(made));
}

std::vector<Animated> BlendShapes::percents(const Take& take) const {
  std::vector<Animated> all;
  all.reserve(channels_.size());
  for (const Channel& channel : channels_)
    all.push_back(take.property(*channel.object, "DeformPercent", channel.savedPercent));
  return all;
}

void BlendShapes::weightsAt(std::span<const Animated> channelPercents, double time, std::span<double> weights) const {
  std::ranges::fill(weights, 0.0);
  const auto set = [&](const Stop& stop, double weight) {
    if (stop.target >= 0) weights[static_cast<std::size_t>(stop.target)] = weight;
  };
  for (std::size_t i = 0; i < channels_.size(); ++i) {
    const std::vector<Stop>& stops = channels_[i].stops;
    if (stops.size() < 2) continue;

    // Beyond the first or last stop, the nearest two carry on in a straight line.
    const double percent = channelPercents[i].at(time).x;
    const auto above = std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, percent, {}, &Stop::percent);
    const Stop& below = *(above - 1);
    const double share =
        above->percent > below.percent ? (percent - below.percent) / (above->percent - below.percent) : 1;
    set(below, 1 - share);
    set(*above, share);
  }
}

std::vector<double> BlendShapes::savedWeights() const {
  std::vector<double> weights(targetCount_);
  weightsAt(percents(Take()), 0, weights);
  return weights;
}

}  // namespace tercet::detail::fbx
