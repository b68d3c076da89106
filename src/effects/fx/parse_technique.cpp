#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxPasses = 64;  // of a technique
constexpr std::size_t kMaxTechniques = 1024;
constexpr std::size_t kBytesForAPass = 16 << 10;  // of the Program's limit on work

// An entry point may leave `uniform` off a parameter that has no semantic.
std::optional<int> bindUniforms(Entry& entry, const Values& arguments) {
  const std::vector<Parameter>& parameters = entry.function.parameters;
  const auto marked = static_cast<std::size_t>(std::ranges::count(parameters, true, &Parameter::uniform));
  std::size_t next = 0;
  int total = 0;
  for (const Parameter& parameter : parameters) {
    const Member& member = parameter.member;
    const bool bare = member.semantic.empty() && member.type.base <= Base::Float && !parameter.out;
    std::optional<Value>& argument = entry.arguments.emplace_back();
    if (!parameter.uniform && !(bare && (arguments.size() > marked || parameter.fallback))) continue;
    argument = next < arguments.size() ? arguments[next++] : parameter.fallback;
    const std::optional<int> cost = argument ? conversionCost(argument->type, member.type) : std::nullopt;
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return next == arguments.size() ? std::optional(total) : std::nullopt;
}

}  // namespace

Entry entryOf(Program& program, const std::string& name, const Values& arguments) {
  const auto overloads = program.functions.find(name);
  if (overloads == program.functions.end()) program.refuse(fmt::format(R"(there is no function "{}")", name));
  Entry best;
  std::optional<int> least;
  for (const Function& function : overloads->second) {
    program.charge((function.parameters.size() + 1) * sizeof(Parameter));
    Entry entry{.function = function, .spot = program.at};
    const std::optional<int> cost = bindUniforms(entry, arguments);
    if (!cost || (least && *cost >= *least)) continue;
    least = cost;
    best = std::move(entry);
  }
  if (!least)
    program.refuse(
        fmt::format(R"(these {} arguments do not fit the uniform parameters of "{}")", arguments.size(), name));
  return best;
}

// A pass keeps the states and the shaders of the one before, as it would on a device.
void Parser::technique() {
  if (techniques_.size() == kMaxTechniques)
    program_.refuse(fmt::format("a file is limited to {} techniques", kMaxTechniques));
  TechniqueDraft draft;
  draft.technique.place = program_.placeOf(peek().spot);
  if (peek().isWord()) draft.technique.name = take().text;
  if (peek().is("<")) draft.technique.annotations = annotations();
  PassInProgress current{draft};
  for (expect("{"); !accept("}");) {
    if (accept(";")) continue;
    if (!acceptKeyword("pass")) unexpected(R"("pass")");
    pass(current);
  }
  if (draft.passes.empty())
    draft.lacking = Failure{tokens_[next_ - 1].spot, "a technique with no pass draws nothing", true};
  techniques_.push_back(std::move(draft));
}

void Parser::pass(PassInProgress& current) {
  TechniqueDraft& draft = current.draft;
  const Spot spot = program_.at = tokens_[next_ - 1].spot;
  if (draft.passes.size() == kMaxPasses)
    program_.refuse(fmt::format("a technique is limited to {} passes", kMaxPasses));
  program_.charge(kBytesForAPass);
  Pass made{.place = program_.placeOf(spot)};
  if (peek().isWord()) made.name = take().text;
  if (peek().is("<")) made.annotations = annotations();
  current.usesTextureStages = false;
  for (expect("{"); !accept("}");) {
    if (accept(";")) continue;
    const Token& name = word("the name of a state");
    peek().is("(") ? passCall(name, current) : passAssignment(name, current);
    if (!peek().is("}")) expect(";");
  }

  if (!current.code.vertex && !current.code.pixel && !draft.lacking)
    draft.lacking = Failure{spot, "fixed-function passes are not supported", true};
  if (current.code.vertex && !current.code.pixel && current.usesTextureStages) {
    draft.warnings.push_back({spot,
                              "fixed-function texture stages are not supported: this pass shows the vertex "
                              "colour times its first texture"});
  }
  made.states = passStatesOf(current.settings);
  draft.technique.passes.push_back(std::move(made));
  draft.passes.push_back(current.code);
}

