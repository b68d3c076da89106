#include "effects/binding/glue.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "effects/binding/fills.h"

namespace tercet::detail {
namespace {

Comparison turnedRound(Comparison test) {
  switch (test) {
    case Comparison::Less: return Comparison::Greater;
    case Comparison::LessEqual: return Comparison::GreaterEqual;
    case Comparison::Greater: return Comparison::Less;
    case Comparison::GreaterEqual: return Comparison::LessEqual;
    default: return test;
  }
}

// Direct3D's front faces run clockwise and the engine's the other way, so the faces that a file calls back are ours.
PassStates deviceStatesOf(const fx::PassStates& written, bool gammaSpace) {
  PassStates states{written.draw, written.setsBlend, written.setsDepthTest, written.setsDepthWrite, written.setsCull};
  DepthState& depth = states.state.depth;
  depth = {turnedRound(depth.test), depth.write, -depth.bias, -depth.slopeBias};
  states.state.blend.encodeSrgb = !gammaSpace;
  return states;
}

// Direct3D 9 compares bytes.
std::string alphaTestOf(const fx::PassStates& states) {
  constexpr const char* kOperators[] = {"", "<", "==", "<=", ">", "!=", ">="};
  if (states.alphaTest == Comparison::Always) return "";
  if (states.alphaTest == Comparison::Never) return "clip(-1);";
  return fmt::format("if (!(round(saturate(tercetOutput.a) * 255) {} {:.1f})) discard;",
                     kOperators[static_cast<std::size_t>(states.alphaTest)], std::round(states.alphaReference * 255));
}

// How the mesh's vertices reach a vertex shader.
enum class VertexFeed : std::uint8_t {
  Raw,         // it takes the engine's Vertex, and poses it itself
  Posed,       // in the object's space
  Unskinned,   // it has bones of its own
  InTheWorld,  // it projects them, and has no world matrix
};

std::string vertexInput(VertexFeed feed, bool bytesAsIndices, const std::string& semantic) {
  if (semantic == "INSTANCE0") return "tercetInstance";
  if (semantic == "SV_INSTANCEID0") return "0";
  if (feed == VertexFeed::Raw) return semantic == "BLENDINDICES0" ? "tercetDeformAddresses" : "";
  const char* form = feed == VertexFeed::Posed ? "Posed" : feed == VertexFeed::Unskinned ? "Unskinned" : "Placed";
  if (semantic == "POSITION0" || semantic == "SV_POSITION0") return fmt::format("tercet{}Position()", form);
  if (semantic == "COLOR0") return "tercetColorFor(tercetColor)";
  if (semantic == "NORMAL0") return fmt::format("tercet{}Normal()", form);
  if (semantic == "TANGENT0") return fmt::format("tercetSomeTangent(tercet{0}Normal(), tercet{0}Tangent())", form);
  if (semantic == "BINORMAL0" || semantic == "BITANGENT0")
    return fmt::format("tercetBinormal(tercet{0}Normal(), tercet{0}Tangent())", form);
  if (feed != VertexFeed::Unskinned) return "";
  if (semantic == "BLENDINDICES0" || semantic == "BONEINDICES0" || semantic == "BONES0")
    return bytesAsIndices ? "tercetShares()[0].zyxw / 255" : "tercetShares()[0]";
  const bool weights =
      semantic == "BLENDWEIGHT0" || semantic == "BLENDWEIGHTS0" || semantic == "WEIGHTS0" || semantic == "BONEWEIGHTS0";
  return weights ? "tercetShares()[1]" : "";
}

GeometryInput geometryInputOf(fx::Primitive primitive) {
  switch (primitive) {
    case fx::Primitive::None: return GeometryInput::Any;
    case fx::Primitive::Point: return GeometryInput::Points;
    case fx::Primitive::Line: return GeometryInput::Lines;
    case fx::Primitive::Triangle: return GeometryInput::Triangles;
    default: return GeometryInput::WithNeighbours;
  }
}

class PassJoiner {
 public:
  PassJoiner(const BoundFile& bound, const fx::Pass& pass, const ShaderForm& form)
      : bound_(bound), pass_(pass), form_(form), gammaSpace_(!bound.native && !pass.states.srgbWrite) {}

  fx::Glue glue() const {
    const bool projects = reaches([](const Semantic& each) { return each.usesProjection && !each.inverse; });
    const VertexFeed feed = feedFor(projects);
    return {.prelude = fmt::format("#undef TERCET_DEFORM\n#define TERCET_DEFORM {}\n#define TERCET_GAMMA_SPACE {:d}\n"
                                   "#define TERCET_RIGHT_HANDED {:d}\n#define TERCET_SCREEN {:d}\n"
                                   "#include \"semantics.hlsli\"\n#include \"vertex_inputs.hlsli\"\n",
                                   form_.features >> kDeformShift, gammaSpace_, bound_.rightHandedView, form_.screen),
            .fills = fillsFor(bound_.bindings, form_),
            .input = [feed, bytes = bound_.file.callsColorToBytes](
                         const std::string& semantic) { return vertexInput(feed, bytes, semantic); },
            .stockPosition = form_.screen ? "float4(tercetPosition, 1)"
                                          : "mul(float4(tercetPlacedPosition(), 1), tercetViewProjectionMatrix())",
            .afterPixel = alphaTestOf(pass_.states),
            .reverseDepth = !bound_.native || projects || !pass_.hasVertexShader};
  }

