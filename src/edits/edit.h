// Changes to a running world, as plain data. Recordings keep them, so a command's meaning never changes.
#pragma once

#include <tercet/core/color.h>
#include <tercet/core/math.h>
#include <tercet/core/result.h>
#include <tercet/reflect/connection.h>

#include <cstddef>
#include <span>
#include <variant>
#include <vector>

namespace tercet::detail {

// Names the same object in every run of the same game with the same input.
struct ObjectId {
  std::uint32_t slot = 0xffffffff;  // with this, none
  std::uint32_t generation = 0;

  bool empty() const { return slot == 0xffffffff; }
  bool operator==(const ObjectId&) const = default;
};

// Empty for a Ref that tests false.
ObjectId idOf(const Ref<Spatial>& object);

// A mesh, material, effect, shape or image as a level file writes it, such as `{"box": [1, 2, 1]}`, or `null`.
struct AssetText {
  std::string json = "null";

  // A file under the asset root, or a built-in's word such as "sphere" or "unlit".
  static AssetText named(std::string_view name);
  bool operator==(const AssetText&) const = default;
};

// What another object's property holds. It reaches assets that were made in code.
struct ValueOf {
  ObjectId object{};
  std::string property{};

  bool operator==(const ValueOf&) const = default;
};

// The index of each type is its tag in a recording: add new ones at the end.
using EditValue = std::variant<std::monostate, bool, std::int64_t, float, std::string, Vec2, Vec3, Color, Quat,
                               ObjectId, AssetText, ValueOf, std::vector<double>>;

namespace edit {

// In the parent's space.
struct SetPose {
  ObjectId object{};
  Transform pose{};
};

struct Reparent {
  ObjectId object{};
  ObjectId parent{};  // none for the root
  ObjectId before{};  // the sibling that it goes before; none for last
  bool keepsWorldPose = true;
};

struct Rename {
  ObjectId object{};
  std::string name{};
};

struct Create {
  enum class Kind : std::uint8_t {
    Class,  // `what` is its name
    Shape,  // "box", "sphere", "plane", "cylinder" or "capsule": drawn, and solid
    Model,  // a model file, or a level file as a prefab
  };

  Kind kind = Kind::Class;
  std::string what{};
  std::string name{};
  ObjectId parent{};  // none for the root
  Vec3 position{0};   // in the parent's space
};

// The copy of it and all below it becomes its next sibling, with the connections that lead from them.
struct Duplicate {
  ObjectId object{};
};

struct Delete {
  ObjectId object{};
};

// Any reflected property. Hiding sets "visible", and a swap sets "mesh", "material" or "effect".
struct SetProperty {
  ObjectId object{};
  std::string property{};
  EditValue value{};
};

// Gives the object a copy of its material with one value changed. `key` is a level's, such as "roughness".
struct SetMaterialValue {
  ObjectId object{};
  std::string key{};
  EditValue value{};
  bool forEveryUser = false;  // all objects that have that material get the copy
};

// A parameter of an effect: all its numbers, a Color, or an image. No value takes it away.
struct SetParameter {
  enum class Scope : std::uint8_t { Object, Material, MaterialForEveryUser };

  ObjectId object{};
  std::string name{};
  EditValue value{};
  Scope scope = Scope::Object;
};

// The index after the last adds one, and a null effect removes one.
struct SetScreenEffect {
  ObjectId camera{};
  std::uint32_t index = 0;
  EditValue effect{};
};

// The value is as for SetParameter.
struct SetScreenParameter {
  ObjectId camera{};
  std::uint32_t index = 0;
  std::string name{};
  EditValue value{};
};

struct Wire {
  std::string output{};
  ObjectId target{};
  std::string targetName{};  // if there is no `target`
  std::string input{};
  float delay = 0;
  std::int32_t times = kEveryTime;
  EditValue parameter{};
};

struct Connect {
  ObjectId source{};
  Wire wire{};
};

// `index` counts in World::connections(source).
struct ChangeConnection {
  ObjectId source{};
  std::uint32_t index = 0;
  Wire wire{};
};

struct Disconnect {
  ObjectId source{};
  std::uint32_t index = 0;
};

// Queues a delivery for the next tick. It is no step in the history.
struct Fire {
  ObjectId object{};
  std::string input{};
  EditValue value{};
};

struct Undo {};
struct Redo {};

// Takes back the step of this edit's gesture, if that is still going on, and leaves nothing to redo.
struct Cancel {};

}  // namespace edit

// The index of each is its tag in a recording: add new ones at the end.
using Command = std::variant<edit::Undo, edit::Redo, edit::SetPose, edit::Reparent, edit::Rename, edit::Create,
                             edit::Duplicate, edit::Delete, edit::SetProperty, edit::SetMaterialValue,
                             edit::SetParameter, edit::Connect, edit::ChangeConnection, edit::Disconnect, edit::Fire,
                             edit::Cancel, edit::SetScreenEffect, edit::SetScreenParameter>;

struct Edit {
  Command command{};
  std::uint32_t gesture = 0;  // edits that follow each other with the same one, other than 0, are undone as one
};

// The same bytes on every machine.
std::vector<std::byte> encodeEdit(const Edit& edit);

// `bytes` must be exactly one edit.
Result<Edit> decodeEdit(std::span<const std::byte> bytes);

}  // namespace tercet::detail
