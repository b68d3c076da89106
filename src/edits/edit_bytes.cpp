// An edit's bytes: its gesture, its command's tag, and the command's fields in the order of fieldsOf(). Numbers are
// little-endian, and a text or a list begins with its length in 32 bits.
#include <fmt/core.h>

#include <bit>
#include <tuple>

#include "core/text.h"
#include "edits/edit.h"

namespace tercet::detail {
namespace {

// One list for both directions. Recordings depend on it, so a command that needs another field is a new command.
std::tuple<> fieldsOf(std::monostate&) { return {}; }
std::tuple<> fieldsOf(edit::Undo&) { return {}; }
std::tuple<> fieldsOf(edit::Redo&) { return {}; }
std::tuple<> fieldsOf(edit::Cancel&) { return {}; }
auto fieldsOf(Vec2& v) { return std::tie(v.x, v.y); }
auto fieldsOf(Vec3& v) { return std::tie(v.x, v.y, v.z); }
auto fieldsOf(Quat& q) { return std::tie(q.x, q.y, q.z, q.w); }
auto fieldsOf(Color& c) { return std::tie(c.r, c.g, c.b, c.a); }
auto fieldsOf(Transform& t) { return std::tie(t.position, t.rotation, t.scale); }
auto fieldsOf(ObjectId& id) { return std::tie(id.slot, id.generation); }
auto fieldsOf(AssetText& a) { return std::tie(a.json); }
auto fieldsOf(ValueOf& v) { return std::tie(v.object, v.property); }
auto fieldsOf(edit::SetPose& c) { return std::tie(c.object, c.pose); }
auto fieldsOf(edit::Reparent& c) { return std::tie(c.object, c.parent, c.before, c.keepsWorldPose); }
auto fieldsOf(edit::Rename& c) { return std::tie(c.object, c.name); }
auto fieldsOf(edit::Create& c) { return std::tie(c.kind, c.what, c.name, c.parent, c.position); }
auto fieldsOf(edit::Duplicate& c) { return std::tie(c.object); }
auto fieldsOf(edit::Delete& c) { return std::tie(c.object); }
auto fieldsOf(edit::SetProperty& c) { return std::tie(c.object, c.property, c.value); }
auto fieldsOf(edit::SetMaterialValue& c) { return std::tie(c.object, c.key, c.value, c.forEveryUser); }
auto fieldsOf(edit::SetParameter& c) { return std::tie(c.object, c.name, c.value, c.scope); }
auto fieldsOf(edit::Wire& w) {
  return std::tie(w.output, w.target, w.targetName, w.input, w.delay, w.times, w.parameter);
}
auto fieldsOf(edit::SetScreenEffect& c) { return std::tie(c.camera, c.index, c.effect); }
auto fieldsOf(edit::SetScreenParameter& c) { return std::tie(c.camera, c.index, c.name, c.value); }
auto fieldsOf(edit::Connect& c) { return std::tie(c.source, c.wire); }
auto fieldsOf(edit::ChangeConnection& c) { return std::tie(c.source, c.index, c.wire); }
auto fieldsOf(edit::Disconnect& c) { return std::tie(c.source, c.index); }
auto fieldsOf(edit::Fire& c) { return std::tie(c.object, c.input, c.value); }
auto fieldsOf(Edit& e) { return std::tie(e.gesture, e.command); }

constexpr std::uint64_t highestOf(bool) { return 1; }
constexpr std::uint64_t highestOf(edit::Create::Kind) { return 2; }
constexpr std::uint64_t highestOf(edit::SetParameter::Scope) { return 2; }

class EditWriter {
 public:
  std::vector<std::byte> bytes;

  template <class T>
  void field(T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      number(static_cast<std::uint64_t>(value), sizeof(T));
    } else {
      std::apply([this](auto&... parts) { (this->field(parts), ...); }, fieldsOf(value));
    }
  }

  template <class... Types>
  void field(std::variant<Types...>& value) {
    number(value.index(), 1);
    std::visit([this](auto& held) { this->field(held); }, value);
  }

  void field(float& value) { number(std::bit_cast<std::uint32_t>(value), 4); }

  void field(std::string& text) {
    number(text.size(), 4);
    for (const char c : text) bytes.push_back(static_cast<std::byte>(c));
  }

  void field(std::vector<double>& list) {
    number(list.size(), 4);
    for (const double item : list) number(std::bit_cast<std::uint64_t>(item), 8);
  }

 private:
  void number(std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(value >> (8 * i)));
  }
};

// After a fault, every field reads as zero.
class EditReader {
 public:
  explicit EditReader(std::span<const std::byte> bytes) : left_(bytes) {}

  std::string fault() const {
    return fault_.empty() && !left_.empty() ? fmt::format("{} bytes follow its end", left_.size()) : fault_;
  }

  template <class T>
  void field(T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
      value = static_cast<T>(choice(highestOf(T{})));
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(number(sizeof(T)));
    } else {
      std::apply([this](auto&... parts) { (this->field(parts), ...); }, fieldsOf(value));
    }
  }

  template <class... Types>
  void field(std::variant<Types...>& value) {
    const std::uint64_t tag = choice(sizeof...(Types) - 1);
    std::uint64_t index = 0;
    ((index++ == tag ? field(value.template emplace<Types>()) : void()), ...);
  }

  void field(float& value) { value = std::bit_cast<float>(static_cast<std::uint32_t>(number(4))); }
  void field(std::string& text) { text = asText(take(number(4))); }

  void field(std::vector<double>& list) {
    const std::span<const std::byte> bytes = take(number(4) * 8);
    EditReader items(bytes);
    list.resize(bytes.size() / 8);
    for (double& item : list) item = std::bit_cast<double>(items.number(8));
  }

 private:
  void refuse(std::string why) {
    if (fault_.empty()) fault_ = std::move(why);
    left_ = {};
  }

  std::span<const std::byte> take(std::uint64_t size) {
    if (size > left_.size()) {
      refuse("it is cut short");
      return {};
    }
    const auto count = static_cast<std::size_t>(size);
    return std::exchange(left_, left_.subspan(count)).first(count);
  }

  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const std::byte part : take(size)) value |= std::to_integer<std::uint64_t>(part) << (8 * shift++);
    return value;
  }

  std::uint64_t choice(std::uint64_t highest) {
    const std::uint64_t value = number(1);
    if (value <= highest) return value;
    refuse(fmt::format("it has a tag of {} where the highest known is {}", value, highest));
    return 0;
  }

  std::span<const std::byte> left_;
  std::string fault_;
};

}  // namespace

std::vector<std::byte> encodeEdit(const Edit& edit) {
  Edit fields = edit;
  EditWriter writer;
  writer.field(fields);
  return std::move(writer.bytes);
}

Result<Edit> decodeEdit(std::span<const std::byte> bytes) {
  Edit decoded;
  EditReader reader(bytes);
  reader.field(decoded);
  if (const std::string fault = reader.fault(); !fault.empty())
    return Error{.cause = "an edit is damaged, or comes from a later version: " + fault};
  return decoded;
}

}  // namespace tercet::detail
