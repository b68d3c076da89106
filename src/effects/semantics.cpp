#include "effects/semantics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <spirv_cross.hpp>

namespace tercet::detail {
namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;

// In the order of VertexAttribute.
constexpr std::array<std::string_view, kVertexAttributes> kAttributeSemantics{
    "POSITION0", "NORMAL0", "TANGENT0", "TEXCOORD0", "TEXCOORD1", "COLOR0", "BLENDINDICES0"};

std::uint32_t leadingNumber(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

struct Stage {
  explicit Stage(std::vector<std::uint32_t>& code)
      : words(code), module(code), used(module.get_shader_resources(module.get_active_interface_variables())) {}

  // In capitals and with its number, which for an element of an array counts on from the array's.
  std::string semantic(const Resource& variable) const {
    const std::string& written = module.get_decoration_string(variable.id, spv::DecorationHlslSemanticGOOGLE);
    if (written.empty()) return fmt::format(R"("{}" with no semantic)", variable.name);
    const std::size_t digits = written.find_last_not_of("0123456789") + 1;
    const std::uint32_t element =
        variable.name.ends_with(']') ? leadingNumber(variable.name.substr(variable.name.rfind('[') + 1)) : 0;
    return written.substr(0, digits) + std::to_string(leadingNumber(written.substr(digits)) + element);
  }

  const SPIRType& type(const Resource& variable) const { return module.get_type(variable.type_id); }

  void locate(const Resource& variable, std::uint32_t location) {
    std::uint32_t word = 0;
    if (module.get_binary_offset_for_decoration(variable.id, spv::DecorationLocation, word)) words[word] = location;
  }

  std::vector<std::uint32_t>& words;
  spirv_cross::Compiler module;
  spirv_cross::ShaderResources used;
};

// These return what is wrong, or nothing.

std::string matchAttributes(Stage& vertex) {
  for (const Resource& input : vertex.used.stage_inputs) {
    const std::string semantic = vertex.semantic(input);
    const bool instance = semantic == "INSTANCE0";
    const auto attribute =
        static_cast<std::uint32_t>(std::ranges::find(kAttributeSemantics, semantic) - kAttributeSemantics.begin());
    if (!instance && attribute == kVertexAttributes) {
      return fmt::format("vertexMain reads {}; a mesh has POSITION, NORMAL, TANGENT, TEXCOORD0, TEXCOORD1 and COLOR",
                         semantic);
    }
    const SPIRType& type = vertex.type(input);
    if (type.basetype != (instance ? SPIRType::UInt : SPIRType::Float) || type.columns != 1) {
      return fmt::format("vertexMain must read {} as a {}", semantic, instance ? "uint" : "float to float4");
    }
    vertex.locate(input, instance ? kInstanceLocation : attribute);
  }
  return "";
}

std::string matchVaryings(const Stage& vertex, Stage& pixel) {
  const auto& outputs = vertex.used.stage_outputs;
  for (const Resource& input : pixel.used.stage_inputs) {
    const std::string semantic = pixel.semantic(input);
    const auto matches = [&](const Resource& output) { return vertex.semantic(output) == semantic; };
    if (const auto count = std::ranges::count_if(outputs, matches); count != 1) {
      return fmt::format("pixelMain reads {}, which vertexMain {}", semantic,
                         count ? "writes twice" : "does not write");
    }
    const Resource& output = *std::ranges::find_if(outputs, matches);
    const SPIRType &written = vertex.type(output), &read = pixel.type(input);
    if (written.basetype != read.basetype || written.vecsize != read.vecsize || written.columns != read.columns) {
      return fmt::format("{} must have the same type in vertexMain and in pixelMain", semantic);
    }
    pixel.locate(input, vertex.module.get_decoration(output.id, spv::DecorationLocation));
  }
  return "";
}

std::string checkResults(Stage& vertex, const Stage& pixel) {
  vertex.module.update_active_builtins();
  if (!vertex.module.has_active_builtin(spv::BuiltInPosition, spv::StorageClassOutput)) {
    return "vertexMain must write SV_Position";
  }
  return pixel.used.stage_outputs.size() == 1 ? "" : "pixelMain must write one colour, to SV_Target";
}

}  // namespace

Result<void> matchSemantics(const std::string& name, ShaderCode& code) {
  Stage vertex(code.vertex), pixel(code.pixel);
  for (const std::string& fault :
       {checkResults(vertex, pixel), matchAttributes(vertex), matchVaryings(vertex, pixel)}) {
    if (!fault.empty()) return Error{name, fault};
  }
  return {};
}

}  // namespace tercet::detail
