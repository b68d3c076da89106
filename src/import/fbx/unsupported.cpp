#include "import/fbx/unsupported.h"

#include "import/fbx/node_pose.h"

namespace tercet::detail::fbx {
namespace {

void checkGeometry(const Object& geometry, Document& document) {
  if (geometry.type == "Mesh") {
    // Smoothness is 0 or 1 when the cage is shown, and 2 or 3 when the subdivided surface is.
    if (geometry["Smoothness"].integer() >= 2 && geometry["PreviewDivisionLevels"].integer(0, 1) > 0) {
      document.warn("{} is a subdivision surface, and only its cage is read; smooth it before export",
                    geometry.label());
    }
  } else if (geometry.type.find("Nurb") != std::string_view::npos) {
    document.warn("{} is NURBS, which is not read; convert it to polygons", geometry.label());
  } else if (geometry.type != "Shape") {
    document.warn("{} is geometry of the kind \"{}\", which is not read; convert it to polygons", geometry.label(),
                  excerpt(cleanText(geometry.type)));
  }
}

void checkDeformer(const Object& deformer, Document& document) {
  constexpr std::string_view kRead[] = {"Skin", "Cluster", "BlendShape", "BlendShapeChannel"};
  if (deformer.type == "VertexCacheDeformer") {
    const Object& owner = deformer.destinations.empty() ? deformer : *deformer.destinations[0].object;
    document.warn("{} has a vertex cache, which is not played", owner.label());
  } else if (std::ranges::find(kRead, deformer.type) == std::end(kRead)) {
    document.warn("{} is a deformer of the kind \"{}\", which is not read", deformer.label(),
                  excerpt(cleanText(deformer.type)));
  }
}

void checkModel(const Object& model, Document& document) {
  if (model.type == "LodGroup") document.warn("{} is a group of detail levels; only its first is shown", model.label());
  for (const Link& link : model.sources) {
    if (link.property == "LookAtProperty") {
      document.warn("{} aims at another node, which is ignored; bake its rotation before export", model.label());
    }
  }
  if (model.properties.flag("Visibility", true)) return;
  for (const Object* child : model.all("Model")) {
    if (!child->properties.flag("Visibility Inheritance", true) && child->properties.flag("Visibility", true)) {
      document.warn("{} is hidden with its parent, though it asks not to be", child->label());
    }
  }
}

void checkAnimated(const Object& object, std::string_view property, Document& document) {
  if (object.kind == "Model" && property == "Lcl Rotation" && object.properties.flag("QuaternionInterpolate")) {
    document.warn("{} asks for quaternion interpolation, but its Euler angles are followed", object.label());
  }
  const bool baked = object.kind == "Model" ? isPoseProperty(property) : property == "DeformPercent";

  // Blender repeats the curve of each shape on the geometry.
  if (baked || object.kind == "Geometry" || object.properties.isUserDefined(property)) return;
  document.warn("the animation of \"{}\" on {} is not imported; the saved value is used", excerpt(cleanText(property)),
                object.label());
}

}  // namespace

void warnOfUnsupported(Document& document, const std::deque<Take>& takes) {
  for (const Object& object : document.objects()) {
    if (object.kind == "Geometry") checkGeometry(object, document);
    if (object.kind == "Deformer") checkDeformer(object, document);
    if (object.kind == "Model") checkModel(object, document);
    if (object.kind == "Constraint") {
      document.warn("the constraint {} is not evaluated; bake the animation before export", object.label());
    }
  }
  for (const Take& take : takes) {
    for (const auto& [target, inputs] : take.targets()) {
      if (std::ranges::any_of(inputs, &LayerInput::moves)) checkAnimated(*target.first, target.second, document);
    }
  }
}

}  // namespace tercet::detail::fbx
