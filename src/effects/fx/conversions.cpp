#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "effects/fx/values.h"

namespace tercet::detail::fx {
namespace {

// What a conversion costs. Changing the shape outweighs changing the kind of number in every argument of a call.
constexpr int kPromotion = 1, kOtherKind = 2, kReshaping = 16, kSpreading = 64, kTruncation = 256;

// The time that the optimiser takes grows with the square of this.
constexpr std::uint32_t kMaxAssembledNumbers = 4096;

int countOf(const Type& type) { return type.rows * type.columns; }

std::optional<int> shapeCost(const Type& from, const Type& to) {
  if (from.rows == to.rows && from.columns == to.columns && from.matrix == to.matrix) return 0;
  if (from.isScalar()) return kSpreading;
  const int truncation = kTruncation + kReshaping * (countOf(from) - countOf(to));
  if (to.isScalar()) return truncation;
  if (isFullMatrix(from) && to.matrix && from.rows >= to.rows && from.columns >= to.columns) return truncation;
  if (isFullMatrix(from) && isFullMatrix(to)) return std::nullopt;
  if (countOf(from) == countOf(to)) return kReshaping;
  if (!isFullMatrix(from) && !isFullMatrix(to) && countOf(from) > countOf(to)) return truncation;
  return std::nullopt;
}

bool sameResource(const Type& from, const Type& to) {
  if (from.base != to.base || from.lengths != to.lengths) return false;
  return from.base == Base::Texture ? kindOf(from.dimension) == kindOf(to.dimension) : from.element == to.element;
}

Value firstComponents(Program& program, const Value& value, int count) {
  if (countOf(value.type) == count) return value;
  std::vector<int> components(static_cast<std::size_t>(count));
  if (!value.type.isScalar()) std::iota(components.begin(), components.end(), 0);
  return swizzled(program, value, components);
}

// Where neither is a full matrix.
Value convertFlat(Program& program, const Value& value, const Type& type) {
  const Value shaped = firstComponents(program, value, countOf(type));
  const bool sameKind = value.type.base == type.base;
  Value result = makeValue(program, type, sameKind ? shaped.text : fmt::format("{}({})", spell(type), shaped.text));
  return known(program, std::move(result), shaped.numbers, {&shaped, 1});
}

// Makes a value of `type` from `pick`, which uses its argument more than once.
Value rebuilt(Program& program, const Value& value, const Type& type, FunctionRef<Values(const Value&)> pick) {
  Value worked = value.numbers.empty() ? Value() : assemble(program, type, pick(value));
  if (worked.fixed && type.isNumeric()) return worked;
  Value result = throughHelper(program, {value},
                               [&](const Values& own, std::string&) { return assemble(program, type, pick(own[0])); });
  return known(program, std::move(result), worked.numbers, {&value, 1});
}

// Hands out the numbers of a list of values in pieces that are as large as can be.
class Supply {
 public:
  Supply(Program& program, const Values& items) : program_(program), pending_(items.rbegin(), items.rend()) {}

  std::string take(const Type& type) {
    if (!pending_.empty() && (pending_.back().type == type || type.isResource()))
      return argumentText(convert(program_, pop(), type));
    if (type.isNumeric() && !isFullMatrix(type)) return takeFlat(type);
    if (type.base > Base::Float && type.base != Base::Struct) program_.refuse("expected a value of its own type");

    const bool ofStruct = type.base == Base::Struct && !type.isArray();
    const Type item = type.isArray() ? type.item() : vectorOf(type.base, type.columns);
    std::string text;
    for (std::uint32_t i = 0; i < countParts(type); ++i)
      text.append(i > 0 ? ", " : "").append(take(ofStruct ? type.structure->members[i].type : item));
    return type.isNumeric() ? fmt::format("{}({})", spell(type), text)
                            : fmt::format("{{{}}}", text.empty() ? "0" : text);
  }

 private:
  Value pop() {
    if (pending_.empty()) program_.refuse("there are too few values");
    Value value = std::move(pending_.back());
    pending_.pop_back();
    return value;
  }

  std::string takeFlat(const Type& type) {
    Values pieces;
    for (int wanted = countOf(type); wanted > 0;) {
      const Value next = pop();
      if (next.type.isNumeric() && !isFullMatrix(next.type) && countOf(next.type) <= wanted) {
        wanted -= countOf(next.type);
        pieces.push_back(convert(program_, next, next.type.withBase(type.base)));
      } else if (next.type.base <= Base::Float || next.type.base == Base::Struct) {
        for (std::uint32_t i = countParts(next.type); i-- > 0;) pending_.push_back(partOf(program_, next, i));
      } else {
        program_.refuse(fmt::format("expected a number, not a {}", next.type.name()));
      }
    }
    return pieces.size() == 1 ? pieces[0].text : fmt::format("{}({})", spell(type), joined(pieces));
  }

