#pragma once

#include <tercet/scene/spatial.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "debugger/shell/fonts.h"
#include "debugger/shell/input_feed.h"
#include "frame/ui/ui_frame.h"

namespace tercet::detail {

// One debugger's Dear ImGui.
class UiContext {
 public:
  // ImGui finds its context through one global, so the debuggers of a process take turns. Hold one for every use.
  class Turn {
   public:
    explicit Turn(UiContext& context);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    std::lock_guard<std::recursive_mutex> lock_;
    ImGuiContext* before_;
  };

  UiContext();
  UiContext(const UiContext&) = delete;
  UiContext& operator=(const UiContext&) = delete;
  ~UiContext();

  // Whose turn it is.
  static UiContext& current() { return *static_cast<UiContext*>(ImGui::GetIO().UserData); }

  // These may rebuild the atlas.
  void setScale(float scale);

  void beginFrame(Vec2 size, float seconds, std::deque<InputEvent>& events);
  void endFrame();

  // Adds the triangles of the frame that has ended, and sets what it asks of the window.
  void appendTo(UiFrame& frame) const;

  // Forgets held keys, and whatever was being dragged, typed or chosen.
  void interrupt();

  float scale() const { return scale_; }
  Fonts& fonts() { return fonts_; }

  // The middles of named widgets in the last frame. They are kept only once asked for.
  void keepMarks() { marks_.emplace(); }
  void mark(std::string_view name, Vec2 place);
  std::optional<Vec2> findMark(std::string_view name) const;

  Ref<Spatial> dragged;

 private:
  ImGuiContext* context_ = nullptr;
  Fonts fonts_;
  InputFeed feed_;
  float scale_ = 0;
  UiWindowRequest window_;
  std::optional<std::map<std::string, Vec2, std::less<>>> marks_;
};

}  // namespace tercet::detail
