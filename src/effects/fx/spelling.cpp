#include <fmt/core.h>

#include <cfloat>
#include <cmath>

#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

std::string scalarLiteral(Base base, double number) {
  if (base == Base::Bool) return number != 0 ? "true" : "false";
  if (base == Base::Uint) return fmt::format("{}u", static_cast<std::int64_t>(number));
  if (base == Base::Int) {
    if (number == -0x1p31) return "(-2147483647 - 1)";
    return fmt::format("({})", static_cast<std::int64_t>(number));
  }
  if (std::isnan(number)) return "asfloat(0x7FC00000u)";
  if (std::isinf(number)) return number > 0 ? "asfloat(0x7F800000u)" : "asfloat(0xFF800000u)";
  return fmt::format("({:.8e})", static_cast<float>(roundedTo(Base::Float, number)));
}

void appendLiteral(const Type& type, const double*& next, std::string& text) {
  if (type.isScalar()) {
    text += scalarLiteral(type.base, *next++);
    return;
  }
  text += type.isNumeric() ? spell(type) + '(' : "{";
  const bool ofStruct = type.base == Base::Struct && !type.isArray();
  const Type item = type.isArray() ? type.item() : vectorOf(type.base);
  const std::uint32_t count = type.isNumeric() ? type.numbers() : countParts(type);
  for (std::uint32_t i = 0; i < count; ++i) {
    if (i > 0) text += ", ";
    appendLiteral(ofStruct ? type.structure->members[i].type : item, next, text);
  }
  text += type.isNumeric() ? ")" : count == 0 ? "0}" : "}";
}

const char* textureType(TextureKind kind) {
  switch (kind) {
    case TextureKind::Array: return "Texture2DArray";
    case TextureKind::Cube: return "TextureCube";
    case TextureKind::Volume: return "Texture3D";
    default: return "Texture2D";
  }
}

}  // namespace

bool isFullMatrix(const Type& type) { return type.isNumeric() && type.rows > 1 && type.columns > 1; }

TextureKind kindOf(Dimension dimension) {
  switch (dimension) {
    case Dimension::Volume: return TextureKind::Volume;
    case Dimension::Cube:
    case Dimension::CubeArray: return TextureKind::Cube;
    case Dimension::LineArray:
    case Dimension::FlatArray: return TextureKind::Array;
    default: return TextureKind::Flat;
  }
}

std::string spell(const Type& type) {
  constexpr const char* kStreams[] = {"PointStream<fx_Out>", "LineStream<fx_Out>", "TriangleStream<fx_Out>"};
  if (type.base == Base::Struct) return mark(Mark::Name, type.structure->symbol);
  if (type.base == Base::Stream) return kStreams[type.rows - 1];
  if (type.base > Base::Float) return "void";
  if (type.rows > 1 && type.columns > 1) return fmt::format("float{}x{}", type.rows, type.columns);
  return vectorOf(type.base, type.rows * type.columns).name();
}

std::vector<Part> partsOf(const Type& type) {
  std::vector<Part> parts;
  for (std::uint32_t i = 0; i < type.elements(); ++i) {
    const std::string element = type.isArray() ? fmt::format("e{}", i) : "";
    if (type.base == Base::Texture) {
      for (const char use : {'t', 'c'}) parts.push_back({textureType(kindOf(type.dimension)), element + use});
    } else if (type.element == Base::Bool) {
      parts.push_back({"SamplerComparisonState", element + 's'});
    } else {
      parts.insert(parts.end(), {{"SamplerState", element + 's'},
                                 {"Texture2D", element + "flat"},
                                 {"Texture3D", element + "volume"},
                                 {"TextureCube", element + "cube"}});
    }
  }
  return parts;
}

std::string replaced(const std::string& text, char placeholder, const std::string& with) {
  std::string result;
  for (const char c : text) c == placeholder ? void(result += with) : result.push_back(c);
  return result;
}

std::string declaration(const Type& type, const std::string& name, const std::string& prefix,
                        const std::string& separator) {
  std::string text;
  if (type.isResource()) {
    for (const Part& part : partsOf(type))
      text += fmt::format("{}{}{} {}{}", text.empty() ? "" : separator, prefix, part.type, name, part.suffix);
    return text;
  }
  text = fmt::format("{}{} {}", prefix, spell(type), name);
  for (const std::uint32_t length : type.lengths) text += fmt::format("[{}]", length);
  return text;
}

std::string argumentText(const Value& value) {
  if (!value.type.isResource()) return value.text;
  std::string text;
  for (const Part& part : partsOf(value.type))
    text.append(text.empty() ? "" : ", ").append(replaced(value.text, kPart, part.suffix));
  return text;
}

std::string joined(std::span<const Value> values) {
  std::string text;
  for (const Value& value : values) text.append(text.empty() ? "" : ", ").append(argumentText(value));
  return text;
}

std::string literal(const Type& type, std::span<const double> numbers) {
  std::string text;
  const double* next = numbers.data();
  appendLiteral(type, next, text);
  return text;
}

std::string memberName(const Member& member) { return member.name + "_m"; }

}  // namespace tercet::detail::fx
