// Reads tokens once, from first to last, checking types and writing the Program's text as it goes. Each parse_*.cpp
// holds one part of the grammar. Everything may throw a Failure.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "effects/fx/states.h"
#include "effects/fx/values.h"

namespace tercet::detail::fx {

// A technique as written, before anything is known of what its shaders reach.
struct TechniqueDraft {
  Technique technique{};
  std::vector<PassCode> passes{};
  std::optional<Failure> lacking{};
  std::vector<Failure> warnings{};
};

class Parser {
 public:
  // `tokens` end with an End. Without a `file`, no global is a Variable.
  Parser(Program& program, Tokens tokens, EffectFile* file = nullptr);

  // Each of these reads all the tokens.
  std::vector<TechniqueDraft> declarations();
  bool condition();
  Value wholeExpression();
  std::string procedure();  // statements, which become a function; gives a statement that calls it

 private:
  struct Modifiers {
    bool isStatic = false, isConst = false, uniform = false, in = false, out = false, rowMajor = false;
    bool groupShared = false;
    Primitive primitive = Primitive::None;
    std::string interpolation{};
  };
  struct Declarator {
    Member member{};  // a length of 0 is to be taken from the initialiser
    Spot spot{};
    std::optional<int> slot{};
    Annotations annotations{};
  };
  // A shader as a pass or a variable names it: null, compiled, or one that the engine lacks.
  struct ShaderChoice {
    std::optional<Entry> entry{};
    std::optional<Failure> lacking{};
  };
  struct StateBlock {
    Settings settings{};
    std::optional<Value> texture{};
  };
  struct PassInProgress {
    TechniqueDraft& draft;
    Settings settings{};
    PassCode code{};
    bool usesTextureStages = false;
  };

  // Bounds the parser's own recursion.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  // --- parser.cpp
  const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  bool accept(std::string_view text);
  bool acceptKeyword(std::string_view word);  // in any letter case
  void expect(std::string_view text);
  void closeAngle();
  const Token& word(std::string_view what);
  void skipBrackets();  // from any opening bracket to its partner
  void skipToSemicolon();
  [[noreturn]] void unexpected(std::string_view wanted) const;
  void warnAt(Spot spot, std::string cause);
  const Value* findValue(const std::string& name) const;
  std::string localName(const std::string& name);

  // --- parse_type.cpp
  std::optional<Type> typeAt(std::size_t ahead) const;
  bool isModifier(std::size_t ahead) const;
  bool startsDeclaration() const;
  bool startsCast() const;
  Modifiers modifiers();
  Type typeSpecifier();
  Type withArguments(Type type, const Token& name);
  Type structure();
  void memberDeclaration(std::vector<Member>& members);
  Type defineStructure(Structure made, Spot spot);
  void typeDefinition();
  Type withLengths(Type type);
  Declarator declarator(const Type& type);
  void checkSize(const Type& type) const;
  void requireStorable(const Declarator& declared) const;
  std::uint32_t wholeConstant(const Value& value, std::uint32_t least, std::uint32_t most) const;
  Annotations annotations();

  // --- parse_expression.cpp
  Value expression();
  Value assignment();
  Value binaryFrom(int precedence);
  Value prefixed();
  Value postfixed(Value value);
  Value primary();
  Value number(const Token& token);
  Value stringLiteral();
  Value nameOrCall();
  Values arguments();
  void listItems(Values& items);
  Value initialiser(Type& type);

  // --- parse_statement.cpp
  int attributes();  // gives maxvertexcount, or 0
  std::string block();
  std::string statement();
  std::string statementAt(const Token& first);
  std::string innerStatement();
  std::string test();
  std::string ifStatement();
  std::string forStatement();
  std::string switchStatement();
  std::string returnStatement();
  std::string localDeclaration();
  std::string localVariable(const Modifiers& given, Declarator declared);

  // --- parse_declaration.cpp
  void topLevel();
  void group(bool ofConstants);
  void engineConstants(const Token& name, std::uint32_t slot);
  void globalVariable(const Modifiers& given, Declarator declared);
  Value staticVariable(const Modifiers& given, const Declarator& declared, const std::optional<Value>& first);
  Value resourceVariable(Declarator declared);
  Value numericVariable(const Declarator& declared, const std::optional<Value>& first);
  Variable& addVariable(const Declarator& declared);
  Parameter parameter();
  void function(const Type& result, int maxVertices);
  Function& declareFunction(const Token& name, const Function& function);
  void functionBody(const Function& function);

  // --- parse_state.cpp
  Value stateValue(std::string_view words);
  std::optional<Value> namedResource();
  void setting(const Token& name, StateBlock& states);
  std::uint32_t optionalIndex();
  StateBlock stateBlock();
  std::vector<StateBlock> stateBlocks();
  std::vector<Sampler> samplerStates(Type& type);
  bool effectObject();
  template <class Object>
  Object chosenFrom(const std::unordered_map<std::string, std::vector<Object>>& objects, std::string_view what);
  ShaderChoice namedShader();
  StateBlock namedBlock();

  // --- parse_technique.cpp
  void technique();
  void pass(PassInProgress& current);
  void passAssignment(const Token& name, PassInProgress& current);
  void passCall(const Token& name, PassInProgress& current);
  void setShader(const Token& name, std::string_view stage, PassInProgress& current);
  ShaderChoice shader();
  ShaderChoice compiled();

  Program& program_;
  EffectFile* file_;
  Tokens tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
  std::optional<Type> result_;   // of the function that is being read
  std::string_view stateWords_;  // while the value of a state is read
  std::unordered_map<std::string, std::vector<ShaderChoice>> shaders_;
  std::unordered_map<std::string, std::vector<StateBlock>> blocks_;
  std::vector<TechniqueDraft> techniques_;
};

// The overload of `name` whose uniform parameters take `arguments`.
Entry entryOf(Program& program, const std::string& name, const Values& arguments);

}  // namespace tercet::detail::fx
