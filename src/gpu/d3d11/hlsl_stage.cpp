#include "gpu/d3d11/hlsl_stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <spirv_hlsl.hpp>

#include "gpu/d3d11/spirv_edits.h"

namespace tercet::detail::gpu {
namespace {

namespace cross = spirv_cross;

// Numbers a stage's textures and samplers from 0. As in OpenGL, a sampler that reads several textures becomes one
// sampler for each, since each texture's slot has its own state.
class HlslWriter final : public cross::CompilerHLSL {
 public:
  HlslWriter(const std::vector<std::uint32_t>& words, RegisterSlots& slots) : CompilerHLSL(words), slots_(slots) {
    // Wine's compiler takes a comparison to be as wide as a texel, so each goes into a float of its own.
    for (const std::uint32_t result : comparisonResults(words)) forced_temporaries.insert(result);
    set_hlsl_options({.shader_model = 50, .point_size_compat = true});
    set_enabled_interface_variables(get_active_interface_variables());
  }

  std::string write() {
    const cross::ShaderResources resources = get_shader_resources(get_active_interface_variables());
    for (const cross::Resource& combined : resources.sampled_images) placeTexture(combined);
    slots_.samplers = slots_.textures;
    for (const cross::Resource& texture : resources.separate_images) placeTexture(texture);
    for (const cross::Resource& sampler : resources.separate_samplers)
      unset_decoration(sampler.id, spv::DecorationBinding);
    for (const cross::Resource& buffer : resources.storage_buffers)
      set_decoration(buffer.id, spv::DecorationBinding, kTextureRegisters + bindingOf(buffer.id));

    const std::string code = compile();
    if (slots_.samplers.size() > kSamplerRegisters || slots_.textures.size() > kTextureRegisters)
      throw cross::CompilerError(fmt::format("one stage reads more than {} textures", kSamplerRegisters));
    return samplerDeclarations_ + code;
  }

 private:
  std::uint32_t bindingOf(cross::ID variable) const { return get_decoration(variable, spv::DecorationBinding); }

  void placeTexture(const cross::Resource& texture) {
    const std::uint32_t binding = bindingOf(texture.id);
    const cross::SPIRType& type = get_type(texture.type_id);
    bindings_[texture.id] = binding;
    set_decoration(texture.id, spv::DecorationBinding, static_cast<std::uint32_t>(slots_.textures.size()));
    for (std::uint32_t i = 0; i < (type.array.empty() ? 1 : type.array[0]); ++i) slots_.textures.push_back(binding + i);
  }

  void emit_sampled_image_op(std::uint32_t type, std::uint32_t result, std::uint32_t image,
                             std::uint32_t sampler) override {
    const cross::SPIRVariable* texture = maybe_get_backing_variable(image);
    const cross::SPIRVariable* declared = maybe_get_backing_variable(sampler);
    if (!texture || !declared) throw cross::CompilerError("a texture or sampler is chosen while the shader runs");
    const std::uint32_t slot = bindings_[texture->self];
    const bool compares = comparison_ids.count(result) != 0 || comparison_ids.count(declared->self) != 0;

    const auto [named, isNew] = samplers_.try_emplace({slot, compares});
    if (isNew) {
      named->second = {ir.increase_bound_by(1), fmt::format("tercetSampler{}", slots_.samplers.size())};
      samplerDeclarations_ += fmt::format("Sampler{}State {} : register(s{});\n", compares ? "Comparison" : "",
                                          named->second.second, slots_.samplers.size());
      slots_.samplers.push_back(slot);
    }
    set<cross::SPIRExpression>(named->second.first, named->second.second, expression_type_id(sampler), true);
    set<cross::SPIRCombinedImageSampler>(result, type, image, named->second.first);
  }

