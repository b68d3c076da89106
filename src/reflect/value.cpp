#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>
#include <tercet/reflect/value_type.h>

namespace tercet {
namespace {

using detail::ValueStorage;

template <std::size_t... Index>
ValueStorage copyOfStored(std::size_t index, const void* stored, std::index_sequence<Index...>) {
  using Copy = ValueStorage (*)(const void*);
  static constexpr Copy kCopies[] = {[](const void* from) {
    return ValueStorage(std::in_place_index<Index>,
                        *static_cast<const std::variant_alternative_t<Index, ValueStorage>*>(from));
  }...};
  return kCopies[index](stored);
}

struct ValueText {
  std::string operator()(std::monostate) const { return "nothing"; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::int64_t value) const { return fmt::format("{}", value); }
  std::string operator()(float value) const { return fmt::format("{}", value); }
  std::string operator()(const std::string& value) const { return fmt::format("\"{}\"", value); }
  std::string operator()(Vec2 v) const { return fmt::format("({}, {})", v.x, v.y); }
  std::string operator()(Vec3 v) const { return fmt::format("({}, {}, {})", v.x, v.y, v.z); }
  std::string operator()(Color c) const { return fmt::format("colour ({}, {}, {}, {})", c.r, c.g, c.b, c.a); }
  std::string operator()(Quat q) const { return fmt::format("rotation ({}, {}, {}, {})", q.x, q.y, q.z, q.w); }
  std::string operator()(const Ref<Spatial>& object) const { return object ? object->path() : "no object"; }
  std::string operator()(const MeshPtr& mesh) const { return mesh ? named("mesh", mesh->model().name()) : "no mesh"; }
  std::string operator()(const MaterialPtr& m) const { return m ? named("material", m->name) : "no material"; }
  std::string operator()(const EffectPtr& e) const { return e ? named("effect", e->name()) : "no effect"; }
  std::string operator()(const Shape& shape) const { return shape ? "a shape" : "no shape"; }

  static std::string named(std::string_view kind, std::string_view name) {
    return name.empty() ? fmt::format("an unnamed {}", kind) : fmt::format("{} \"{}\"", kind, name);
  }
};

}  // namespace

Value::Value() = default;
Value::Value(const char* text) : storage_(std::in_place_type<std::string>, text) {}
Value::Value(ValueKind kind, const void* stored)
    : storage_(copyOfStored(static_cast<std::size_t>(kind), stored,
                            std::make_index_sequence<std::variant_size_v<ValueStorage>>())) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const void* Value::address(ValueKind wanted) const {
  if (wanted != kind()) fail(fmt::format("a Value that holds {} was read as {}", text(), ValueType{wanted}.text()));
  return std::visit([](const auto& stored) -> const void* { return &stored; }, storage_);
}

std::string Value::text() const { return std::visit(ValueText(), storage_); }

bool Value::operator==(const Value& other) const { return storage_ == other.storage_; }

}  // namespace tercet
