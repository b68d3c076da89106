#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

bool isComparison(std::string_view operation) {
  return operation == "<" || operation == ">" || operation == "<=" || operation == ">=" || operation == "==" ||
         operation == "!=";
}
bool isLogical(std::string_view operation) { return operation == "&&" || operation == "||"; }
bool isShift(std::string_view operation) { return operation == "<<" || operation == ">>"; }
bool isBitwise(std::string_view operation) {
  return operation == "&" || operation == "|" || operation == "^" || isShift(operation);
}

bool compared(std::string_view operation, double a, double b) {
  if (operation == "&&") return a != 0 && b != 0;
  if (operation == "||") return a != 0 || b != 0;
  if (operation == "!=") return a != b;
  return (operation[0] == '<' && a < b) || (operation[0] == '>' && a > b) || (operation.back() == '=' && a == b);
}

// The low 32 bits are right. As in Direct3D, dividing by zero sets them all.
std::uint32_t foldWhole(char operation, std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint32_t>(a), y = static_cast<std::uint32_t>(b);
  switch (operation) {
    case '+': return x + y;
    case '-': return x - y;
    case '*': return x * y;
    case '/': return b == 0 ? ~0u : static_cast<std::uint32_t>(a / b);
    case '%': return b == 0 ? ~0u : static_cast<std::uint32_t>(a % b);
    case '&': return x & y;
    case '|': return x | y;
    case '^': return x ^ y;
    case '<': return x << (y & 31);
    default: return static_cast<std::uint32_t>(a >> (y & 31));
  }
}

double foldBinary(std::string_view operation, Base base, double a, double b) {
  if (isComparison(operation) || isLogical(operation)) return compared(operation, a, b);
  if (base != Base::Float) return foldWhole(operation[0], static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
  switch (operation[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b == 0 ? a * std::copysign(HUGE_VAL, b) : a / b;
    default: return std::fmod(a, b);
  }
}

// To which both sides are converted.
Type operandType(Program& program, const std::string& operation, const Value& left, const Value& right) {
  const Type common = commonType(program, Values{{left.type}, {right.type}});
  if (isLogical(operation)) return common.withBase(Base::Bool);
  if (isBitwise(operation) && common.base == Base::Float)
    program.refuse(fmt::format("{} needs whole numbers", operation));
  return common.withBase(std::max(Base::Int, isShift(operation) ? left.type.base : common.base));
}

void requireWritable(Program& program, const Value& target) {
  if (target.type.isResource() && target.writable) return;
  if (!target.writable || (target.type.base > Base::Float && target.type.base != Base::Struct))
    program.refuse("this cannot be assigned to");
}

// For anything but a scalar or a vector glslang would branch, which is not valid among the arguments of a texture read.
Value selection(Program& program, const Value& test, const Value& yes, const Value& no) {
  if (yes.type.isNumeric() && !isFullMatrix(yes.type))
    return makeValue(program, yes.type, fmt::format("({} ? {} : {})", test.text, yes.text, no.text));
  return throughHelper(program, {test, yes, no}, [](const Values& own, std::string& statements) {
    statements = "if (p0) p2 = p1; ";
    return own[2];
  });
}

Value assignPieces(Program& program, const Value& target, const Value& value) {
  Values arguments{value};
  for (const std::string& piece : target.pieces) arguments.push_back({vectorOf(target.type.base), piece});
  const auto scatter = [&](const Values& own, std::string& statements) {
    for (std::uint32_t i = 1; i < own.size(); ++i)
      statements += fmt::format("{} = {}; ", own[i].text, partOf(program, own[0], i - 1).text);
    return own[0];
  };
  return throughHelper(program, arguments, scatter, ~std::uint64_t{1});
}

Value assignResource(Program& program, const Value& target, const Value& value) {
  if (target.choices + value.choices > 0) program.lack("here an array of textures or samplers needs a constant index");
  std::string text;
  for (const Part& part : partsOf(target.type)) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : "; ", replaced(target.text, kPart, part.suffix),
                        replaced(value.text, kPart, part.suffix));
  }
  return makeValue(program, {}, std::move(text));
}

}  // namespace

Value byRows(Program& program, const Values& values, FunctionRef<Value(const Values&)> operation) {
  const Type& type = values[0].type;
  if (!isFullMatrix(type)) return operation(values);
  const auto eachRow = [&](const Values& matrices) {
    Values results;
    for (std::uint32_t row = 0; row < type.rows; ++row) {
      Values rows;
      rows.reserve(matrices.size());
      for (const Value& matrix : matrices) rows.push_back(partOf(program, matrix, row));
      results.push_back(operation(rows));
    }
    return assemble(program, type, results);
  };
  const Value result = throughHelper(program, values, [&](const Values& own, std::string&) { return eachRow(own); });
  return known(program, result, allKnown(values) ? eachRow(values).numbers : Numbers(), values);
}

