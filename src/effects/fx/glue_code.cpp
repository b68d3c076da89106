#include "effects/fx/glue_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "effects/fx/parser.h"
#include "effects/fx/preprocessor.h"
#include "effects/fx/signature.h"

namespace tercet::detail::fx {
namespace {

constexpr std::uint32_t kMaxRegisters = 4096;  // 64 KiB
constexpr const char* kGlueName = "<engine>";

struct StaticName {
  const char* name;
  Base base;
  int columns;
};
constexpr StaticName kGlueStatics[] = {{"tercetPosition", Base::Float, 3},
                                       {"tercetNormal", Base::Float, 3},
                                       {"tercetTangent", Base::Float, 4},
                                       {"tercetUv0", Base::Float, 2},
                                       {"tercetUv1", Base::Float, 2},
                                       {"tercetColor", Base::Float, 4},
                                       {"tercetDeformAddresses", Base::Float, 4},
                                       {"tercetInstance", Base::Uint, 1},
                                       {"tercetVertexNumber", Base::Uint, 1},
                                       {"tercetClip", Base::Float, 4},
                                       {"tercetOutput", Base::Float, 4}};

// Without tangents of its own, a mesh gets some direction across its normal.
constexpr const char* kTangent =
    "(tercetTangent.w != 0 ? tercetTangent : float4(normalize(abs(tercetNormal.y) < 0.999 && any(tercetNormal) ? "
    "float3(tercetNormal.z, 0, -tercetNormal.x) : float3(1, 0, 0)), 1))";

Tokens endedTokens(const std::string& text, Spot spot) {
  Tokens tokens = readTokens(text, spot.file);
  tokens.push_back({});
  for (Token& token : tokens) token.spot = spot;
  return tokens;
}

}  // namespace

std::string meshInput(const std::string& semantic) {
  if (semantic == "POSITION0" || semantic == "POSITIONT0") return "tercetPosition";
  if (semantic == "NORMAL0") return "float4(tercetNormal, 0)";
  if (semantic == "TANGENT0") return kTangent;
  if (semantic == "BINORMAL0" || semantic == "BITANGENT0")
    return fmt::format("float4(cross(tercetNormal, {0}.xyz) * {0}.w, 0)", kTangent);
  if (semantic == "TEXCOORD0") return "tercetUv0";
  if (semantic == "TEXCOORD1") return "tercetUv1";
  if (semantic == "COLOR0") return "tercetColor";
  if (semantic == "INSTANCE0") return "tercetInstance";
  if (semantic == "SV_VERTEXID0") return "tercetVertexNumber";
  if (semantic == "BLENDWEIGHT0" || semantic == "WEIGHTS0") return "float4(1, 0, 0, 0)";
  return semantic == "PSIZE0" ? "1" : semantic.starts_with("BLEND") ? "float4(0, 0, 0, 0)" : "0";
}

void declareGlueStatics(Program& program) {
  for (const StaticName& given : kGlueStatics) {
    const Type type = vectorOf(given.base, given.columns);
    const std::size_t symbol = program.add({.kind = SymbolKind::Global, .name = given.name, .type = type});
    program.symbols[symbol].text = declaration(type, program.nameOf(symbol), "static ") + ';';
    program.scopes[0].values[given.name] = named(type, mark(Mark::Name, symbol));
  }
  program.scopes.emplace_back();
}

Value glueStatic(const Program& program, GlueStatic which) {
  const auto symbol = static_cast<std::size_t>(which);
  return named(program.symbols[symbol].type, mark(Mark::Name, symbol));
}

Entry stockPixelShader(Program& program, const PassCode& code) {
  const Entry& vertex = *code.vertex;
  const Channels written = signatureOf(program, vertex).outputs;
  const auto texture = findChannel(written, "TEXCOORD0") ? code.textures.find(0) : code.textures.end();
  const bool textured = texture != code.textures.end() && kindOf(texture->second.type.dimension) == TextureKind::Flat &&
                        texture->second.type.element != Base::Bool;
  const bool bySampler = textured && texture->second.type.base == Base::Sampler;

  const std::string name = fmt::format("tercetStock{}", program.symbols.size());
  const std::string text =
      fmt::format("sampler {0}Sampler; float4 {0}({1}{2}) : COLOR {{ return color{3}; }}", name,
                  findChannel(written, "COLOR0") ? "float4 color : COLOR0" : "uniform float4 color",
                  !textured   ? ""
                  : bySampler ? ", float2 uv : TEXCOORD0, sampler map"
                              : ", float2 uv : TEXCOORD0, texture map",
                  !textured   ? ""
                  : bySampler ? " * tex2D(map, uv)"
                              : fmt::format(" * map.Sample({}Sampler, uv)", name));
  Parser(program, endedTokens(text, vertex.spot)).declarations();

  Values arguments;
  if (!findChannel(written, "COLOR0")) arguments.push_back(constant(program, vectorOf(Base::Float), {1}));
  if (textured) arguments.push_back(texture->second);
  program.at = vertex.spot;
  Entry entry = entryOf(program, name, arguments);
  entry.model = vertex.model;
  return entry;
}

GlueCode::GlueCode(Program& program, const Glue& glue)
    : program_(program),
      glue_(glue),
      constants_(program.add({.kind = SymbolKind::Global, .name = "TercetMaterial", .text = " "})),
      prepared_(program.symbols.size()) {
  program.work = 0;
  program.functions.clear();
  program.scopes.back().types.clear();
  program.scopes.emplace_back();
  FilesRead read;
  Parser(program, preprocess({kGlueName, glue.prelude}, true, program.options, program.fileNames, read)).declarations();
}

Tokens GlueCode::tokensOf(const std::string& text) {
  const auto file = std::ranges::find(program_.fileNames, kGlueName) - program_.fileNames.begin();
  Tokens tokens = readTokens(text, static_cast<std::uint32_t>(file));
  tokens.push_back({.spot = {static_cast<std::uint32_t>(file)}});
  return tokens;
}

Value GlueCode::expression(const std::string& text) {
  const Spot before = program_.at;
  Value value = Parser(program_, tokensOf(text)).wholeExpression();
  program_.at = before;
  return value;
}

std::string GlueCode::procedure(const std::string& statements) {
  const Spot before = program_.at;
  std::string call = statements.empty() ? "" : Parser(program_, tokensOf(statements)).procedure();
  program_.at = before;
  return call;
}

Value GlueCode::input(const std::string& semantic) {
  const std::string given = glue_.input ? glue_.input(semantic) : "";
  return expression(given.empty() ? meshInput(semantic) : given);
}

// The block holds bare bits, so that its layout is the same to every compiler and device.
Value GlueCode::uniformAt(const Type& type, const std::string& first, std::uint32_t& next) {
  Values rows;
  for (const Leaf& leaf : leavesOf("", type)) {
    const Base base = leaf.type.base;
    const char* kind = base == Base::Float ? "asfloat" : base == Base::Int ? "asint" : "";
    for (std::uint32_t i = 0; i < leaf.type.registers(); ++i) {
      const std::string text = fmt::format("{}({}tercetConstants[{}{}].{})", kind, mark(Mark::Needs, constants_), first,
                                           next++, std::string_view("xyzw", leaf.type.columns));
      rows.push_back(makeValue(program_, vectorOf(base == Base::Bool ? Base::Uint : base, leaf.type.columns), text));
    }
  }
  return assemble(program_, type, rows);
}

std::uint32_t GlueCode::allocate(const Symbol& variable) {
  const std::uint32_t first = registers_;
  registers_ += variable.type.registers();
  if (registers_ > kMaxRegisters)
    throw Failure{variable.spot, fmt::format(R"(with "{}" a pass has more than the limit of {} constant registers)",
                                             variable.name, kMaxRegisters)};
  uniforms_.push_back({variable.variable.value_or(0), first * kRegisterBytes});
  return first;
}

std::size_t GlueCode::accessorOf(const Symbol& variable, const Value& element) {
  const std::size_t symbol = program_.add({.name = variable.name, .spot = variable.spot});
  const std::string head = functionHead(program_, element.type, program_.nameOf(symbol), "int index");
  program_.symbols[symbol].text =
      fmt::format("{} {{ {} = {}; return result; }}", head, declaration(element.type, "result"), element.text);
  return symbol;
}

void GlueCode::prepare(std::size_t symbol) {
  if (symbol >= prepared_.size() || prepared_[symbol]) return;
  prepared_[symbol] = true;
  Symbol& variable = program_.symbols[symbol];
  if (!variable.variable || variable.type.isResource()) return;

  const auto found = glue_.fills.find(*variable.variable);
  const Fill fill = found == glue_.fills.end() ? Fill{.startsAsUniform = true} : found->second;
  const Type& type = variable.type;
  const bool byElement = type.isArray() && !fill.element.empty();
  std::uint32_t next = fill.startsAsUniform ? allocate(variable) : 0;
  const Value whole = named(type, program_.nameOf(symbol));

  std::optional<std::size_t> accessor;
  if (byElement) {
    program_.scopes.emplace_back().values["tercetIndex"] = named(vectorOf(Base::Int), "index");
    accessor = accessorOf(variable, convert(program_, expression(fill.element), type.item()));
    program_.scopes.pop_back();
  } else if (type.isArray() && fill.startsAsUniform) {
    accessor =
        accessorOf(variable, uniformAt(type.item(), fmt::format("index * {} + ", type.item().registers()), next));
  }

  const bool written = variable.written;
  const std::string start =
      accessor ? fmt::format("for (int i{0} = 0; i{0} < {1}; ++i{0}) {2}[i{0}] = {3}(i{0}); ", program_.locals++,
                             type.lengths[0], whole.text, mark(Mark::Name, *accessor))
      : fill.startsAsUniform ? initialised(whole, uniformAt(type, "", next))
                             : zeroed(program_, whole);

  // The statements index the variable itself, which they do while it does not count as one.
  const std::optional<std::size_t> number = std::exchange(variable.variable, std::nullopt);
  variable.start = start + procedure(fill.statements);
  variable.variable = number;
  if (!written && (byElement || fill.statements.empty())) variable.accessor = accessor;
}

void GlueCode::finish(CompiledPass& pass) {
  program_.symbols[constants_].text =
      fmt::format("cbuffer TercetMaterial : register(b{}) {{ uint4 tercetConstants[{}]; }};", kMaterialConstantsSlot,
                  std::max(registers_, 1u));
  pass.constantBytes = registers_ * kRegisterBytes;
  pass.uniforms = uniforms_;
}

}  // namespace tercet::detail::fx
