// Making, taking apart and converting expressions. All of these may throw a Failure.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "effects/fx/program.h"

namespace tercet::detail::fx {

using Values = std::vector<Value>;

// --- spelling.cpp

// Without the lengths of an array. A matrix of one row or column is a vector in the generated text.
std::string spell(const Type& type);
bool isFullMatrix(const Type& type);
TextureKind kindOf(Dimension dimension);

// One of the variables that stand for a resource; those that are not read cost nothing. A sampler brings a texture of
// each kind that tex2D() and the like could read through it. A texture has a twin for comparisons, since glslang loses
// track of a parameter that is read both ways.
struct Part {
  std::string type{}, suffix{};
};
std::vector<Part> partsOf(const Type& type);
std::string replaced(const std::string& text, char placeholder, const std::string& with);

// Such as "float4 name[3]": one for each part, each after `prefix`, with `separator` between them.
std::string declaration(const Type& type, const std::string& name, const std::string& prefix = "",
                        const std::string& separator = "; ");
std::string argumentText(const Value& value);  // with commas between the parts
std::string joined(std::span<const Value> values);
std::string literal(const Type& type, std::span<const double> numbers);  // in braces for an array or a struct
std::string memberName(const Member& member);

// --- values.cpp

Value makeValue(Program& program, Type type, std::string text);
Value constant(Program& program, Type type, Numbers numbers);  // zeros make up the count
Value named(Type type, const std::string& name);               // a variable that can be written

// Gives `result` the `numbers` that were worked out from `sources`, and if they are all constants makes it one.
Value known(Program& program, Value result, Numbers numbers, std::span<const Value> sources);
bool allKnown(std::span<const Value> values);

// The elements of an array, members of a struct, rows of a matrix or scalars of a vector.
std::uint32_t countParts(const Type& type);
Value partOf(Program& program, const Value& value, std::uint32_t index);
Value swizzled(Program& program, const Value& value, std::span<const int> components);
Value indexed(Program& program, const Value& value, const Value& index);
Value memberOf(Program& program, const Value& value, const std::string& name);

// Statements that set all the numbers of `target` to zero.
std::string zeroed(Program& program, const Value& target);

// A statement that sets `target` to `value`, whose text may be in braces.
std::string initialised(const Value& target, const Value& value);

// Calls a generated function, so that each argument is worked out once however often `body` uses it. `body` is given
// the parameters and returns the result; it may add statements that come first. Bit n of `inOut` passes argument n
// both ways.
using HelperBody = FunctionRef<Value(const Values& parameters, std::string& statements)>;
Value throughHelper(Program& program, const Values& arguments, HelperBody body, std::uint64_t inOut = 0);

// A function's head. An array that it returns is given a name.
std::string functionHead(Program& program, const Type& result, const std::string& name, const std::string& parameters);

// Calls `call` for each element that an index into an array of resources could choose, and selects the result.
Value forEachChoice(Program& program, const Values& arguments, FunctionRef<Value(const Values&)> call);

// --- conversions.cpp

// 0 for the same type, and more the more is changed or lost; nothing if it cannot be done without a cast.
std::optional<int> conversionCost(const Type& from, const Type& to);
Value convert(Program& program, const Value& value, const Type& type);
Value cast(Program& program, const Value& value, const Type& type);

// From (0, 0, 0, 1), for a scalar or a vector that is too short.
Value padded(Program& program, const Value& value, const Type& type);

// From the numbers of `items`, in order. The text of an array or a struct is in braces, for a declaration.
Value assemble(Program& program, const Type& type, const Values& items);
Value construct(Program& program, const Type& type, const Values& arguments);

// The shape and the kind of number to which an operation on all of them converts each.
Type commonType(Program& program, std::span<const Value> values);

// --- operators.cpp

// Applies `operation` to scalars or vectors, row by row if `values`, which have one shape, are matrices.
Value byRows(Program& program, const Values& values, FunctionRef<Value(const Values&)> operation);

Value unary(Program& program, const std::string& operation, const Value& value);
Value binary(Program& program, const std::string& operation, const Value& left, const Value& right);
Value conditional(Program& program, const Value& condition, const Value& yes, const Value& no);
Value assign(Program& program, const std::string& operation, const Value& target, const Value& value);  // "=", "+="
Value stepped(Program& program, const std::string& operation, const Value& target, bool after);         // "++"
void noteWritten(Program& program, const Value& target);

// --- calls.cpp, intrinsics.cpp and texture_reads.cpp

Value callByName(Program& program, const std::string& name, const Values& arguments);
Value callFunction(Program& program, const Function& function, Values arguments);
bool isIntrinsic(const std::string& name);
Value callIntrinsic(Program& program, const std::string& name, const Values& arguments);
Value multiply(Program& program, const Value& left, const Value& right);  // mul()
bool isLegacyRead(const std::string& name);                               // tex2D() and its like
Value legacyRead(Program& program, const std::string& name, const Values& arguments);
Value callMethod(Program& program, const Value& object, const std::string& name, const Values& arguments);

}  // namespace tercet::detail::fx
