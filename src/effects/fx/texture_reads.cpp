// Direct3D 9's tex2D() family and the methods of objects, as methods of the four kinds of texture that a device has.
#include <fmt/core.h>

#include <algorithm>

#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

constexpr int kLeastOffset = -8, kMostOffset = 7;  // texels

struct LegacyName {
  Dimension dimension = Dimension::Any;
  std::string_view form{};  // what follows the dimension
};

LegacyName takeApart(std::string_view name) {
  const std::pair<std::string_view, Dimension> heads[] = {{"tex1D", Dimension::Line},
                                                          {"tex2D", Dimension::Flat},
                                                          {"tex3D", Dimension::Volume},
                                                          {"texCUBE", Dimension::Cube}};
  for (const auto& [head, dimension] : heads) {
    if (!name.starts_with(head)) continue;
    const std::string_view form = name.substr(head.size());
    if (form.empty() || form == "lod" || form == "bias" || form == "proj" || form == "grad") return {dimension, form};
  }
  return {};
}

// A texture as it was declared, and as the device has it.
class TextureAccess {
 public:
  TextureAccess(Program& program, const Value& texture)
      : program_(program), texture_(texture), dimension_(texture.type.dimension), kind_(kindOf(dimension_)) {}

  Value call(const std::string& name, const Values& arguments) {
    name_ = name;
    arguments_ = arguments;
    if (name == "GetDimensions") return dimensions();
    if (name == "Load" || name == "[]") return asDeclared(load());
    if (dimension_ == Dimension::Samples || dimension_ == Dimension::List) unknown();
    if (name.starts_with("SampleCmp")) return sample(1, true);
    if (name == "Sample") return asDeclared(sample(0, false));
    if (name == "SampleLevel" || name == "SampleBias") return asDeclared(sample(1, false));
    if (name == "SampleGrad") return asDeclared(sample(2, false));
    if (name == "CalculateLevelOfDetail") return {vectorOf(Base::Float), sample(0, false).text};
    if (!name.starts_with("Gather") || kind_ == TextureKind::Volume) unknown();
    const bool compares = name.starts_with("GatherCmp");
    const std::string_view channel = std::string_view(name).substr(compares ? 9 : 6);
    if (!channel.empty() && channel != "Red" &&
        (compares || (channel != "Green" && channel != "Blue" && channel != "Alpha")))
      unknown();
    if (compares && kind_ == TextureKind::Cube) unknown();
    return {vectorOf(Base::Float, 4), sample(compares, compares).text};
  }

 private:
  [[noreturn]] void unknown() const { program_.lack(fmt::format(R"(this texture has no method "{}")", name_)); }

  void requireArguments(std::size_t least, std::size_t most) const {
    if (arguments_.size() < least || arguments_.size() > most)
      program_.refuse(fmt::format("{} cannot take {} arguments here", name_, arguments_.size()));
  }

  bool isLine() const {
    return dimension_ == Dimension::Line || dimension_ == Dimension::LineArray || dimension_ == Dimension::List;
  }
  bool isLayered() const { return kind_ == TextureKind::Array || dimension_ == Dimension::CubeArray; }
  int axes() const { return isLine() ? 1 : kind_ == TextureKind::Volume || kind_ == TextureKind::Cube ? 3 : 2; }
  int deviceAxes() const { return std::max(axes(), 2); }
  std::string name(bool compares = false) const { return replaced(texture_.text, kPart, compares ? "c" : "t"); }

  Value asDeclared(const Value& texel) const {
    return convert(program_, texel, vectorOf(texture_.type.element, texture_.type.columns));
  }

  // With `more` components after the axes. A line gains a second axis.
  Value onDevice(const Value& given, Base base, int more) const {
    Value value = convert(program_, given, vectorOf(base, axes() + more));
    if (!isLine()) return value;
    return throughHelper(program_, {value}, [&](const Values& own, std::string&) {
      Values items{partOf(program_, own[0], 0), constant(program_, vectorOf(base), {0.5})};
      for (std::uint32_t i = 1; i < own[0].type.columns; ++i) items.push_back(partOf(program_, own[0], i));
      return assemble(program_, vectorOf(base, 2 + more), items);
    });
  }

  Value gradient(const Value& given) const {
    return padded(program_, convert(program_, given, vectorOf(Base::Float, axes())),
                  vectorOf(Base::Float, deviceAxes()));
  }

