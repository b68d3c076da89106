// Direct3D joins stages by register and not by name, and SPIRV-Cross declares only what each stage uses. So each stage
// gets an entry point of ours, and both sides of a join declare one struct: the position, then whole registers.
#include "gpu/d3d11/hlsl_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <spirv_cross_error_handling.hpp>

#include "gpu/device.h"

namespace tercet::detail::gpu {
namespace {

bool usesBuiltIn(const HlslStage& stage, std::string_view name) {
  return std::find(stage.builtIns.begin(), stage.builtIns.end(), name) != stage.builtIns.end();
}

bool declares(const HlslStage& stage, std::string_view structName) {
  return stage.source.find(fmt::format("struct {}", structName)) != std::string::npos;
}

void replaceEach(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

std::string joinStruct(std::string_view name, const HlslStage& reader) {
  std::string text = fmt::format("struct {} {{\n  float4 position : SV_Position;\n", name);
  for (const Varying& input : reader.inputs) {
    text +=
        fmt::format("  {}{}4 at{} : TEXCOORD{};\n", input.scalar == "float" ? input.interpolation : "nointerpolation ",
                    input.scalar, input.location, input.location);
  }
  return text + "};\n";
}

std::string_view channels(std::uint32_t width) { return std::string_view("xyzw").substr(0, width); }

// Statements that fill `to`. What the writer leaves out is zero.
std::string writeJoin(const HlslStage& writer, const HlslStage& reader, std::string_view from,
                      std::string_view position) {
  std::string text = "TercetOut to = (TercetOut)0; ";
  if (usesBuiltIn(writer, "gl_Position")) text += fmt::format("to.position = {}{}; ", from, position);
  for (const Varying& output : writer.outputs) {
    if (std::ranges::find(reader.inputs, output.location, &Varying::location) == reader.inputs.end()) continue;
    text += fmt::format("to.at{}.{} = {}{}{}; ", output.location, channels(output.width), from, output.variable,
                        output.element);
  }
  return text;
}

std::string readJoin(const HlslStage& reader, std::string_view to, std::string_view vertex) {
  std::string text;
  for (const Varying& input : reader.inputs) {
    text += fmt::format("  {}{}{}{} = from{}.at{}.{};\n", to, input.variable, vertex, input.element, vertex,
                        input.location, channels(input.width));
  }
  return text;
}

// Zero, but white for the colour. A w that a mesh could not have given is 1.
std::string defaultAbsentAttributes(const HlslStage& vertex) {
  std::string text;
  for (const Varying& input : vertex.inputs) {
    if (input.location >= kVertexAttributes || !input.element.empty()) continue;
    const bool color = static_cast<VertexAttribute>(input.location) == VertexAttribute::Color;
    text += fmt::format("  if ((tercetLayout.x & {0}u) == 0) from.{1} = {2}4({3}, {3}, {3}, {4}).{5};\n",
                        1u << input.location, input.variable, input.scalar, color ? 1 : 0,
                        color || kAttributeFloats[input.location] < 4 ? 1 : 0, channels(input.width));
  }
  return text;
}

void addVertexEntry(HlslStage& vertex, const HlslStage& next) {
  const bool reads = declares(vertex, "SPIRV_Cross_Input"), writes = declares(vertex, "SPIRV_Cross_Output");
  vertex.source += fmt::format("cbuffer TercetLayout : register(b{}) {{ uint4 tercetLayout; }};\n", kLayoutRegister);
  vertex.source += fmt::format("{}TercetOut {}({}) {{\n{}  {}main({});\n  {}\n  return to;\n}}\n",
                               joinStruct("TercetOut", next), kHlslEntry, reads ? "SPIRV_Cross_Input from" : "",
                               defaultAbsentAttributes(vertex), writes ? "SPIRV_Cross_Output made = " : "",
                               reads ? "from" : "", writeJoin(vertex, next, "made.", "gl_Position"));
}

// The code stands in vert_main(), which becomes the entry point, since only that can reach the stream.
void addGeometryEntry(HlslStage& geometry, const HlslStage& next) {
  const GeometryShape& shape = geometry.shape;
  std::string parameters =
      fmt::format("{} TercetIn from[{}], inout {}<TercetOut> stream", shape.input, shape.inputVertices, shape.output);
  std::string body;
  for (std::uint32_t i = 0; i < shape.inputVertices; ++i) {
    body += readJoin(geometry, "", fmt::format("[{}]", i));
    if (usesBuiltIn(geometry, "gl_PositionIn")) body += fmt::format("  PositionIn[{0}] = from[{0}].position;\n", i);
  }
  if (usesBuiltIn(geometry, "gl_PrimitiveID")) {
    parameters += ", uint primitive : SV_PrimitiveID";
    body += "  PrimitiveID = primitive;\n";
  }
  if (usesBuiltIn(geometry, "gl_InvocationID")) {
    parameters += ", uint invocation : SV_GSInstanceID";
    body += "  InvocationID = invocation;\n";
  }
  const std::string entry = fmt::format("{}{}{}[maxvertexcount({})]\nvoid {}({}) {{\n{}",
                                        joinStruct("TercetIn", geometry), joinStruct("TercetOut", next),
                                        shape.instances > 1 ? fmt::format("[instance({})]\n", shape.instances) : "",
                                        shape.mostVertices, kHlslEntry, parameters, body);

  constexpr std::string_view kOwnEntry = "void vert_main()\n{";
  std::string& source = geometry.source;
  const std::size_t start = source.find(kOwnEntry), wrapper = source.rfind("void main(");
  if (start == std::string::npos || wrapper == std::string::npos)
    throw spirv_cross::CompilerError("the geometry stage has inputs or outputs of an unknown kind");
  source.erase(wrapper).replace(start, kOwnEntry.size(), entry);
  replaceEach(source, "EmitVertex();",
              fmt::format("{{ {}stream.Append(to); }}", writeJoin(geometry, next, "", "Position")));
  replaceEach(source, "EndPrimitive();", "stream.RestartStrip();");

  // Wine's compiler can give every vertex the first one's values when it unrolls a loop here.
  for (const char* hint : {"[unroll]", "[loop]"}) replaceEach(source, hint, "");
  replaceEach(source, "  for (", "  [loop] for (");
}

void addPixelEntry(HlslStage& pixel) {
  constexpr std::string_view kSystemValues[][2] = {{"gl_FrontFacing", "bool {} : SV_IsFrontFace"},
                                                   {"gl_SampleID", "uint {} : SV_SampleIndex"},
                                                   {"gl_PrimitiveID", "uint {} : SV_PrimitiveID"}};
  std::string parameters = "TercetIn from", body = readJoin(pixel, "given.", "");
  if (usesBuiltIn(pixel, "gl_FragCoord")) body += "  given.gl_FragCoord = from.position;\n";
  for (const auto& [name, declaration] : kSystemValues) {
    if (!usesBuiltIn(pixel, name)) continue;
    parameters += ", ";
    parameters += fmt::format(fmt::runtime(declaration), name.substr(3));
    body += fmt::format("  given.{} = {};\n", name, name.substr(3));
  }
  const bool reads = declares(pixel, "SPIRV_Cross_Input"), writes = declares(pixel, "SPIRV_Cross_Output");
  pixel.source += fmt::format("{}{} {}({}) {{\n{}{}  {}main({});\n}}\n", joinStruct("TercetIn", pixel),
                              writes ? "SPIRV_Cross_Output" : "void", kHlslEntry, parameters,
                              reads ? "  SPIRV_Cross_Input given = (SPIRV_Cross_Input)0;\n" : "", body,
                              writes ? "return " : "", reads ? "given" : "");
}

}  // namespace

Result<HlslProgram> translateToHlsl(const ShaderCode& code) {
  try {
    HlslProgram program;
    auto& [vertex, geometry, pixel] = program;
    vertex = translateStage(ShaderStage::Vertex, code.vertex);
    if (!code.pixel.empty()) {
      pixel = translateStage(ShaderStage::Pixel, code.pixel);
      addPixelEntry(pixel);
    }
    if (!code.geometry.empty()) {
      geometry = translateStage(ShaderStage::Geometry, code.geometry);
      addGeometryEntry(geometry, pixel);
    }
    addVertexEntry(vertex, code.geometry.empty() ? pixel : geometry);
    return program;
  } catch (const spirv_cross::CompilerError& error) {
    return Error{.cause = std::string("cannot be translated for Direct3D: ") + error.what()};
  }
}

}  // namespace tercet::detail::gpu
