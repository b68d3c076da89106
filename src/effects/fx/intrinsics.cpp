#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "effects/fx/intrinsic_table.h"
#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

// Microsoft's compiler turns such a power into products, so a negative base keeps its sign.
constexpr int kMostMultipliedPower = 8;

Type floats(int count) { return vectorOf(Base::Float, count); }

Values allAs(Program& program, Values values, const Type& type) {
  for (Value& value : values) value = convert(program, value, type);
  return values;
}

std::string filled(std::string_view pattern, const Type& result, const Values& arguments) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
      continue;
    }
    const char which = pattern[++i];
    text += which == 'T'   ? spell(arguments[0].type)
            : which == 'R' ? spell(result)
                           : arguments[static_cast<std::size_t>(which - '0')].text;
  }
  return text;
}

Value fromPattern(Program& program, std::string_view pattern, const Type& result, const Values& arguments) {
  const auto fill = [&](const Values& own, std::string&) {
    return makeValue(program, result, filled(pattern, result, own));
  };
  for (const std::string_view argument : {"$0", "$1", "$2"}) {
    if (pattern.find(argument) != pattern.rfind(argument)) return throughHelper(program, arguments, fill);
  }
  return makeValue(program, result, filled(pattern, result, arguments));
}

double dotOf(const Numbers& a, const Numbers& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Numbers foldWholeVectors(std::string_view name, const Values& arguments) {
  Numbers a = arguments[0].numbers;
  if (name == "dot") return {dotOf(a, arguments[1].numbers)};
  if (name == "distance") std::ranges::transform(a, arguments[1].numbers, a.begin(), std::minus());
  const double length = std::sqrt(dotOf(a, a));
  if (name == "length" || name == "distance") return {length};
  if (name != "normalize" || length == 0) return {};
  for (double& component : a) component /= length;
  return a;
}

Numbers foldIntrinsic(const Intrinsic& intrinsic, const Values& arguments) {
  if (!allKnown(arguments)) return {};
  if (!intrinsic.fold) return foldWholeVectors(intrinsic.name, arguments);
  Numbers numbers = arguments[0].numbers;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    double components[3] = {};
    for (std::size_t n = 0; n < arguments.size(); ++n) components[n] = arguments[n].numbers[i];
    numbers[i] = intrinsic.fold(components);
  }
  return numbers;
}

Value callByRule(Program& program, const Intrinsic& intrinsic, const Values& arguments) {
  using enum Rule;
  const Rule rule = intrinsic.rule;
  const Type given = commonType(program, arguments);
  const Base base = rule == Same                               ? std::max(given.base, Base::Int)
                    : rule == Whole && given.base == Base::Int ? Base::Int
                    : rule == Whole || rule == FromBits        ? Base::Uint
                                                               : Base::Float;
  if (isFullMatrix(given) && rule >= FromBits) program.refuse(fmt::format("{} cannot take a matrix", intrinsic.name));
  if (intrinsic.name == "abs" && base == Base::Uint) return unary(program, "+", arguments[0]);

  return byRows(program, allAs(program, arguments, given.withBase(base)), [&](const Values& rows) {
    const Type& type = rows[0].type;
    const Type result = rule == ToScalar ? floats(1)
                                         : type.withBase(rule == ToInt      ? Base::Int
                                                         : rule == ToBool   ? Base::Bool
                                                         : rule == ToBits   ? Base::Uint
                                                         : rule == FromBits ? Base::Float
                                                                            : type.base);
    const std::string_view pattern =
        type.isScalar() && !intrinsic.scalarPattern.empty() ? intrinsic.scalarPattern : intrinsic.pattern;
    Value call = pattern.empty() ? makeValue(program, result, fmt::format("{}({})", intrinsic.name, joined(rows)))
                                 : fromPattern(program, pattern, result, rows);
    call = known(program, std::move(call), foldIntrinsic(intrinsic, rows), rows);
    const bool wholeDot = intrinsic.name == "dot" && given.base != Base::Float;
    return wholeDot ? convert(program, call, vectorOf(std::max(given.base, Base::Int))) : call;
  });
}

std::optional<Value> multipliedPower(Program& program, const Values& arguments) {
  const Value& exponent = arguments[1];
  if (!exponent.fixed || !exponent.type.isScalar() || !arguments[0].type.isNumeric()) return std::nullopt;
  const double power = exponent.numbers[0];
  if (!(power >= 1 && power <= kMostMultipliedPower && power == std::floor(power))) return std::nullopt;
  const auto product = [&](const Value& base) {
    Value result = base;
    for (int i = 1; i < power; ++i) result = binary(program, "*", result, base);
    return result;
  };
  const Value base = convert(program, arguments[0], arguments[0].type.withBase(Base::Float));
  const Value call = throughHelper(program, {base}, [&](const Values& own, std::string&) { return product(own[0]); });
  return known(program, call, base.numbers.empty() ? Numbers() : product(base).numbers, {&base, 1});
}

