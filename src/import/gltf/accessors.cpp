#include "import/gltf/accessors.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace tercet::detail {
namespace {

// What one read costs however short it is, in numbers.
constexpr std::uint64_t kReadOverhead = 100;

// Evenly spaced elements in a bufferView.
struct Run {
  ByteSpan view;
  std::size_t offset = 0, count = 0, stride = 0;
  std::size_t components = 1;
  int componentType = 0;

  std::size_t elementBytes() const {
    return components *
           static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(componentType)));
  }
  std::size_t step() const { return stride > 0 ? stride : elementBytes(); }
  std::uint64_t end() const { return count == 0 ? 0 : offset + std::uint64_t{count - 1} * step() + elementBytes(); }
};

std::size_t componentsOf(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
}

Run denseRun(const GltfDocument& document, const tinygltf::Accessor& accessor) {
  return {.view = item(document.views, accessor.bufferView),
          .offset = accessor.byteOffset,
          .count = accessor.count,
          .stride = item(document.model.bufferViews, accessor.bufferView).byteStride,
          .components = componentsOf(accessor),
          .componentType = accessor.componentType};
}

Run sparseIndexRun(const GltfDocument& document, const tinygltf::Accessor& accessor) {
  return {.view = item(document.views, accessor.sparse.indices.bufferView),
          .offset = static_cast<std::size_t>(accessor.sparse.indices.byteOffset),
          .count = static_cast<std::size_t>(accessor.sparse.count),
          .componentType = accessor.sparse.indices.componentType};
}

Run sparseValueRun(const GltfDocument& document, const tinygltf::Accessor& accessor) {
  return {.view = item(document.views, accessor.sparse.values.bufferView),
          .offset = static_cast<std::size_t>(accessor.sparse.values.byteOffset),
          .count = static_cast<std::size_t>(accessor.sparse.count),
          .components = componentsOf(accessor),
          .componentType = accessor.componentType};
}

void checkRun(const Run& run, std::size_t accessor, std::string_view part) {
  if (run.step() < run.elementBytes()) {
    refuse("accessors[{}] has elements of {} bytes but a byteStride of {}", accessor, run.elementBytes(), run.stride);
  }
  if (run.end() > run.view.size()) {
    refuse("accessors[{}]{} is out of range: its {} elements end at byte {} of a bufferView of {}", accessor, part,
           run.count, run.end(), run.view.size());
  }
}

// Neither side need be aligned.
template <class Stored, class Out>
void convertAs(const Run& run, bool normalized, std::byte* target) {
  const std::size_t step = run.step();
  for (std::size_t element = 0; element < run.count; ++element) {
    const std::byte* source = run.view.data() + run.offset + element * step;
    for (std::size_t i = 0; i < run.components; ++i, target += sizeof(Out)) {
      Stored stored;
      std::memcpy(&stored, source + i * sizeof stored, sizeof stored);
      auto value = static_cast<Out>(+stored);
      if constexpr (std::is_integral_v<Stored> && std::is_same_v<Out, float>) {
        if (normalized) value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0f);
      }
      std::memcpy(target, &value, sizeof value);
    }
  }
}

template <class Out>
void convert(const Run& run, bool normalized, std::byte* target) {
  switch (run.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return convertAs<std::int8_t, Out>(run, normalized, target);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return convertAs<std::uint8_t, Out>(run, normalized, target);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return convertAs<std::int16_t, Out>(run, normalized, target);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return convertAs<std::uint16_t, Out>(run, normalized, target);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return convertAs<std::uint32_t, Out>(run, normalized, target);
    default: return convertAs<float, Out>(run, normalized, target);
  }
}

// `target` starts as zeros, which is what an accessor with no bufferView holds.
template <class Out>
void fill(const GltfDocument& document, int index, std::span<std::byte> target) {
  const tinygltf::Accessor& accessor = item(document.model.accessors, index);
  if (accessor.bufferView >= 0) convert<Out>(denseRun(document, accessor), accessor.normalized, target.data());
  if (!accessor.sparse.isSparse) return;

  const std::size_t elementBytes = componentsOf(accessor) * sizeof(Out);
  std::vector<std::uint32_t> places(static_cast<std::size_t>(accessor.sparse.count));
  std::vector<std::byte> values(places.size() * elementBytes);
  convert<std::uint32_t>(sparseIndexRun(document, accessor), false, reinterpret_cast<std::byte*>(places.data()));
  convert<Out>(sparseValueRun(document, accessor), accessor.normalized, values.data());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= accessor.count) {
      refuse("accessors[{}] has the sparse index {}, which is out of range: it has {} elements", index, places[i],
             accessor.count);
    }
    std::memcpy(&target[places[i] * elementBytes], &values[i * elementBytes], elementBytes);
  }
}

}  // namespace

GltfAccessors::GltfAccessors(const GltfDocument& document) : document_(document) {
  for (std::size_t i = 0; i < document.model.accessors.size(); ++i) {
    const tinygltf::Accessor& accessor = document.model.accessors[i];
    if (accessor.bufferView >= 0) checkRun(denseRun(document, accessor), i, "");
    if (!accessor.sparse.isSparse) continue;
    if (std::cmp_greater(accessor.sparse.count, accessor.count)) {
      refuse("accessors[{}].sparse is out of range: it replaces {} of {} elements", i, accessor.sparse.count,
             accessor.count);
    }
    checkRun(sparseIndexRun(document, accessor), i, ".sparse.indices");
    checkRun(sparseValueRun(document, accessor), i, ".sparse.values");
  }
}

std::vector<std::uint32_t> GltfAccessors::readIntegers(int index, std::size_t components, std::string_view use) {
  const int type = (*this)[index].componentType;
  if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE && type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
      type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    refuse("accessors[{}] ({}) must hold unsigned integers, not componentType {}", index, use, type);
  }
  std::vector<std::uint32_t> values(admit(index, components, use) * components);
  fill<std::uint32_t>(document_, index, std::as_writable_bytes(std::span(values)));
  return values;
}

std::vector<float> GltfAccessors::readFloats(int index, std::size_t components, std::string_view use) {
  std::vector<float> values(admit(index, components, use) * components);
  fillFloats(index, std::as_writable_bytes(std::span(values)), use);
  return values;
}

std::size_t GltfAccessors::admit(int index, std::size_t components, std::string_view use) {
  const tinygltf::Accessor& accessor = (*this)[index];
  if (componentsOf(accessor) != components || accessor.type == TINYGLTF_TYPE_MAT2) {
    refuse("accessors[{}] ({}) must have the type {}", index, use,
           components == 1    ? "SCALAR"
           : components == 16 ? "MAT4"
                              : fmt::format("VEC{}", components));
  }
  if (accessor.bufferView < 0) zeroFilled_.spend(accessor.count);
  numbers_.spend(kReadOverhead + std::uint64_t{accessor.count} * components);
  return accessor.count;
}

void GltfAccessors::fillFloats(int index, std::span<std::byte> target, std::string_view use) const {
  fill<float>(document_, index, target);
  for (std::size_t at = 0; at < target.size(); at += sizeof(float)) {
    float value = 0;
    std::memcpy(&value, &target[at], sizeof value);
    if (!std::isfinite(value)) {
      refuse("accessors[{}] ({}) holds a NaN or infinite number in element {}", index, use,
             at / sizeof(float) / componentsOf((*this)[index]));
    }
  }
}

}  // namespace tercet::detail