Value unary(Program& program, const std::string& operation, const Value& value) {
  const Type given = commonType(program, {&value, 1});
  if (operation == "~" && given.base == Base::Float) program.refuse("~ needs a whole number");
  return byRows(program, {value}, [&](const Values& rows) {
    const Type type = rows[0].type.withBase(operation == "!" ? Base::Bool : std::max(given.base, Base::Int));
    const Value operand = convert(program, rows[0], type);
    Numbers numbers = operand.numbers;
    for (double& n : numbers) n = operation == "!" ? n == 0 : operation == "~" ? -n - 1 : operation == "-" ? -n : n;
    std::string text = operation == "+" ? operand.text : fmt::format("({}{})", operation, operand.text);
    return known(program, makeValue(program, type, std::move(text)), std::move(numbers), {&operand, 1});
  });
}

Value binary(Program& program, const std::string& operation, const Value& left, const Value& right) {
  const Type type = operandType(program, operation, left, right);
  const auto spelled = [&](const Type& result, const Value& a, const Value& b) {
    return makeValue(program, result, fmt::format("({} {} {})", a.text, operation, b.text));
  };

  // glslang gets these right as they are.
  if (isFullMatrix(type) && (left.numbers.empty() || right.numbers.empty())) {
    const auto operand = [&](const Value& value) {
      return convert(program, value, operation == "*" && value.type.isScalar() ? vectorOf(Base::Float) : type);
    };
    if (operation == "+" || operation == "-" || (operation == "*" && (left.type.isScalar() || right.type.isScalar())))
      return spelled(type, operand(left), operand(right));
  }

  return byRows(program, {convert(program, left, type), convert(program, right, type)}, [&](const Values& rows) {
    const Type row = isLogical(operation) ? rows[0].type.withBase(Base::Bool) : rows[0].type;
    const Value a = convert(program, rows[0], row), b = convert(program, rows[1], row);
    Numbers numbers = allKnown(rows) ? a.numbers : Numbers();
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = foldBinary(operation, row.base, numbers[i], b.numbers[i]);
    return known(program, spelled(isComparison(operation) ? row.withBase(Base::Bool) : row, a, b), std::move(numbers),
                 rows);
  });
}

Value conditional(Program& program, const Value& condition, const Value& yes, const Value& no) {
  const bool numeric = yes.type.isNumeric();
  if (yes.type.holdsResources()) program.lack(fmt::format("?: cannot choose a {}", yes.type.name()));
  Type type = numeric ? commonType(program, Values{{yes.type}, {no.type}}) : yes.type;
  if (numeric) type = commonType(program, Values{{type}, {condition.type}}).withBase(type.base);

  const auto choose = [&](const Values& own) {
    const Value test = convert(
        program, own[0], own[0].type.isNumeric() && numeric ? own[0].type.withBase(Base::Bool) : vectorOf(Base::Bool));
    Numbers numbers = allKnown(own) ? own[1].numbers : Numbers();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (test.numbers[test.type.isScalar() ? 0 : i] == 0) numbers[i] = own[2].numbers[i];
    }
    return known(program, selection(program, test, own[1], own[2]), std::move(numbers), own);
  };
  const Value a = convert(program, yes, type), b = convert(program, no, type);
  if (!numeric || condition.type.isScalar()) return choose({condition, a, b});
  return byRows(program, {convert(program, condition, type.withBase(Base::Bool)), a, b}, choose);
}

void noteWritten(Program& program, const Value& target) {
  requireWritable(program, target);
  if (target.root) program.symbols[*target.root].written = true;
}

Value assign(Program& program, const std::string& operation, const Value& target, const Value& value) {
  noteWritten(program, target);
  const auto spelled = [&](const Value& converted) {
    return makeValue(program, target.type, fmt::format("({} {} {})", target.text, operation, converted.text));
  };
  if (operation == "=") {
    const Value converted = convert(program, value, target.type);
    if (target.type.isResource()) return assignResource(program, target, converted);
    return target.pieces.empty() ? spelled(converted) : assignPieces(program, target, converted);
  }

  // The sum is worked out in the wider of the two types, and only then converted.
  const std::string inner = operation.substr(0, operation.size() - 1);
  if (!target.pieces.empty()) return assign(program, "=", target, binary(program, inner, target, value));
  if (operandType(program, inner, target, value) == target.type && !isFullMatrix(target.type))
    return spelled(convert(program, value, target.type));
  const auto update = [&](const Values& own, std::string&) {
    return assign(program, "=", own[0], binary(program, inner, own[0], own[1]));
  };
  return throughHelper(program, {target, value}, update, 1);
}

Value stepped(Program& program, const std::string& operation, const Value& target, bool after) {
  noteWritten(program, target);
  if (!target.type.isNumeric() || target.type.base == Base::Bool || !target.pieces.empty())
    program.refuse(fmt::format("{} cannot be applied to this {}", operation, target.type.name()));
  return makeValue(program, target.type, '(' + (after ? target.text + operation : operation + target.text) + ')');
}

}  // namespace tercet::detail::fx
