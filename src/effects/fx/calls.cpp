#include <fmt/core.h>

#include <algorithm>

#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

// A function of the user's that is named after an intrinsic is called only if no argument has to change its shape.
constexpr int kMostCostBesideIntrinsic = 15;

std::optional<int> callCost(const Function& function, const Values& arguments) {
  const std::vector<Parameter>& parameters = function.parameters;
  if (arguments.size() > parameters.size()) return std::nullopt;
  int total = 0;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (i >= arguments.size()) {
      if (!parameter.fallback) return std::nullopt;
      continue;
    }
    const std::optional<int> cost = parameter.in ? conversionCost(arguments[i].type, parameter.member.type)
                                                 : conversionCost(parameter.member.type, arguments[i].type);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

std::string typeList(const Values& arguments) {
  std::string text;
  for (const Value& argument : arguments) text.append(text.empty() ? "" : ", ").append(argument.type.name());
  return text;
}

// For when an out parameter's type is not its argument's.
Value callWithCopies(Program& program, const Function& function, const Values& arguments) {
  std::uint64_t outs = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) outs |= std::uint64_t{function.parameters[i].out} << i;
  const auto body = [&](const Values& own, std::string& statements) {
    Values passed = own;
    std::string after;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Type& type = function.parameters[i].member.type;
      if (!function.parameters[i].out || own[i].type == type) continue;
      passed[i] = named(type, fmt::format("copy{}", i));
      const std::string first = function.parameters[i].in ? " = " + convert(program, own[i], type).text : "";
      statements += fmt::format("{}{}; ", declaration(type, passed[i].text), first);
      after += fmt::format("{}; ", assign(program, "=", own[i], passed[i]).text);
    }
    const Value call = callFunction(program, function, passed);
    const bool returns = call.type.base != Base::Void;
    statements += fmt::format("{}{}; {}", returns ? declaration(call.type, "called") + " = " : "", call.text, after);
    return returns ? named(call.type, "called") : Value();
  };
  return throughHelper(program, arguments, body, outs);
}

}  // namespace

Value callFunction(Program& program, const Function& function, Values arguments) {
  bool needsCopies = false;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    if (i == arguments.size()) arguments.push_back(parameter.fallback.value_or(Value()));
    if (!parameter.out) {
      arguments[i] = convert(program, arguments[i], parameter.member.type);
    } else if (parameter.member.type.base != Base::Stream) {
      if (!arguments[i].writable || !arguments[i].pieces.empty())
        program.refuse(fmt::format(R"(the out parameter "{}" needs a variable)", parameter.member.name));
      noteWritten(program, arguments[i]);
      needsCopies |= arguments[i].type != parameter.member.type;
    }
  }
  return forEachChoice(program, arguments, [&](const Values& chosen) {
    if (needsCopies) return callWithCopies(program, function, chosen);
    return makeValue(program, function.result.type,
                     fmt::format("{}({})", mark(Mark::Name, function.symbol), joined(chosen)));
  });
}

Value callByName(Program& program, const std::string& name, const Values& arguments) {
  const bool builtIn = isIntrinsic(name) || isLegacyRead(name);
  const auto overloads = program.functions.find(name);
  const Function* best = nullptr;
  std::optional<int> least;
  if (overloads != program.functions.end()) {
    for (const Function& function : overloads->second) {
      const std::optional<int> cost = callCost(function, arguments);
      program.charge(arguments.size() + 1);
      if (!cost || (least && *cost >= *least) || (builtIn && *cost > kMostCostBesideIntrinsic)) continue;
      least = cost;
      best = &function;
    }
  }
  if (best) return callFunction(program, *best, arguments);
  if (builtIn) return (isLegacyRead(name) ? legacyRead : callIntrinsic)(program, name, arguments);
  if (overloads == program.functions.end()) program.refuse(fmt::format(R"(there is no function "{}")", name));
  program.refuse(fmt::format(R"(no function "{}" takes ({}))", name, typeList(arguments)));
}

}  // namespace tercet::detail::fx
