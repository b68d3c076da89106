// What parsing leaves: every declaration, already checked and rewritten as HLSL in which all conversions are spelled
// out. That text holds marks (see marks below), which link it to other symbols and to the source.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "effects/fx/effect_file.h"
#include "effects/fx/token.h"

namespace tercet::detail::fx {

// A mark is kMark, one of these, a number and a semicolon.
enum class Mark : char {
  Name = 'n',       // of a symbol
  Needs = 'd',      // a symbol, though it is not named here
  OpenIndex = '[',  // a variable and the bracket after it, or a call of its accessor
  CloseIndex = ']',
  Spot = 's',  // where in the source what follows came from
};
inline constexpr char kMark = '\1';
std::string mark(Mark kind, std::size_t number);

// A texture, a sampler or an array of them is several variables (see partsOf()). This stands for a part's suffix.
inline constexpr char kPart = '\2';
inline constexpr char kChoice = '\3';  // and this for an element that is chosen as the shader runs

// An expression.
struct Value {
  Type type{};
  std::string text{};  // it needs no brackets round it
  Numbers numbers{};   // if they are known
  bool fixed = false;  // `numbers` are a constant's, and do not only follow from the defaults of variables
  bool writable = false;
  std::optional<std::size_t> root{};  // the global of which it is a part
  std::uint32_t element = 0;          // of that global, if it is an array of resources
  std::vector<std::string> pieces{};  // for float2(a, b) and m._11_22: the scalars that assigning to it sets
  std::string choice{};               // the index that kChoice stands for,
  std::uint32_t choices = 0;          // and the length of its array
};

enum class SymbolKind : std::uint8_t { Type, Global, Function };

struct Symbol {
  SymbolKind kind = SymbolKind::Function;
  std::string name{};  // as written
  Spot spot{};
  Type type{};
  std::string text{};                     // its definition
  std::string start{};                    // statements that give a global its first value
  std::optional<Failure> failure{};       // raised if a shader reaches it
  std::optional<std::size_t> variable{};  // in EffectFile
  std::optional<std::size_t> accessor{};  // the function that gives one element of an array
  std::optional<std::uint32_t> slot{};    // of one of the engine's resources
  bool written = false;
};

struct Parameter {
  Member member{};
  bool in = true, out = false, uniform = false;
  Primitive primitive = Primitive::None;
  std::optional<Value> fallback{};
  Spot spot{};
};

struct Function {
  std::size_t symbol = 0;
  Member result{};
  std::vector<Parameter> parameters{};
  std::string signature{};  // its parameters' types as written, since half and float are one Type
  int maxVertices = 0;
};

// What `compile` makes.
struct Entry {
  Function function{};
  std::vector<std::optional<Value>> arguments{};  // by parameter, for those that are uniform
  int model = 5;
  Spot spot{};
};

struct PassCode {
  std::optional<Entry> vertex{}, geometry{}, pixel{};
  std::map<int, Value> textures{};  // from `Texture[n] = <name>` and `Sampler[n] = (name)`
};

struct Scope {
  std::unordered_map<std::string, Value> values{};
  std::unordered_map<std::string, Type> types{};
};

struct Program {
  std::deque<Symbol> symbols{};
  std::vector<Scope> scopes = std::vector<Scope>(1);
  std::unordered_map<std::string, std::vector<Function>> functions{};
  std::unordered_map<std::string, std::size_t> helpers{};  // generated symbols, by their text
  std::map<std::string, Value> engineValues{};             // declared once, however many scopes name them
  std::map<std::size_t, std::size_t> appenders{};          // a stream's Append, by the symbol of its struct
  std::vector<std::vector<PassCode>> techniques{};
  std::vector<std::string> fileNames{};
  std::vector<Spot> spots{};
  ReadOptions options{};

  Spot at{};  // of what is being worked on
  std::size_t work = 0;
  std::size_t locals = 0;

  std::size_t add(Symbol symbol);
  std::string nameOf(std::size_t symbol) const;  // in the generated text, where it is unique
  std::string markSpot(Spot spot);
  Place placeOf(Spot spot) const;
  Error errorOf(const Failure& failure) const { return placeOf(failure.spot).error(failure.cause); }

  [[noreturn]] void refuse(std::string cause) const { throw Failure{at, std::move(cause)}; }
  [[noreturn]] void lack(std::string cause) const { throw Failure{at, std::move(cause), true}; }

  // Counts text and numbers as they are made, and refuses a source that makes too much.
  void charge(std::size_t bytes);
  bool exhausted() const;
};

}  // namespace tercet::detail::fx
