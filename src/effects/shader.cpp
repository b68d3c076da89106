#include "effects/shader.h"

#include <algorithm>
#include <spirv-tools/optimizer.hpp>
#include <spirv_cross.hpp>

namespace tercet::detail {
namespace {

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

ShaderCode Shader::depthOnly() const {
  ShaderCode depth = code;
  if (!discards) {
    depth.pixel.clear();
    return depth;
  }
  depth.pixel = withoutColorStores(code.pixel);
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.RegisterPass(spvtools::CreateAggressiveDCEPass());
  return optimizer.Run(depth.pixel.data(), depth.pixel.size(), &depth.pixel) ? depth : code;
}

}  // namespace tercet::detail