void Parser::passAssignment(const Token& name, PassInProgress& current) {
  const std::string lower = folded(name.text);
  if (lower.ends_with("shader")) {
    expect("=");
    return setShader(name, lower, current);
  }
  if (lower == "stateblock") {
    expect("=");
    for (const auto& [state, value] : namedBlock().settings) current.settings[state] = value;
    return;
  }
  if (lower == "texture" || lower == "sampler") {
    const auto slot = static_cast<int>(optionalIndex());
    expect("=");
    current.code.textures.erase(slot);
    if (const std::optional<Value> value = namedResource()) current.code.textures[slot] = *value;
    return;
  }
  current.usesTextureStages |= isTextureStageState(lower);
  StateBlock states;
  setting(name, states);
  for (const auto& [state, value] : states.settings) current.settings[state] = value;
}

void Parser::passCall(const Token& name, PassInProgress& current) {
  const std::string lower = folded(name.text);
  const std::optional<StateGroup> group = lower == "setblendstate"          ? StateGroup::Blend
                                          : lower == "setdepthstencilstate" ? StateGroup::DepthStencil
                                          : lower == "setrasterizerstate"   ? std::optional(StateGroup::Rasterizer)
                                                                            : std::nullopt;
  if (lower.starts_with("set") && lower.ends_with("shader")) {
    expect("(");
    setShader(name, std::string_view(lower).substr(3), current);
  } else if (group) {
    expect("(");
    applyBlock(current.settings, *group, namedBlock().settings);
    if (accept(",")) {
      Numbers numbers = assignment().numbers;
      if (numbers.size() == 1) numbers.resize(4, numbers.front());
      if (!numbers.empty()) current.settings[group == StateGroup::Blend ? "blendfactor" : "stencilref"] = numbers;
    }
    skipToSemicolon();  // the sample mask
  } else {
    warnAt(name.spot, fmt::format("{} is not supported, and is ignored", name.text));
    return skipBrackets();
  }
  expect(")");
}

void Parser::setShader(const Token& name, std::string_view stage, PassInProgress& current) {
  ShaderChoice choice = shader();
  if (stage == "vertexshader") {
    current.code.vertex = choice.entry;
  } else if (stage == "geometryshader") {
    current.code.geometry = choice.entry;
  } else if (stage == "pixelshader") {
    current.code.pixel = choice.entry;
  } else if (stage != "hullshader" && stage != "domainshader" && stage != "computeshader") {
    throw Failure{name.spot, fmt::format(R"(there is no state "{}")", name.text)};
  } else if (choice.entry) {
    choice.lacking = {name.spot,
                      stage == "computeshader" ? "compute shaders are not supported" : "tessellation is not supported",
                      true};
  }
  if (!current.draft.lacking) current.draft.lacking = choice.lacking;
}

Parser::ShaderChoice Parser::shader() {
  const Nesting nesting(*this);
  const Token& first = peek();
  const auto lacking = [&](const char* cause) {
    skipBrackets();
    return ShaderChoice{.lacking = Failure{first.spot, cause, true}};
  };
  if (acceptKeyword("decl")) skipBrackets();
  if (acceptKeyword("asm") || acceptKeyword("asm_fragment")) return lacking("assembly shaders are not supported");
  if (acceptKeyword("constructgswithso")) return lacking("stream output is not supported");
  if (acceptKeyword("bindinterfaces")) return lacking("interfaces are not supported");
  if (acceptKeyword("compile") || acceptKeyword("compile_fragment")) return compiled();
  if (!acceptKeyword("compileshader") && !(first.is("(") && peek(1).is("compile"))) return namedShader();
  expect("(");
  ShaderChoice choice = first.is("(") ? shader() : compiled();
  expect(")");
  return choice;
}

Parser::ShaderChoice Parser::compiled() {
  const Token& profile = word("a profile such as vs_3_0");
  const char major = profile.text.size() > 3 && profile.text[2] == '_' ? profile.text[3] : '\0';
  if (major < '1' || major > '9')
    throw Failure{profile.spot, fmt::format(R"(expected a profile such as vs_3_0, not "{}")", profile.text)};
  accept(",");
  while (peek(1).is("::")) next_ += 2;
  const Token& name = word("the name of a function");
  const std::size_t first = next_;
  try {
    const Values given = arguments();
    program_.at = name.spot;
    Entry entry = entryOf(program_, name.text, given);
    entry.model = major - '0';
    return {std::move(entry)};
  } catch (const Failure& failure) {
    if (!failure.lacking) throw;
    next_ = first;
    skipBrackets();
    return {.lacking = failure};
  }
}

}  // namespace tercet::detail::fx