  Program& program_;
  Values pending_;  // the next is last
};

Value assembleFirst(Program& program, const Type& type, const Values& items) {
  Numbers numbers;
  if (allKnown(items) && !type.holdsResources()) {
    for (const Value& item : items) numbers.insert(numbers.end(), item.numbers.begin(), item.numbers.end());
    if (numbers.size() < type.numbers()) program.refuse("there are too few values");
    numbers.resize(type.numbers());
    if (std::ranges::all_of(items, &Value::fixed)) return constant(program, type, std::move(numbers));
  }
  if (type.numbers() > kMaxAssembledNumbers)
    program.refuse(fmt::format("a list or a cast that is not constant is limited to {} numbers", kMaxAssembledNumbers));
  return known(program, makeValue(program, type, Supply(program, items).take(type)), std::move(numbers), items);
}

void requireNumbers(Program& program, const Type& type, const Values& items) {
  std::uint64_t given = 0;
  for (const Value& item : items) given += item.type.numbers();
  if (given != type.numbers())
    program.refuse(fmt::format("a {} needs {} numbers, not {}", type.name(), type.numbers(), given));
}

}  // namespace

std::optional<int> conversionCost(const Type& from, const Type& to) {
  if (from == to) return 0;
  if (from.isResource()) return sameResource(from, to) ? std::optional(kPromotion) : std::nullopt;
  if (!from.isNumeric() || !to.isNumeric()) {
    const bool alike = !from.holdsResources() && !to.holdsResources() && from.numbers() == to.numbers();
    return alike && from.numbers() > 0 && from.isArray() == to.isArray() && from.isNumeric() == to.isNumeric()
               ? std::optional(kTruncation)
               : std::nullopt;
  }
  const std::optional<int> shape = shapeCost(from, to);
  if (!shape) return std::nullopt;
  const bool whole = from.base != Base::Float && to.base != Base::Float && to.base != Base::Bool;
  return *shape + (from.base == to.base ? 0 : whole ? kPromotion : kOtherKind);
}

Value convert(Program& program, const Value& value, const Type& type) {
  if (!conversionCost(value.type, type))
    program.refuse(fmt::format("cannot convert a {} to a {}", value.type.name(), type.name()));
  return cast(program, value, type);
}

Value cast(Program& program, const Value& value, const Type& type) {
  const Type& from = value.type;
  if (from == type || (from.isResource() && sameResource(from, type))) {
    Value same = value;
    same.type = type;
    program.charge(same.text.size() + same.numbers.size());
    return same;
  }
  const bool numeric = from.isNumeric() && type.isNumeric();
  if (from.holdsResources() || type.holdsResources() || from.numbers() == 0 ||
      (numeric ? !shapeCost(from, type) : !from.isScalar() && from.numbers() < type.numbers())) {
    program.refuse(fmt::format("cannot convert a {} to a {}", from.name(), type.name()));
  }
  if (numeric && !isFullMatrix(from) && !isFullMatrix(type)) return convertFlat(program, value, type);
  if (from.isScalar() && value.fixed && !type.isNumeric()) {
    Value filled = constant(program, type, Numbers(type.numbers(), value.numbers[0]));
    return known(program, throughHelper(program, {}, [&](const Values&, std::string&) { return filled; }),
                 filled.numbers, {});
  }

  if (from.isScalar()) program.charge((value.text.size() + sizeof(Value)) * type.numbers());
  const bool corner = isFullMatrix(from) && type.isMatrix() && from.rows >= type.rows && from.columns >= type.columns;
  return rebuilt(program, value, type, [&](const Value& source) {
    if (from.isScalar()) return Values(type.numbers(), source);
    Values items;
    for (std::uint32_t row = 0; corner && row < type.rows; ++row)
      items.push_back(firstComponents(program, partOf(program, source, row), type.columns));
    if (corner) return items;
    return from.numbers() == type.numbers() ? Values{source} : Values{assembleFirst(program, type, {source})};
  });
}

Value padded(Program& program, const Value& value, const Type& type) {
  if (!value.type.isNumeric() || isFullMatrix(value.type) || countOf(value.type) >= countOf(type))
    return convert(program, value, type);
  Values items{value};
  for (int i = countOf(value.type); i < countOf(type); ++i)
    items.push_back(constant(program, vectorOf(type.base), {i == 3 ? 1.0 : 0.0}));
  return assemble(program, type, items);
}

Value assemble(Program& program, const Type& type, const Values& items) {
  requireNumbers(program, type, items);
  return assembleFirst(program, type, items);
}

Value construct(Program& program, const Type& type, const Values& arguments) {
  if (!type.isNumeric()) program.refuse(fmt::format("a {} has no constructor", type.name()));
  if (arguments.size() == 1 && arguments[0].type.isScalar()) return cast(program, arguments[0], type);
  Value result = assemble(program, type, arguments);

  const auto isWholePiece = [&](const Value& argument) {
    return argument.type.isNumeric() && !isFullMatrix(argument.type) &&
           (!isFullMatrix(type) || argument.type.isScalar() || arguments.size() == type.rows);
  };
  if (!result.fixed && !std::ranges::all_of(arguments, isWholePiece)) {
    const auto body = [&](const Values& own, std::string&) { return assemble(program, type, own); };
    result.text = throughHelper(program, arguments, body).text;
  }

  result.writable = !type.matrix && std::ranges::all_of(arguments, [&](const Value& argument) {
    return argument.writable && argument.pieces.empty() && isWholePiece(argument) && !argument.type.matrix &&
           argument.type.base == type.base;
  });
  for (std::size_t i = 0; result.writable && i < arguments.size(); ++i) {
    if (arguments[i].root) result.root = arguments[i].root;
    for (std::uint32_t part = 0; part < countParts(arguments[i].type); ++part) {
      const int component[] = {static_cast<int>(part)};
      result.pieces.push_back(swizzled(program, arguments[i], component).text);
    }
  }
  return result;
}

Type commonType(Program& program, std::span<const Value> values) {
  Type common = vectorOf(Base::Bool);
  Base base = Base::Bool;
  for (const Value& value : values) {
    const Type& type = value.type;
    if (!type.isNumeric()) program.refuse(fmt::format("expected a number, not a {}", type.name()));
    base = std::max(base, type.base);
    if (type.isScalar()) continue;
    if (common.isScalar()) {
      common = type;
    } else if (common.matrix && type.matrix) {
      common = matrixOf(base, std::min(common.rows, type.rows), std::min(common.columns, type.columns));
    } else {
      common = vectorOf(base, std::min(countOf(common), countOf(type)));
    }
  }
  return common.withBase(base);
}

}  // namespace tercet::detail::fx
