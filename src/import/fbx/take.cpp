#include "import/fbx/take.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

// What reading one curve node costs, in the steps of the baking budget.
constexpr std::uint64_t kInputCost = 16;

glm::dvec3 signedPower(glm::dvec3 base, double exponent) {
  if (exponent == 0) return glm::dvec3(1);
  return glm::sign(base) * glm::pow(glm::abs(base), glm::dvec3(exponent));
}

glm::dvec3 blend(const Animated& property, const Layer& layer, glm::dvec3 below, glm::dvec3 own, double weight) {
  const bool adds = layer.mode == Layer::Mode::Additive;
  if (!adds && weight == 1) return own;
  if (layer.mode == Layer::Mode::Override) below = glm::dvec3(property.kind == Animated::Kind::Scale ? 1 : 0);

  if (property.kind == Animated::Kind::Rotation && layer.composesRotations) {
    const RotationOrder order = layer.composesAsXyz ? kXyz : property.order;
    const glm::dquat from = fromEuler(below, order), to = fromEuler(own, order);
    const glm::dquat blended = adds ? from * glm::slerp(kUnturned, to, weight) : glm::slerp(from, to, weight);
    return toEuler(glm::normalize(blended), order);
  }
  if (property.kind == Animated::Kind::Scale && layer.multipliesScales) {
    return (adds ? below : signedPower(below, 1 - weight)) * signedPower(own, weight);
  }
  return adds ? below + own * weight : glm::mix(below, own, weight);
}

// "d|X", "d|Y" and "d|Z" are a vector's; a single number's is named after its property.
int componentOf(std::string_view channel) { return channel == "d|Y" ? 1 : channel == "d|Z" ? 2 : 0; }

}  // namespace

glm::dvec3 LayerInput::at(double time) const {
  const auto component = [&](const Curve* curve, double constant) { return curve ? curve->at(time) : constant; };
  return {component(curves[0], constants.x), component(curves[1], constants.y), component(curves[2], constants.z)};
}

bool LayerInput::moves() const {
  return std::ranges::any_of(curves, [](const Curve* curve) { return curve && curve->moves(); });
}

glm::dvec3 Animated::at(double time) const {
  glm::dvec3 value = saved;
  for (const LayerInput& input : inputs) {
    const double weight = std::clamp(input.layer->percent.at(time).x / 100, 0.0, 1.0);
    value = blend(*this, *input.layer, value, input.at(time), weight);
  }
  return value;
}

bool Animated::moves() const {
  return std::ranges::any_of(inputs, [](const LayerInput& in) { return in.moves() || in.layer->percent.moves(); });
}

void Animated::addMovingCurves(std::vector<const Curve*>& curves) const {
  for (const LayerInput& input : inputs) {
    for (const Curve* curve : {input.curves[0], input.curves[1], input.curves[2], input.layer->percent.curves[0]}) {
      if (curve && curve->moves()) curves.push_back(curve);
    }
  }
}

Take::Take(const Object& stack, Document& document, CurveCache& curves) : name_(stack.name) {
  const std::vector<const Object*> layers = stack.all("AnimationLayer");
  const auto isSolo = [](const Object* layer) { return layer->properties.flag("Solo"); };
  const bool anySolo = std::ranges::any_of(layers, isSolo);
  for (const Object* layer : layers) {
    const bool isBase = layer == layers[0];
    if (layer->properties.flag("Mute") || (anySolo && !isBase && !isSolo(layer))) continue;
    addLayer(*layer, isBase, document, curves);
  }
  readSpan(stack, document);
}

void Take::addLayer(const Object& source, bool isBase, Document& document, CurveCache& curves) {
  document.baking.spend(kInputCost * (1 + source.sources.size()));
  Layer& layer = layers_.emplace_back();
  if (!isBase) {
    const Properties& properties = source.properties;
    layer.mode = static_cast<Layer::Mode>(std::clamp<std::int64_t>(properties.integer("BlendMode"), 0, 2));
    layer.composesRotations = properties.integer("RotationAccumulationMode") == 0;
    layer.multipliesScales = properties.integer("ScaleAccumulationMode") == 0;
    layer.composesAsXyz = document.author() == Author::Maya;
    layer.percent.constants.x = properties.number("Weight", 100);
    for (const Link& link : source.sources) {
      if (link.property == "Weight")
        layer.percent = readInput(*link.object, {&source, link.property}, document, curves);
    }
  }
  for (const Object* curveNode : source.all("AnimationCurveNode")) {
    document.baking.spend(curveNode->destinations.size());
    for (const Link& target : curveNode->destinations) {
      if (target.property.empty() || target.object->kind == "AnimationLayer") continue;
      LayerInput input = readInput(*curveNode, target, document, curves);
      input.layer = &layer;
      targets_[{target.object, target.property}].push_back(input);
    }
  }
}

LayerInput Take::readInput(const Object& curveNode, const Link& target, Document& document, CurveCache& curves) {
  document.baking.spend(kInputCost + curveNode.sources.size());
  const Properties& own = curveNode.properties;
  const glm::dvec3 saved = target.object->properties.vector(target.property, target.property == "Lcl Scaling" ? 1 : 0);
  const double single = own.number(fmt::format("d|{}", target.property), saved.x);
  LayerInput input{.constants = {own.number("d|X", single), own.number("d|Y", saved.y), own.number("d|Z", saved.z)}};
  for (const Link& link : curveNode.sources) {
    if (link.object->kind != "AnimationCurve") continue;
    const Curve& curve = curves.try_emplace(link.object, *link.object, document).first->second;
    if (curve.empty()) continue;
    input.curves[static_cast<std::size_t>(componentOf(link.property))] = &curve;
    firstKey_ = std::min(firstKey_, curve.start());
    lastKey_ = std::max(lastKey_, curve.end());
  }
  return input;
}

void Take::readSpan(const Object& stack, const Document& document) {
  for (const auto& [from, to] : {std::pair("LocalStart", "LocalStop"), std::pair("ReferenceStart", "ReferenceStop")}) {
    start_ = std::round(stack.properties.number(from));
    end_ = std::round(stack.properties.number(to));
    if (end_ > start_ && std::max(-start_, end_) <= kMaxSeconds * document.ticksPerSecond()) return;
  }
  start_ = hasKeys() ? firstKey_ : 0;
  end_ = hasKeys() ? lastKey_ : 0;
}

bool Take::touches(const Object& object) const {
  const auto found = targets_.lower_bound({&object, {}});
  return found != targets_.end() && found->first.first == &object;
}

Animated Take::property(const Object& object, std::string_view propertyName, double fallback) const {
  Animated animated{.saved = object.properties.vector(propertyName, fallback)};
  if (const auto found = targets_.find({&object, propertyName}); found != targets_.end())
    animated.inputs = found->second;
  return animated;
}

}  // namespace tercet::detail::fbx
