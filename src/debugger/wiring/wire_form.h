#pragma once

#include "debugger/inspector/value_fields.h"

namespace tercet::detail {

// The fields of one connection. They offer only the names that its two ends have.
class WireForm {
 public:
  edit::Wire wire;

  void start(const OutputView& output);

  // False if its parameter is an asset that an edit cannot name.
  bool load(const Connection& connection, World& world);

  // Whether the user has changed anything.
  bool draw(DebugContext& context, const Ref<Spatial>& source);

  // Why it cannot be connected as it is, or nothing.
  std::string fault(const DebugContext& context, const Ref<Spatial>& source) const;

 private:
  std::vector<const InputView*> inputsOnOffer(const DebugContext& context, const Ref<Spatial>& source) const;
  const InputView* chosenInput(const DebugContext& context, const Ref<Spatial>& source) const;
  bool drawOutput(const Ref<Spatial>& source);
  bool drawTarget(DebugContext& context);
  bool drawInput(const DebugContext& context, const Ref<Spatial>& source);
  bool drawParameter(DebugContext& context, const Ref<Spatial>& source);
  bool drawTiming();

  ValueFields fields_;
};

}  // namespace tercet::detail