  Shader shaderOf(fx::CompiledPass compiled) const {
    Shader shader{.name = bound_.file.name, .code = std::move(compiled.code), .constantBytes = compiled.constantBytes};
    for (const fx::Uniform& uniform : compiled.uniforms) addVariables(uniform, shader.variables);
    shader.textures.reserve(compiled.textures.size());
    for (const fx::TextureSlot& slot : compiled.textures) shader.textures.push_back(textureOf(slot));
    shader.states = deviceStatesOf(pass_.states, gammaSpace_);
    shader.geometryInput = geometryInputOf(pass_.geometryInput);
    shader.discards = compiled.discards;
    shader.gammaSpace = gammaSpace_;
    shader.readsSemantics = !bound_.native || !pass_.hasVertexShader ||
                            std::ranges::any_of(bound_.bindings.parameters,
                                                [&](const BoundParameter& each) { return setInShader(each, form_); });
    shader.readsTangents = !reads("INSTANCE0") && (reads("TANGENT0") || reads("BINORMAL0") || reads("BITANGENT0"));
    return shader;
  }

 private:
  bool reads(std::string_view input) const { return std::ranges::find(pass_.inputs, input) != pass_.inputs.end(); }

  bool reaches(bool (*matches)(const Semantic&)) const {
    return std::ranges::any_of(bound_.bindings.parameters, [&](const BoundParameter& each) {
      return setInShader(each, form_) && matches(*each.semantic) &&
             std::ranges::binary_search(pass_.variables, each.variable);
    });
  }

  VertexFeed feedFor(bool projects) const {
    if (reads("INSTANCE0") || form_.screen) return VertexFeed::Raw;
    if (reaches([](const Semantic& each) { return each.role == Semantic::Role::Bones; })) return VertexFeed::Unskinned;
    const bool placesItself = bound_.bindings.binds([](const Semantic& each) { return each.usesWorld; });
    return projects && !placesItself ? VertexFeed::InTheWorld : VertexFeed::Posed;
  }

  static Shader::Source sourceOf(const BoundParameter& bound) {
    Shader::Source source{.name = bound.parameter.name, .semantic = bound.parameter.semantic};
    if (bound.hasDefault || bound.parameter.type.rows > 1) source.initial = bound.parameter.defaultValue;
    if (bound.semantic && bound.semantic->role == Semantic::Role::Material) source.field = bound.semantic->value;
    if (bound.semantic && bound.semantic->role == Semantic::Role::User) source.userSemantic = bound.semantic->number;
    return source;
  }

  void addVariables(const fx::Uniform& uniform, std::vector<Shader::Variable>& variables) const {
    const std::vector<BoundParameter>& all = bound_.bindings.parameters;
    auto each = std::ranges::lower_bound(all, uniform.variable, {}, &BoundParameter::variable);
    for (; each != all.end() && each->variable == uniform.variable; ++each) {
      variables.push_back(
          {sourceOf(*each), each->parameter.type, uniform.offset + each->firstRegister * fx::kRegisterBytes});
    }
  }

  Shader::Texture textureOf(const fx::TextureSlot& slot) const {
    Shader::Texture texture{.kind = slot.kind};
    const std::size_t index = slot.texture ? *slot.texture : slot.sampler.value_or(0);
    const fx::Variable& variable = bound_.file.variables[index];
    texture.source.name = variable.name;
    if (variable.type.isArray())
      texture.source.name += fmt::format("[{}]", slot.texture ? slot.textureElement : slot.samplerElement);
    for (const BoundParameter& each : bound_.bindings.parameters) {
      if (each.variable == index && each.parameter.name == texture.source.name) texture.source = sourceOf(each);
    }
    if (texture.kind == TextureKind::Cube || texture.kind == TextureKind::Volume) texture.source.field.clear();
    texture.standIn = standInFor(fmt::format("{} {}", variable.name, variable.semantic), texture.kind);
    if (!bound_.native) texture.srgb = false;
    if (!slot.sampler) return texture;

    const fx::Variable& samplers = bound_.file.variables[*slot.sampler];
    const fx::Sampler sampler =
        slot.samplerElement < samplers.samplers.size() ? samplers.samplers[slot.samplerElement] : fx::Sampler{};
    if (sampler.stated || slot.compares) texture.sampler = sampler.states;
    if (texture.sampler) texture.sampler->compares = slot.compares;
    if (sampler.srgb) texture.srgb = true;
    return texture;
  }

  const BoundFile& bound_;
  const fx::Pass& pass_;
  const ShaderForm& form_;
  bool gammaSpace_;
};

}  // namespace

Result<Shader> compileBoundPass(const BoundFile& bound, std::size_t technique, std::size_t pass,
                                const ShaderForm& form) {
  const PassJoiner joiner(bound, bound.file.techniques[technique].passes[pass], form);
  Result<fx::CompiledPass> compiled = fx::compilePass(bound.file, technique, pass, joiner.glue());
  if (!compiled) return compiled.error();
  return joiner.shaderOf(std::move(compiled).value());
}

}  // namespace tercet::detail
