#pragma once

#include <string>
#include <vector>

#include "debugger/context.h"

namespace tercet::detail {

// A popup with every shape, class and model that can be made, and a field that narrows them down.
class CreateMenu {
 public:
  // With no parent, the object is put on whatever lies in the middle of the view.
  void open(Ref<Spatial> parent = nullptr);

  // Call it in every frame.
  void draw(DebugContext& context);

 private:
  struct Choice {
    edit::Create::Kind kind{};
    std::string what{}, help{};
  };

  void listChoices(const World& world);
  const Choice* drawChoices(bool takesFirst);
  void create(DebugContext& context, const Choice& choice) const;

  bool opens_ = false;
  ObjectId parent_;
  std::string filter_;
  std::vector<Choice> choices_;
};

}  // namespace tercet::detail
