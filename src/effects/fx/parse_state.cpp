#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

constexpr std::uint32_t kMaxStateIndex = 65535;

constexpr std::string_view kShaderTypes[] = {"vertexshader", "pixelshader",   "geometryshader", "hullshader",
                                             "domainshader", "computeshader", "vertexfragment", "pixelfragment"};
constexpr std::string_view kBlockTypes[] = {"blendstate", "depthstencilstate", "rasterizerstate", "stateblock"};

}  // namespace

// What depends on variables is worked out once, from their defaults.
Value Parser::stateValue(std::string_view words) {
  stateWords_ = words;
  Value value;
  if (peek().is("{")) {
    Values items;
    listItems(items);
    for (const Value& item : items) value.numbers.insert(value.numbers.end(), item.numbers.begin(), item.numbers.end());
  } else if (accept("<")) {
    value = binaryFrom(9);
    closeAngle();
  } else {
    value = assignment();
  }
  stateWords_ = {};
  return value;
}

// Microsoft's compiler looks for the texture only if a shader uses the sampler, so files name ones that are gone.
std::optional<Value> Parser::namedResource() {
  const Token& name = peek(peek().is("<") || peek().is("("));
  if (name.isWord() && !findValue(name.text) && !sameIgnoringCase(name.text, "null")) {
    warnAt(name.spot, fmt::format(R"("{}" is not declared, so this state is ignored)", name.text));
    skipToSemicolon();
    return std::nullopt;
  }
  const Value value = stateValue("");
  return value.type.isResource() && !value.type.isArray() && value.root && value.choices == 0 ? std::optional(value)
                                                                                              : std::nullopt;
}

std::uint32_t Parser::optionalIndex() {
  if (!accept("[")) return 0;
  const std::uint32_t index = wholeConstant(expression(), 0, kMaxStateIndex);
  expect("]");
  return index;
}

// From after its name to its semicolon. Only the first render target is drawn.
void Parser::setting(const Token& name, StateBlock& states) {
  const std::uint32_t index = optionalIndex();
  expect("=");
  const StateName* state = findState(name.text);
  if (sameIgnoringCase(name.text, "texture")) {
    if (const std::optional<Value> value = namedResource(); value && value->type.base == Base::Texture)
      states.texture = value;
  } else if (state && index == 0) {
    const Value value = stateValue(state->words);
    if (value.numbers.empty())
      throw Failure{name.spot, fmt::format("{} needs a value that is known at load", name.text)};
    states.settings[state->name] = value.numbers;
  } else {
    if (!state && !isFixedFunctionState(name.text) && !isTextureStageState(name.text))
      warnAt(name.spot, fmt::format(R"(there is no state "{}"; it is ignored)", name.text));
    skipToSemicolon();
  }
}

Parser::StateBlock Parser::stateBlock() {
  StateBlock states;
  if (!acceptKeyword("sampler_state")) acceptKeyword("stateblock_state");
  for (expect("{"); !accept("}");) {
    if (accept(";")) continue;
    setting(word("the name of a state"), states);
    if (!peek().is("}")) expect(";");
  }
  return states;
}

// One, or a list of them for an array.
std::vector<Parser::StateBlock> Parser::stateBlocks() {
  if (!peek().is("{") || !(peek(1).is("{") || sameIgnoringCase(peek(1).text, "sampler_state"))) return {stateBlock()};
  std::vector<StateBlock> all;
  for (expect("{"); !accept("}"); accept(",")) all.push_back(stateBlock());
  return all;
}

std::vector<Sampler> Parser::samplerStates(Type& type) {
  const bool legacy = accept("=");
  std::vector<StateBlock> blocks = legacy || peek().is("{") ? stateBlocks() : std::vector<StateBlock>();
  if (type.elements() == 0) type.lengths[0] = static_cast<std::uint32_t>(blocks.size());
  checkSize(type);
  blocks.resize(type.elements(), blocks.size() == 1 ? StateBlock(blocks[0]) : StateBlock());

  std::vector<Sampler> samplers;
  samplers.reserve(blocks.size());
  for (const StateBlock& states : blocks) {
    Sampler& sampler = samplers.emplace_back(
        samplerOf(states.settings, legacy || states.settings.empty(), type.element == Base::Bool));
    if (!states.texture) continue;
    sampler.texture = program_.symbols[states.texture->root.value_or(0)].variable;
    sampler.textureElement = states.texture->element;
  }
  return samplers;
}

// A variable that holds shaders or state blocks; false if none begins here.
bool Parser::effectObject() {
  const std::string type = folded(peek().text);
  const bool ofShaders = std::ranges::find(kShaderTypes, type) != std::end(kShaderTypes);
  if (!peek(1).isWord() || (!ofShaders && std::ranges::find(kBlockTypes, type) == std::end(kBlockTypes))) return false;
  if (program_.scopes.back().types.contains(peek().text)) return false;
  take();
  do {
    const std::string name = declarator({}).member.name;
    const bool given = accept("=") || peek().is("{");
    if (!ofShaders) {
      blocks_[name] = given ? stateBlocks() : std::vector<StateBlock>(1);
      continue;
    }
    std::vector<ShaderChoice> all;
    if (given && accept("{")) {
      for (; !accept("}"); accept(",")) all.push_back(shader());
    } else {
      all.push_back(given ? shader() : ShaderChoice());
    }
    shaders_[name] = std::move(all);
  } while (accept(","));
  expect(";");
  return true;
}

template <class Object>
Object Parser::chosenFrom(const std::unordered_map<std::string, std::vector<Object>>& objects, std::string_view what) {
  const Nesting nesting(*this);
  if (acceptKeyword("null") || accept("0")) return {};
  if (const bool round = accept("("); round || accept("<")) {
    Object object = chosenFrom(objects, what);
    round ? expect(")") : closeAngle();
    return object;
  }
  const Token& name = word(fmt::format("a {}", what));
  const auto found = objects.find(name.text);
  if (found == objects.end()) throw Failure{name.spot, fmt::format(R"(there is no {} "{}")", what, name.text)};
  const std::uint32_t index = optionalIndex();
  if (index >= found->second.size())
    throw Failure{name.spot, fmt::format(R"("{}" has no element {})", name.text, index)};
  return found->second[index];
}

Parser::ShaderChoice Parser::namedShader() { return chosenFrom(shaders_, "shader"); }
Parser::StateBlock Parser::namedBlock() { return chosenFrom(blocks_, "state block"); }

}  // namespace tercet::detail::fx