Value anyOrAll(Program& program, const std::string& name, const Values& arguments) {
  Value value = arguments[0];
  const Type type = commonType(program, arguments);
  if (isFullMatrix(type)) {
    return throughHelper(program, arguments, [&](const Values& own, std::string&) {
      Values rows;
      for (std::uint32_t i = 0; i < type.rows; ++i)
        rows.push_back(anyOrAll(program, name, {partOf(program, own[0], i)}));
      return anyOrAll(program, name, {assemble(program, vectorOf(Base::Bool, type.rows), rows)});
    });
  }
  value = convert(program, value, type.withBase(Base::Bool));
  const auto trues = static_cast<std::size_t>(std::ranges::count(value.numbers, 1.0));
  const Numbers numbers(value.numbers.empty() ? 0 : 1, name == "any" ? trues > 0 : trues == value.numbers.size());
  const std::string text = type.isScalar() ? value.text : fmt::format("{}({})", name, value.text);
  return known(program, makeValue(program, vectorOf(Base::Bool), text), numbers, {&value, 1});
}

Value clipped(Program& program, const std::string&, const Values& arguments) {
  return throughHelper(program, arguments, [&](const Values& own, std::string& statements) {
    const Value below = binary(program, "<", own[0], constant(program, floats(1), {0}));
    statements = fmt::format("if ({}) discard;", anyOrAll(program, "any", {below}).text);
    return Value();
  });
}

Value crossed(Program& program, const std::string&, const Values& arguments) {
  const Values both = allAs(program, arguments, floats(3));
  const Numbers &a = both[0].numbers, &b = both[1].numbers;
  Numbers numbers;
  if (allKnown(both)) numbers = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  return known(program, fromPattern(program, "cross($0, $1)", floats(3), both), numbers, both);
}

Value reinterpreted(Program& program, const std::string& name, const Values& arguments) {
  const Type given = commonType(program, arguments);
  const Base base = name == "asfloat" ? Base::Float : name == "asint" ? Base::Int : Base::Uint;
  if (isFullMatrix(given) && base != Base::Float) program.lack(fmt::format("{} cannot take a matrix", name));
  if ((given.base == Base::Float) == (base == Base::Float)) return convert(program, arguments[0], given.withBase(base));
  const Value value = convert(program, arguments[0], given.withBase(std::max(given.base, Base::Int)));
  return makeValue(program, given.withBase(base), fmt::format("{}({})", name, value.text));
}

// sincos(), modf() and frexp(), which set their later arguments.
Value withOutputs(Program& program, const std::string& name, const Values& arguments) {
  const Type type = commonType(program, {arguments.data(), 1}).withBase(Base::Float);
  if (isFullMatrix(type)) program.lack(fmt::format("{} cannot take a matrix", name));
  for (std::size_t i = 1; i < arguments.size(); ++i) noteWritten(program, arguments[i]);
  const auto body = [&](const Values& own, std::string& statements) {
    const Values x{convert(program, own[0], type)};
    const auto set = [&](std::size_t output, std::string_view pattern) {
      statements += fmt::format("{}; ", assign(program, "=", own[output], fromPattern(program, pattern, type, x)).text);
    };
    if (name == "sincos") {
      set(1, "sin($0)");
      set(2, "cos($0)");
      return Value();
    }
    set(1, name == "modf" ? "trunc($0)" : "($0 == ($T)0.0 ? ($T)0.0 : floor(log2(abs($0))) + 1.0)");
    const Values both{x[0], convert(program, own[1], type)};
    return fromPattern(program, name == "modf" ? "($0 - trunc($0))" : "($0 * exp2(-$1))", type, both);
  };
  return throughHelper(program, arguments, body, ~std::uint64_t{1});
}

Value transposed(Program& program, const std::string&, const Values& arguments) {
  const Type given = commonType(program, arguments);
  const Numbers& from = arguments[0].numbers;
  Numbers numbers(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) numbers[i % given.columns * given.rows + i / given.columns] = from[i];
  const Type type = matrixOf(given.base, given.columns, given.rows);
  return known(program, fromPattern(program, isFullMatrix(given) ? "transpose($0)" : "$0", type, arguments), numbers,
               arguments);
}

Value determinantOf(Program& program, const std::string&, const Values& arguments) {
  const Type given = commonType(program, arguments);
  if (given.rows != given.columns) program.refuse("determinant needs a square matrix");
  return fromPattern(program, given.isScalar() ? "float($0)" : "determinant($0)", floats(1), arguments);
}

Value refracted(Program& program, const std::string&, const Values& arguments) {
  const Type type = commonType(program, {arguments.data(), 2}).withBase(Base::Float);
  if (type.isScalar() || isFullMatrix(type)) program.refuse("refract needs vectors");
  return fromPattern(program, "refract($0, $1, $2)", type,
                     {convert(program, arguments[0], type), convert(program, arguments[1], type),
                      convert(program, arguments[2], floats(1))});
}