  // Width, height, depth or layers, and the number of levels.
  Value size(const Value& level) const {
    const bool deep = kind_ == TextureKind::Volume || kind_ == TextureKind::Array;
    const auto body = [&](const Values&, std::string& statements) {
      statements = fmt::format("uint w, h, d = 1u, n; p0t.GetDimensions(p1, w, h, {}n); ", deep ? "d, " : "");
      return Value{vectorOf(Base::Uint, 4), "uint4(w, h, d, n)"};
    };
    return throughHelper(program_, {texture_, convert(program_, level, vectorOf(Base::Uint))}, body);
  }

  // GLSL needs a constant offset, so any other moves the coordinates, by texels of the largest level.
  Value shifted(const Value& coordinates, const Value& offset) const {
    const Type moved = vectorOf(Base::Float, deviceAxes());
    const Value texels = convert(program_, size(constant(program_, vectorOf(Base::Uint), {0})), moved);
    const Value step = binary(program_, "/", convert(program_, offset, moved), texels);
    return binary(program_, "+", coordinates, padded(program_, step, coordinates.type));
  }

  Value sample(std::size_t extras, bool compares) const {
    requireArguments(2 + extras, 2 + extras + (kind_ != TextureKind::Cube && name_[0] != 'C'));
    const Type& sampler = arguments_[0].type;
    if (sampler.base != Base::Sampler || sampler.isArray() || (sampler.element == Base::Bool) != compares)
      program_.refuse(fmt::format("{} needs a {}", name_, compares ? "SamplerComparisonState" : "SamplerState"));
    if (compares &&
        (kind_ == TextureKind::Volume || (name_[0] == 'S' && name_ != "SampleCmp" && name_ != "SampleCmpLevelZero")))
      unknown();

    Values passed{onDevice(arguments_[1], Base::Float, isLayered())};
    if (kind_ == TextureKind::Cube) passed[0] = convert(program_, passed[0], vectorOf(Base::Float, 3));
    for (std::size_t i = 2; i < 2 + extras; ++i)
      passed.push_back(extras == 2 ? gradient(arguments_[i]) : convert(program_, arguments_[i], vectorOf(Base::Float)));
    if (arguments_.size() > 2 + extras) {
      const Value offset = padded(program_, convert(program_, arguments_.back(), vectorOf(Base::Int, axes())),
                                  vectorOf(Base::Int, deviceAxes()));
      const auto fits = [](double texels) { return texels >= kLeastOffset && texels <= kMostOffset; };
      if (offset.fixed && std::ranges::all_of(offset.numbers, fits)) {
        passed.push_back(offset);
      } else {
        passed[0] = shifted(passed[0], offset);
      }
    }
    // With no offset after it, glslang takes the reference for a bias.
    if (name_.starts_with("GatherCmp") && passed.size() == 2)
      passed.push_back(constant(program_, vectorOf(Base::Int, 2), {}));
    return makeValue(
        program_, vectorOf(Base::Float, compares ? 1 : 4),
        fmt::format("{}.{}({}, {})", name(compares), name_, replaced(arguments_[0].text, kPart, "s"), joined(passed)));
  }

  Value load() const {
    if (kind_ == TextureKind::Cube) unknown();
    const bool multisampled = dimension_ == Dimension::Samples && name_ == "Load";
    const bool hasLevel = name_ == "Load" && !multisampled && dimension_ != Dimension::List;
    requireArguments(1 + multisampled, 2 + multisampled);
    const Type full = vectorOf(Base::Int, deviceAxes() + isLayered() + 1);
    const auto widened = [&](const Value& value) {
      Values items(1 + full.columns - value.type.columns, constant(program_, vectorOf(Base::Int), {0}));
      items[0] = value;
      return assemble(program_, full, items);
    };
    Value place = widened(onDevice(arguments_[0], Base::Int, isLayered() + hasLevel));
    if (arguments_.size() == 2u + multisampled)
      place = binary(program_, "+", place, widened(onDevice(arguments_.back(), Base::Int, 0)));
    return makeValue(program_, vectorOf(Base::Float, 4), fmt::format("{}.Load({})", name(), place.text));
  }

