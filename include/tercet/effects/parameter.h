// The variables of an effect, and the values that a game gives them.
#pragma once

#include <tercet/core/color.h>
#include <tercet/core/image.h>

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tercet {

enum class ParameterKind : std::uint8_t { Float, Int, Bool, Texture };

// A float4x3 has 4 rows and 3 columns, and a float3 has 1 row and 3 columns.
struct ParameterType {
  ParameterKind kind = ParameterKind::Float;
  int rows = 1, columns = 1;  // 1 to 4
  int elements = 0;           // 0 unless it is an array

  // How many numbers it holds.
  std::size_t size() const;

  // As in HLSL, such as "float4x3[26]".
  std::string name() const;

  bool operator==(const ParameterType&) const = default;
};

// A number, a vector, a matrix, an array of one of those, or a texture.
class ParameterValue {
 public:
  ParameterValue() = default;
  ParameterValue(float value) : ParameterValue(static_cast<double>(value)) {}
  ParameterValue(double value);
  ParameterValue(int value);
  ParameterValue(bool value);
  ParameterValue(Vec2 value);
  ParameterValue(Vec3 value);
  ParameterValue(Vec4 value);
  ParameterValue(const char*) = delete;  // it would be taken for a bool

  // Fits a float3 or a float4. An effect that works in gamma space gets it encoded.
  ParameterValue(Color value);

  // The effect's mul(v, M) is the game's value * v. A Mat4 fits the smaller matrices too.
  ParameterValue(const Mat3& value);
  ParameterValue(const Mat4& value);

  ParameterValue(ImagePtr texture);

  // An array of any of the above but textures. On a material it may be shorter than the effect's.
  template <class T>
  ParameterValue(const std::vector<T>& elements) : ParameterValue(T{}) {
    resize(elements.size());
    for (std::size_t i = 0; i < elements.size(); ++i) setElement(i, T(elements[i]));
  }

  // Any type but a texture, from its numbers: element by element, and row by row. A wrong count stops the program.
  ParameterValue(ParameterType type, std::span<const double> numbers);

  const ParameterType& type() const { return type_; }
  std::span<const double> numbers() const;
  const ImagePtr& texture() const { return texture_; }
  bool isColor() const { return isColor_; }

  bool operator==(const ParameterValue&) const = default;

 private:
  ParameterValue(int rows, int columns, const float* numbers);
  void resize(std::size_t elements);
  void setElement(std::size_t index, const ParameterValue& element);

  ParameterType type_{};
  bool isColor_ = false;
  std::array<double, 16> single_{};  // so that only arrays allocate
  std::vector<double> array_{};
  ImagePtr texture_{};
};

// By the names of an effect's parameters.
using ParameterValues = std::map<std::string, ParameterValue, std::less<>>;

// What a file says about a variable between < and >, such as UIName, UIMin or ResourceName.
struct Annotation {
  std::string name{};
  std::string text{};             // of a string
  std::vector<double> numbers{};  // of anything else
};

// Why the engine sets a parameter.
enum class Binding : std::uint8_t {
  None,      // it does not: the parameter keeps its default until the game sets it
  Semantic,  // the file gives it a semantic
  Name,      // it has a conventional name
  Chosen,    // EffectOptions::bindings says so
};

// A global variable of an effect. Each member of a struct is one, with a name such as "lights[0].color".
struct EffectParameter {
  std::string name{};
  ParameterType type{};
  ParameterValue defaultValue{};  // zeros if the file gives none; a texture's is its ResourceName's, or null
  std::string semantic{};         // the file's, in capitals
  std::vector<Annotation> annotations{};
  Binding binding = Binding::None;
  std::string boundTo{};  // the semantic that sets it, as docs/effects.md spells it

  // In any letter case. Null if there is none.
  const Annotation* annotation(std::string_view annotationName) const;
};

}  // namespace tercet