Value ofFixedTypes(Program& program, const std::string& name, const Values& arguments) {
  if (name == "lit") {
    return fromPattern(program, "float4(1.0, max($0, 0.0), $0 < 0.0 || $1 <= 0.0 ? 0.0 : pow($1, $2), 1.0)", floats(4),
                       allAs(program, arguments, floats(1)));
  }
  const Values vectors = allAs(program, arguments, floats(4));
  if (name == "dst") return fromPattern(program, "float4(1.0, $0.y * $1.y, $0.z, $1.w)", floats(4), vectors);
  return fromPattern(program, "int4($0.zyxw * 255.001953)", vectorOf(Base::Int, 4), vectors);
}

Value multipliedByName(Program& program, const std::string&, const Values& arguments) {
  return multiply(program, arguments[0], arguments[1]);
}

Value noNoise(Program& program, const std::string&, const Values&) {
  program.lack("noise() is not supported: write a function of your own, or sample a texture");
}

struct OddIntrinsic {
  std::string_view name;
  std::size_t arguments;
  Value (*call)(Program&, const std::string&, const Values&);
};

constexpr OddIntrinsic kOddIntrinsics[] = {{"all", 1, anyOrAll},
                                           {"any", 1, anyOrAll},
                                           {"asfloat", 1, reinterpreted},
                                           {"asint", 1, reinterpreted},
                                           {"asuint", 1, reinterpreted},
                                           {"clip", 1, clipped},
                                           {"cross", 2, crossed},
                                           {"D3DCOLORtoUBYTE4", 1, ofFixedTypes},
                                           {"determinant", 1, determinantOf},
                                           {"dst", 2, ofFixedTypes},
                                           {"frexp", 2, withOutputs},
                                           {"lit", 3, ofFixedTypes},
                                           {"modf", 2, withOutputs},
                                           {"mul", 2, multipliedByName},
                                           {"noise", 1, noNoise},
                                           {"refract", 3, refracted},
                                           {"sincos", 3, withOutputs},
                                           {"transpose", 1, transposed}};

const OddIntrinsic* findOdd(std::string_view name) {
  const OddIntrinsic* found = std::ranges::find(kOddIntrinsics, name, &OddIntrinsic::name);
  return found == std::end(kOddIntrinsics) ? nullptr : found;
}

}  // namespace

bool isIntrinsic(const std::string& name) { return findIntrinsic(name) || findOdd(name); }

Value callIntrinsic(Program& program, const std::string& name, const Values& arguments) {
  const OddIntrinsic* odd = findOdd(name);
  const std::size_t wanted = odd ? odd->arguments : static_cast<std::size_t>(findIntrinsic(name)->arguments);
  if (arguments.size() != wanted)
    program.refuse(fmt::format("{} takes {} arguments, not {}", name, wanted, arguments.size()));
  if (odd) return odd->call(program, name, arguments);
  if (const std::optional<Value> power = name == "pow" ? multipliedPower(program, arguments) : std::nullopt)
    return *power;
  return callByRule(program, *findIntrinsic(name), arguments);
}

// A vector is a row on the left and a column on the right. The longer of the two inner sides is cut short.
Value multiply(Program& program, const Value& left, const Value& right) {
  if (!left.type.isNumeric() || !right.type.isNumeric() || left.type.isScalar() || right.type.isScalar())
    return binary(program, "*", left, right);
  const std::size_t rows = left.type.rows, columns = right.type.matrix ? right.type.columns : 1;
  const std::size_t inner = std::min(left.type.columns, right.type.matrix ? right.type.rows : right.type.columns);
  const auto shape = [](std::size_t r, std::size_t c) {
    return matrixOf(Base::Float, static_cast<int>(r), static_cast<int>(c));
  };
  const Values both{convert(program, left, shape(rows, inner)), convert(program, right, shape(inner, columns))};

  Numbers numbers(allKnown(both) ? rows * columns : 0);
  for (std::size_t i = 0; i < numbers.size() * inner; ++i) {
    const std::size_t cell = i / inner, k = i % inner;
    numbers[cell] += both[0].numbers[cell / columns * inner + k] * both[1].numbers[k * columns + cell % columns];
  }

  const Type type =
      left.type.matrix && right.type.matrix ? shape(rows, columns) : floats(static_cast<int>(rows * columns));
  if (inner > 1 || !isFullMatrix(type)) {
    const char* pattern = inner == 1 ? "($0 * $1)" : type.isScalar() ? "dot($0, $1)" : "mul($0, $1)";
    return known(program, fromPattern(program, pattern, type, both), numbers, both);
  }
  const auto outerProduct = [&](const Values& own, std::string&) {
    Values products;
    for (std::uint32_t i = 0; i < rows; ++i)
      products.push_back(binary(program, "*", partOf(program, own[0], i), own[1]));
    return assemble(program, type, products);
  };
  return known(program, throughHelper(program, both, outerProduct), numbers, both);
}

}  // namespace tercet::detail::fx