  Value dimensions() const {
    std::vector<std::uint32_t> components{0};
    if (!isLine()) components.push_back(1);
    if (isLayered() || kind_ == TextureKind::Volume || dimension_ == Dimension::Samples) components.push_back(2);
    const bool ofLevel = arguments_.size() == components.size() + 2;
    if (ofLevel) components.push_back(3);
    requireArguments(components.size() + ofLevel, components.size() + ofLevel);

    Values passed{size(ofLevel ? arguments_[0] : constant(program_, vectorOf(Base::Uint), {0}))};
    passed.insert(passed.end(), arguments_.begin() + ofLevel, arguments_.end());
    for (std::size_t i = 1; i < passed.size(); ++i) noteWritten(program_, passed[i]);
    const auto body = [&](const Values& own, std::string& statements) {
      for (std::size_t i = 1; i < own.size(); ++i)
        statements +=
            fmt::format("{}; ", assign(program_, "=", own[i], partOf(program_, own[0], components[i - 1])).text);
      return Value();
    };
    return throughHelper(program_, passed, body, ~std::uint64_t{1});
  }

  Program& program_;
  const Value& texture_;
  Dimension dimension_;
  TextureKind kind_;
  std::string name_;
  Values arguments_;
};

Value callOnStream(Program& program, const Value& stream, const std::string& name, const Values& arguments) {
  if (name == "RestartStrip" && arguments.empty()) return makeValue(program, {}, stream.text + ".RestartStrip()");
  if (name != "Append" || arguments.size() != 1) program.refuse("a stream has only Append(vertex) and RestartStrip()");
  const auto [appender, added] = program.appenders.try_emplace(stream.type.structure->symbol, program.symbols.size());
  if (added) program.add({.name = "Append", .spot = program.at, .text = " "});  // each pass writes its own
  const Value vertex = convert(program, arguments[0], {.base = Base::Struct, .structure = stream.type.structure});
  return makeValue(program, {},
                   fmt::format("{}({}, {})", mark(Mark::Name, appender->second), stream.text, vertex.text));
}

}  // namespace

bool isLegacyRead(const std::string& name) { return takeApart(name).dimension != Dimension::Any; }

Value legacyRead(Program& program, const std::string& name, const Values& arguments) {
  const LegacyName read = takeApart(name);
  const bool gradients = read.form == "grad" || (read.form.empty() && arguments.size() == 4);
  if (arguments.size() != (gradients ? 4 : 2) || arguments[0].type.base != Base::Sampler ||
      arguments[0].type.isArray() || arguments[0].type.element == Base::Bool) {
    program.refuse(fmt::format("{} takes a sampler and coordinates{}", name, gradients ? ", and two gradients" : ""));
  }
  const auto readWith = [&](const Values& own, const std::string& method, const Values& rest) {
    // The sampler's own texture, under a name that the usual suffix completes.
    const char* part = read.dimension == Dimension::Volume ? "volume"
                       : read.dimension == Dimension::Cube ? "cube"
                                                           : "flat";
    const Value texture{{.base = Base::Texture, .columns = 4, .dimension = read.dimension},
                        replaced(own[0].text, kPart, part)};
    Values passed{own[0]};
    passed.insert(passed.end(), rest.begin(), rest.end());
    return TextureAccess(program, texture).call(method, passed);
  };
  return forEachChoice(program, arguments, [&](const Values& chosen) {
    if (read.form.empty() || gradients)
      return readWith(chosen, gradients ? "SampleGrad" : "Sample", Values(chosen.begin() + 1, chosen.end()));
    const Value coordinates = convert(program, chosen[1], vectorOf(Base::Float, 4));
    return throughHelper(program, {chosen[0], coordinates}, [&](const Values& own, std::string&) {
      const Value w = partOf(program, own[1], 3);
      if (read.form == "proj") return readWith(own, "Sample", {binary(program, "/", own[1], w)});
      return readWith(own, read.form == "lod" ? "SampleLevel" : "SampleBias", {own[1], w});
    });
  });
}

Value callMethod(Program& program, const Value& object, const std::string& name, const Values& arguments) {
  const Type& type = object.type;
  if (type.base == Base::Stream) return callOnStream(program, object, name, arguments);
  if (type.base == Base::Buffer && (name == "[]" || name == "Load") && arguments.size() == 1) {
    const Value index = convert(program, arguments[0], vectorOf(Base::Uint));
    return makeValue(program, vectorOf(type.element, type.columns), fmt::format("{}[{}]", object.text, index.text));
  }
  if (type.base == Base::Struct) program.lack("functions that are members of a struct are not supported");
  if (type.base != Base::Texture || type.isArray())
    program.refuse(fmt::format(R"(a {} has no method "{}")", type.name(), name));
  Values all{object};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return forEachChoice(program, all, [&](const Values& chosen) {
    return TextureAccess(program, chosen[0]).call(name, Values(chosen.begin() + 1, chosen.end()));
  });
}

}  // namespace tercet::detail::fx
