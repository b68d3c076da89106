#pragma once

#include <tercet/core/math.h>

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "import/gltf/document.h"

namespace tercet::detail {

// Reads accessors of every form as plain arrays. `use` says in an error what the accessor was for.
class GltfAccessors {
 public:
  // Refuses a file in which any accessor lies outside its bufferView.
  explicit GltfAccessors(const GltfDocument& document);

  const tinygltf::Accessor& operator[](int index) const { return item(document_.model.accessors, index); }

  // T is made of floats, as many as the accessor's type has. They are all finite.
  template <class T>
  std::vector<T> read(int index, std::string_view use) {
    constexpr std::size_t kFloatBytes = sizeof(float);
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % kFloatBytes == 0);
    std::vector<T> values(admit(index, sizeof(T) / kFloatBytes, use));
    fillFloats(index, std::as_writable_bytes(std::span(values)), use);
    return values;
  }

  // Unsigned integers, `components` for each element.
  std::vector<std::uint32_t> readIntegers(int index, std::size_t components, std::string_view use);

  // The same as read(), with the elements run together.
  std::vector<float> readFloats(int index, std::size_t components, std::string_view use);

  // Charges joint weights and morph offsets before they are read.
  void spendInfluences(std::uint64_t count) { influences_.spend(count); }

 private:
  // Checks the type and the limits, and gives the number of elements.
  std::size_t admit(int index, std::size_t components, std::string_view use);
  void fillFloats(int index, std::span<std::byte> target, std::string_view use) const;

  const GltfDocument& document_;
  Budget numbers_{kNumberLimit};
  Budget influences_{kInfluenceLimit};
  Budget zeroFilled_{kZeroFilledLimit};
};

}  // namespace tercet::detail
