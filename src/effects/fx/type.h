// The types of the effect language, and how their values are laid out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tercet::detail::fx {

// The four that are numbers come in the order of promotion. half, double and min16float are Float.
enum class Base : std::uint8_t {
  Bool,
  Int,
  Uint,
  Float,
  Void,
  String,
  Struct,
  Texture,
  Sampler,
  Buffer,
  Stream,
  Other
};

// As declared. Any is Direct3D 9's plain `texture`. One-dimensional and multisampled textures and Buffers are read
// as flat pictures, and an array of cubes as one cube.
enum class Dimension : std::uint8_t { Any, Flat, Volume, Cube, Line, LineArray, FlatArray, CubeArray, Samples, List };

struct Structure;

struct Type {
  Base base = Base::Void;
  std::uint8_t rows = 1, columns = 1;  // a vector has one row; for a texture or a buffer, those of an element
  bool matrix = false;
  Base element = Base::Float;  // of a texture or a buffer; Bool for a sampler that compares
  Dimension dimension = Dimension::Any;
  std::vector<std::uint32_t> lengths{};  // of an array, outermost first
  std::shared_ptr<const Structure> structure{};

  bool isArray() const { return !lengths.empty(); }
  bool isNumeric() const { return base <= Base::Float && !isArray(); }  // a scalar, a vector or a matrix
  bool isScalar() const { return isNumeric() && rows * columns == 1; }
  bool isMatrix() const { return isNumeric() && matrix; }

  bool isResource() const { return base == Base::Texture || base == Base::Sampler; }  // or an array of them
  bool holdsResources() const;

  std::uint32_t weight() const;     // like numbers(), but everything counts for at least 1
  std::uint32_t elements() const;   // of all the array's levels; 1 if it is none
  std::uint32_t numbers() const;    // in a whole value
  std::uint32_t registers() const;  // of 16 bytes, in a block of constants
  Type item() const;                // without the outermost level of the array
  Type withBase(Base other) const;
  std::string name() const;  // such as "float4x3[72]"

  bool operator==(const Type&) const = default;
};

struct Member {
  std::string name{};
  Type type{};
  std::string semantic{};       // in capitals
  std::string interpolation{};  // such as "nointerpolation "
};

struct Structure {
  std::string name{};
  std::vector<Member> members{};
  std::uint32_t numbers = 0, registers = 0, weight = 1, depth = 1;
  bool holdsResources = false;
  std::size_t symbol = 0;
};

// A value as a flat list: element by element, member by member, and a matrix row by row, so that its fourth row is
// _41 to _44 whatever row_major or column_major said.
using Numbers = std::vector<double>;

inline constexpr std::uint32_t kRegisterBytes = 16;

Type vectorOf(Base base, int columns = 1);
Type matrixOf(Base base, int rows, int columns);

// What `number` becomes in a variable of that kind.
double roundedTo(Base base, double number);

// Likewise for each number of a value.
Numbers roundedTo(const Type& type, Numbers numbers);

// In constants every scalar, vector and row of a matrix begins a register, in the order of Numbers. This writes as much
// of a value as both `numbers` and `block` hold.
void writeNumbers(const Type& type, std::span<const double> numbers, std::span<std::byte> block);

// A part of a variable that is not a struct, though it may be an array.
struct Leaf {
  std::string name{};  // such as "lights[1].color"
  Type type{};
  std::string semantic{};  // a member's own
  std::uint32_t firstNumber = 0, firstRegister = 0;
};
std::vector<Leaf> leavesOf(const std::string& name, const Type& type);

}  // namespace tercet::detail::fx
