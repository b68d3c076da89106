// A saved game's assets and prefabs. They are spelt as in a level, which has one more key, "kept": lists of them.
#pragma once

#include <map>

#include "levels/saving.h"

namespace tercet::detail {

// Gives each a number, or kNone for null.
class AssetKeeper {
 public:
  explicit AssetKeeper(World& world);

  std::uint32_t asset(const Value& value);  // a mesh, material, effect or shape
  std::uint32_t image(const ImagePtr& picture);
  std::uint32_t parameters(const ParameterValues& values);
  std::uint32_t screenEffects(std::span<const ScreenEffect> effects);
  std::uint32_t prefab(const Prefab& held, const ClassView& holder);

  // What could not be described since the last call.
  std::vector<std::string> takeLosses() { return writer_.takeLosses(); }

  Result<std::string> text(Losses& losses) &&;

 private:
  using Key = std::tuple<const void*, Shape::Kind, std::array<std::uint32_t, 6>>;
  static Key keyOf(const Value& value);

  AssetWriter writer_;
  std::map<Key, std::uint32_t> numbers_;
  std::vector<Value> held_;  // so that no other takes the address of one
  JsonValue assets_ = JsonValue::list(), images_ = JsonValue::list();
  JsonValue parameters_ = JsonValue::list(), screenEffects_ = JsonValue::list();
  Blueprint holders_;
};

// By those numbers.
struct KeptAssets {
  std::vector<Value> assets{};
  std::vector<ImagePtr> images{};
  std::vector<ParameterValues> parameters{};
  std::vector<std::vector<ScreenEffect>> screenEffects{};
  std::vector<Prefab> prefabs{};

  // The error has no file.
  static Result<KeptAssets> read(World& world, std::string_view text);

  // An empty one for a number that it lacks.
  template <class T>
  static T at(const std::vector<T>& list, std::uint32_t number) {
    return number < list.size() ? list[number] : T();
  }
};

}  // namespace tercet::detail
