#include "effects/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <spirv-tools/optimizer.hpp>
#include <spirv_cross.hpp>

#include "effects/semantics.h"

namespace tercet::detail {
namespace {

// Reads one stage's resources into a Shader and rewrites their bindings.
class StageLinker {
 public:
  StageLinker(Shader& shader, std::vector<std::uint32_t>& words)
      : shader_(shader),
        words_(words),
        module_(words),
        used_(module_.get_shader_resources(module_.get_active_interface_variables())) {}

  Result<void> link() {
    for (const auto& buffer : used_.uniform_buffers) {
      if (bindForEngine(buffer, buffer.name)) continue;
      if (buffer.name != "$Global") return unsupported(buffer, "declare its members as global variables");
      if (Result<void> read = readVariables(buffer); !read) return read;
    }
    for (const auto& buffer : used_.storage_buffers) {
      if (!bindForEngine(buffer, module_.get_name(buffer.id)))
        return unsupported(buffer, "an effect cannot have buffers");
    }
    for (const auto* others : {&used_.separate_images, &used_.separate_samplers, &used_.storage_images}) {
      for (const auto& other : *others) {
        // The engine's own samplers go with its textures, and need no slot.
        if (bindForEngine(other, other.name) ||
            (others == &used_.separate_samplers && other.name.starts_with("tercet")))
          continue;
        return unsupported(other, "declare a sampler2D and read it with tex2D");
      }
    }
    for (const auto& texture : used_.sampled_images) {
      if (bindForEngine(texture, texture.name)) continue;
      const spirv_cross::SPIRType& type = module_.get_type(texture.type_id);
      if (type.image.dim != spv::Dim2D || !type.array.empty()) return unsupported(texture, "use a single sampler2D");
      const auto named = [&](const Shader::Texture& known) { return known.source.name == texture.name; };
      const auto slot =
          static_cast<std::uint32_t>(std::ranges::find_if(shader_.textures, named) - shader_.textures.begin());
      if (slot == kTextureSlots) return unsupported(texture, fmt::format("the limit is {} textures", kTextureSlots));
      if (slot == shader_.textures.size()) shader_.textures.push_back({{.name = texture.name, .field = texture.name}});
      bind(texture, slot);
    }
    return {};
  }

 private:
  Result<void> readVariables(const spirv_cross::Resource& buffer) {
    const spirv_cross::SPIRType& block = module_.get_type(buffer.base_type_id);
    shader_.constantBytes = static_cast<std::uint32_t>(module_.get_declared_struct_size(block) + 15) / 16 * 16;
    shader_.variables.clear();  // both stages declare the same ones
    for (std::uint32_t i = 0; i < block.member_types.size(); ++i) {
      const spirv_cross::SPIRType& type = module_.get_type(block.member_types[i]);
      const std::string& name = module_.get_member_name(buffer.base_type_id, i);
      if (type.basetype != spirv_cross::SPIRType::Float || type.columns != 1 || !type.array.empty()) {
        return Error{
            shader_.name,
            fmt::format(R"(the variable "{}" must be a float, float2, float3 or float4, or else static const)", name)};
      }
      shader_.variables.push_back({{.name = name, .field = name},
                                   {.columns = static_cast<int>(type.vecsize)},
                                   module_.type_struct_member_offset(block, i)});
    }
    bind(buffer, kMaterialConstantsSlot);
    return {};
  }

  bool bindForEngine(const spirv_cross::Resource& resource, std::string_view name) {
    const auto* found = std::ranges::find(kEngineResources, name, &EngineResource::name);
    if (found != std::end(kEngineResources)) bind(resource, found->slot);
    return found != std::end(kEngineResources);
  }

  void bind(const spirv_cross::Resource& resource, std::uint32_t slot) {
    std::uint32_t word = 0;
    if (module_.get_binary_offset_for_decoration(resource.id, spv::DecorationBinding, word)) words_[word] = slot;
  }

  Error unsupported(const spirv_cross::Resource& resource, std::string_view advice) const {
    return {shader_.name, fmt::format(R"("{}" is not supported: {})", resource.name, advice)};
  }

  Shader& shader_;
  std::vector<std::uint32_t>& words_;
  spirv_cross::Compiler module_;
  spirv_cross::ShaderResources used_;
};

bool holdsDiscard(const std::vector<std::uint32_t>& words) {
  constexpr std::size_t kHeaderWords = 5;
  for (std::size_t at = kHeaderWords; at < words.size(); at += std::max(1u, words[at] >> spv::WordCountShift)) {
    if ((words[at] & spv::OpCodeMask) == spv::OpKill) return true;
  }
  return false;
}

// What only the colour needed is then dead code.
std::vector<std::uint32_t> withoutColorStores(const std::vector<std::uint32_t>& words) {
  constexpr std::size_t kHeaderWords = 5;
  const spirv_cross::Compiler module(words);
  const auto outputs = module.get_shader_resources(module.get_active_interface_variables()).stage_outputs;
  if (outputs.empty()) return words;
  const std::uint32_t color = outputs[0].id;
  std::vector<std::uint32_t> kept(words.data(), words.data() + kHeaderWords);
  for (std::size_t at = kHeaderWords, length = 0; at < words.size(); at += length) {
    length = std::max(1u, words[at] >> spv::WordCountShift);
    if ((words[at] & spv::OpCodeMask) != spv::OpStore || words[at + 1] != color)
      kept.insert(kept.end(), words.data() + at, words.data() + at + length);
  }
  return kept;
}

}  // namespace

Result<Shader> Shader::link(std::string name, ShaderCode code) {
  Shader shader;
  shader.name = std::move(name);
  shader.code = std::move(code);
  shader.discards = holdsDiscard(shader.code.pixel);
  try {
    if (const Result<void> matched = matchSemantics(shader.name, shader.code); !matched) return matched.error();
    for (std::vector<std::uint32_t>* words : {&shader.code.vertex, &shader.code.pixel}) {
      if (const Result<void> linked = StageLinker(shader, *words).link(); !linked) return linked.error();
    }
  } catch (const spirv_cross::CompilerError& error) {
    return Error{shader.name, error.what()};
  }
  return shader;
}

ShaderCode Shader::depthOnly() const {
  ShaderCode depth = code;
  if (!discards) {
    depth.pixel.clear();
    depth.hlsl.pixel.clear();
    return depth;
  }
  depth.pixel = withoutColorStores(code.pixel);
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.RegisterPass(spvtools::CreateAggressiveDCEPass());
  return optimizer.Run(depth.pixel.data(), depth.pixel.size(), &depth.pixel) ? depth : code;
}

}  // namespace tercet::detail
