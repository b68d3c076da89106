#pragma once

#include <tercet/reflect/class_view.h>

#include "debugger/inspector/asset_chooser.h"
#include "debugger/inspector/object_chooser.h"

namespace tercet::detail {

// A swatch that opens a picker, and the sRGB numbers.
bool colorField(Color& color, bool hasAlpha = true);

// What a field for this type starts with.
EditValue firstValueOf(const ValueType& type);

// The widget that suits each type of value. Each fills the width that ImGui has for the next item.
class ValueFields {
 public:
  // For what an object holds. Gives the value that the user has changed it to.
  std::optional<EditValue> draw(DebugContext& context, const MemberView& member, const Value& current);

  // For a value that is yet to be given to anything.
  bool drawDraft(DebugContext& context, const MemberView& member, EditValue& draft);

  std::optional<EditValue> drawImage(World& world, const ImagePtr& current);

  // It gives the text once typing is over.
  std::optional<std::string> drawText(const std::string& current, const char* hint = "");

  ObjectChooser objects;

 private:
  std::optional<EditValue> drawRotation(Quat rotation);

  AssetChooser assets_;
  ImGuiID typingIn_ = 0;
  std::string typed_;
  Vec3 degrees_{0};  // as last set, since other angles give the same rotation
};

}  // namespace tercet::detail
