#include "effects/fx/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxChannels = 64;

// Each row of a matrix and each element of an array takes the next number.
struct Numbering {
  std::string name{};
  std::uint32_t next = 0;
};

Numbering numberingOf(const std::string& written) {
  std::string semantic = inCapitals(written);
  if (semantic.ends_with("_CENTROID")) semantic.erase(semantic.rfind('_'));
  const std::size_t digits = semantic.find_last_not_of("0123456789") + 1;
  Numbering numbering{semantic.substr(0, digits)};
  std::from_chars(semantic.data() + digits, semantic.data() + semantic.size(), numbering.next);
  return numbering;
}

// A semantic on a struct overrides those of its members.
void flatten(Program& program, const Value& value, const Member& declared, Numbering* outer, Channels& into) {
  Numbering own = numberingOf(declared.semantic);
  Numbering* numbering = outer ? outer : own.name.empty() ? nullptr : &own;
  const Type& type = value.type;
  if (type.holdsResources()) program.refuse(fmt::format(R"("{}" cannot pass between stages)", declared.name));
  if (type.isNumeric() && type.rows == 1) {
    if (!numbering) program.refuse(fmt::format(R"("{}" needs a semantic)", declared.name));
    if (into.size() == kMaxChannels)
      program.refuse(fmt::format("a shader is limited to {} inputs, and as many outputs", kMaxChannels));
    into.push_back({fmt::format("{}{}", numbering->name, numbering->next++), value, declared.interpolation});
    return;
  }
  for (std::uint32_t i = 0; i < countParts(type); ++i) {
    Member part = type.base == Base::Struct && !type.isArray() ? type.structure->members[i] : declared;
    if (part.interpolation.empty()) part.interpolation = declared.interpolation;
    flatten(program, partOf(program, value, i), part, numbering, into);
  }
}

void readCorners(Program& program, const Value& local, const Parameter& parameter, Signature& signature) {
  constexpr std::uint32_t kCorners[] = {0, 1, 2, 3, 4, 6};
  const std::uint32_t count = kCorners[static_cast<int>(parameter.primitive)];
  if (!local.type.isArray() || local.type.lengths[0] != count || !signature.corners.empty())
    program.refuse(fmt::format(R"("{}" must be the only primitive, and an array of {})", parameter.member.name, count));
  signature.primitive = parameter.primitive;
  for (std::uint32_t i = 0; i < count; ++i)
    flatten(program, partOf(program, local, i), parameter.member, nullptr, signature.corners.emplace_back());
}

}  // namespace

const Channel* findChannel(const Channels& channels, std::string_view semantic) {
  const auto found = std::ranges::find(channels, semantic, &Channel::semantic);
  return found == channels.end() ? nullptr : &*found;
}

const Channel* findPosition(const Channels& channels) {
  const Channel* modern = findChannel(channels, "SV_POSITION0");
  return modern ? modern : findChannel(channels, "POSITION0");
}

const Channel* findColor(const Channels& channels, int target) {
  const Channel* modern = findChannel(channels, fmt::format("SV_TARGET{}", target));
  return modern ? modern : findChannel(channels, fmt::format("COLOR{}", target));
}

bool isPixelSystemValue(const std::string& semantic, const Channels& written) {
  if (semantic == "POSITION0")
    return findPosition(written) == findChannel(written, semantic) || !findChannel(written, semantic);
  if (semantic == "SV_PRIMITIVEID0") return !findChannel(written, semantic);
  return semantic == "SV_POSITION0" || semantic == "VPOS0" || semantic == "VFACE0" || semantic == "SV_ISFRONTFACE0" ||
         semantic == "SV_SAMPLEINDEX0" || semantic == "SV_COVERAGE0";
}

Signature signatureOf(Program& program, const Entry& entry) {
  const Function& function = entry.function;
  if (const std::optional<Failure>& failure = program.symbols[function.symbol].failure) throw Failure(*failure);
  Signature signature;
  Values arguments;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    const Type& type = parameter.member.type;
    program.at = parameter.spot;
    if (const std::optional<Value>& uniform = entry.arguments[i]) {
      arguments.push_back(*uniform);
    } else if (type.base == Base::Stream) {
      signature.stream = arguments.emplace_back(named(type, "stream")).type;
      flatten(program, named({.base = Base::Struct, .structure = type.structure}, "vertex"), {}, nullptr,
              signature.outputs);
    } else {
      const Value& local = arguments.emplace_back(named(type, fmt::format("argument{}", i)));
      signature.locals += fmt::format("{}; ", declaration(type, local.text));
      if (parameter.primitive != Primitive::None) readCorners(program, local, parameter, signature);
      if (parameter.primitive == Primitive::None && parameter.in)
        flatten(program, local, parameter.member, nullptr, signature.inputs);
      if (parameter.out) flatten(program, local, parameter.member, nullptr, signature.outputs);
    }
  }

  program.at = program.symbols[function.symbol].spot;
  const Type& result = function.result.type;
  if (result.base != Base::Void) {
    flatten(program, named(result, "result"), function.result, nullptr, signature.outputs);
    signature.call = declaration(result, "result") + " = ";
  }
  program.at = entry.spot;
  signature.call += callFunction(program, function, arguments).text + "; ";
  return signature;
}

}  // namespace tercet::detail::fx
