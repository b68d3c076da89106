// The parts of the inspector below an object's properties.
#pragma once

#include <map>

#include "debugger/inspector/value_fields.h"
#include "debugger/inspector/widget_edits.h"

namespace tercet::detail {

// What the sections share while they draw one object. An edit may destroy it, so each edit is made after they have.
struct Inspection {
  DebugContext& context;
  ValueFields& fields;
  Ref<Spatial> object;
  ObjectId id;
  std::optional<Command> command{};
};

class InputSection {
 public:
  void draw(Inspection& inspection);

 private:
  void drawRow(Inspection& inspection, const InputView& input);

  std::map<const InputView*, EditValue> drafts_;
};

// The values of its material, and its effect's technique and parameters.
class LookSection {
 public:
  void draw(Inspection& inspection, const Geometry& object);

 private:
  void drawMaterial(Inspection& inspection, const Geometry& object, const Material& material);
  void drawEffect(Inspection& inspection, const Geometry& object, const Material& material, const EffectPtr& effect);
  void drawParameter(Inspection& inspection, const Geometry& object, const Material& material,
                     const EffectParameter& parameter);

  bool forEveryUser_ = false;
  bool onMaterial_ = false;
};

void drawScreenEffects(Inspection& inspection, const Camera& camera);

// The rows for one parameter, as its annotations ask. Gives the new value.
std::optional<EditValue> parameterField(Inspection& inspection, const EffectParameter& parameter,
                                        const ParameterValue& value);

// From UIName or SasUiLabel, and from UIHelp, UIDesc or SasUiDescription.
std::string_view parameterTitle(const EffectParameter& parameter);
std::string parameterHelp(const EffectParameter& parameter);
bool isHiddenParameter(const EffectParameter& parameter);

}  // namespace tercet::detail