  RegisterSlots& slots_;
  std::map<std::uint32_t, std::uint32_t> bindings_;  // as they first were, by id
  std::map<std::pair<std::uint32_t, bool>, std::pair<std::uint32_t, std::string>> samplers_;  // ids and names
  std::string samplerDeclarations_;
};

std::string interpolationOf(const cross::Compiler& module, cross::ID variable) {
  std::string modifiers;
  if (module.has_decoration(variable, spv::DecorationFlat)) modifiers += "nointerpolation ";
  if (module.has_decoration(variable, spv::DecorationNoPerspective)) modifiers += "noperspective ";
  if (module.has_decoration(variable, spv::DecorationCentroid)) modifiers += "centroid ";
  if (module.has_decoration(variable, spv::DecorationSample)) modifiers += "sample ";
  return modifiers;
}

// An array's elements and a matrix's rows each take a location. With `perVertex`, the outer array is of vertices.
std::vector<Varying> nameVaryings(const cross::Compiler& module, const cross::SmallVector<cross::Resource>& variables,
                                  std::string_view prefix, bool perVertex, HlslWriter& writer) {
  std::vector<Varying> varyings;
  for (const cross::Resource& variable : variables) {
    const cross::SPIRType& type = module.get_type(variable.type_id);
    const std::size_t dimensions = type.array.size() - (perVertex && !type.array.empty() ? 1 : 0);
    if (type.basetype == cross::SPIRType::Struct || dimensions > 1)
      throw cross::CompilerError("an array of structs or of arrays is passed between stages");

    Varying varying{.location = module.get_decoration(variable.id, spv::DecorationLocation),
                    .scalar = type.basetype == cross::SPIRType::Int    ? "int"
                              : type.basetype == cross::SPIRType::UInt ? "uint"
                                                                       : "float",
                    .width = type.vecsize,
                    .interpolation = interpolationOf(module, variable.id)};
    varying.variable = fmt::format("{}{}", prefix, varying.location);
    writer.set_name(variable.id, varying.variable);
    for (std::uint32_t i = 0; i < (dimensions ? type.array[0] : 1) * type.columns; ++i, ++varying.location) {
      varying.element = dimensions ? fmt::format("[{}]", i / type.columns) : "";
      if (type.columns > 1) varying.element += fmt::format("[{}]", i % type.columns);
      varyings.push_back(varying);
    }
  }
  return varyings;
}

std::string nameOfBuiltIn(spv::BuiltIn builtIn, bool input) {
  switch (builtIn) {
    case spv::BuiltInPosition: return input ? "gl_PositionIn" : "gl_Position";
    case spv::BuiltInFragCoord: return "gl_FragCoord";
    case spv::BuiltInFrontFacing: return "gl_FrontFacing";
    case spv::BuiltInSampleId: return "gl_SampleID";
    case spv::BuiltInPrimitiveId: return input ? "gl_PrimitiveID" : "";
    case spv::BuiltInInvocationId: return "gl_InvocationID";
    default: return "";
  }
}

void nameBuiltIns(const cross::SmallVector<cross::BuiltInResource>& variables, bool input, HlslWriter& writer,
                  std::vector<std::string>& names) {
  for (const cross::BuiltInResource& variable : variables) {
    const std::string name = nameOfBuiltIn(variable.builtin, input);
    if (name.empty()) continue;
    names.push_back(name);
    writer.set_name(variable.resource.id, name.substr(3));  // where it has become a plain global, gl_ is not allowed
  }
}

GeometryShape shapeOf(const cross::Compiler& module) {
  constexpr struct {
    spv::ExecutionMode mode;
    const char* name;
    std::uint32_t vertices;
  } kInputs[] = {{spv::ExecutionModeInputPoints, "point", 1},
                 {spv::ExecutionModeInputLines, "line", 2},
                 {spv::ExecutionModeTriangles, "triangle", 3},
                 {spv::ExecutionModeInputLinesAdjacency, "lineadj", 4},
                 {spv::ExecutionModeInputTrianglesAdjacency, "triangleadj", 6}};
  const cross::Bitset& modes = module.get_execution_mode_bitset();
  GeometryShape shape{.output = modes.get(spv::ExecutionModeOutputPoints)      ? "PointStream"
                                : modes.get(spv::ExecutionModeOutputLineStrip) ? "LineStream"
                                                                               : "TriangleStream",
                      .mostVertices = module.get_execution_mode_argument(spv::ExecutionModeOutputVertices),
                      .instances = std::max(module.get_execution_mode_argument(spv::ExecutionModeInvocations), 1u)};
  for (const auto& input : kInputs) {
    if (!modes.get(input.mode)) continue;
    shape.input = input.name;
    shape.inputVertices = input.vertices;
  }
  return shape;
}

}  // namespace

HlslStage translateStage(ShaderStage stage, std::span<const std::uint32_t> words) {
  const bool geometry = stage == ShaderStage::Geometry;
  const std::vector<std::uint32_t> unnamed = withoutNames(words);
  const cross::Compiler module(unnamed);
  const cross::ShaderResources used = module.get_shader_resources(module.get_active_interface_variables());

  HlslStage result;
  HlslWriter writer(geometry ? asVertexStage(unnamed) : unnamed, result.slots);
  result.inputs = nameVaryings(module, used.stage_inputs, "input", geometry, writer);
  result.outputs = nameVaryings(module, used.stage_outputs, "output", false, writer);
  nameBuiltIns(used.builtin_inputs, true, writer, result.builtIns);
  nameBuiltIns(used.builtin_outputs, false, writer, result.builtIns);
  if (geometry) result.shape = shapeOf(module);
  result.source = writer.write();
  return result;
}

}  // namespace tercet::detail::gpu
