#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "effects/fx/token.h"

namespace tercet::detail::fx {

// The macros of one source, with a limit on all that they may expand to.
class Macros {
 public:
  // From the tokens after "#define", of which the first is a word.
  void define(std::span<const Token> tokens);
  void undefine(const std::string& name) { macros_.erase(name); }
  bool has(const std::string& name) const { return macros_.contains(name); }

  // A token from a macro's body takes the place where the macro is used.
  Tokens expand(Tokens pending, int depth = 0);

 private:
  struct Macro {
    std::unordered_map<std::string, std::size_t> parameters{};
    Tokens body{};
    bool takesArguments = false, variadic = false;
    bool active = false;  // a macro is not expanded within itself
  };
  using Arguments = std::vector<Tokens>;

  bool hasNext(Tokens& pending);
  Arguments popArguments(const Token& name, const Macro& macro, Tokens& pending);
  Tokens substitute(const Token& name, const Macro& macro, const Arguments& arguments, int depth);
  void charge(const Token& name, std::size_t bytes);

  std::unordered_map<std::string, Macro> macros_;
  std::size_t spent_ = 0;
};

}  // namespace tercet::detail::fx
