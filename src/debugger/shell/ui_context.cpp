#include "debugger/shell/ui_context.h"

#include <imgui_internal.h>

#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

std::recursive_mutex& imGuiMutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

UiCursor cursorOf(ImGuiMouseCursor cursor) {
  switch (cursor) {
    case ImGuiMouseCursor_TextInput: return UiCursor::Text;
    case ImGuiMouseCursor_Hand: return UiCursor::Hand;
    case ImGuiMouseCursor_ResizeEW: return UiCursor::ResizeAcross;
    case ImGuiMouseCursor_ResizeNS: return UiCursor::ResizeUpDown;
    case ImGuiMouseCursor_ResizeAll: return UiCursor::Move;
    default: return UiCursor::Arrow;
  }
}

Pixel pixelOf(ImU32 color) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(color >> shift); };
  return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)};
}

void appendList(const ImDrawList& list, UiFrame& frame) {
  const std::size_t firstVertex = frame.vertices.size();
  frame.vertices.resize(firstVertex + static_cast<std::size_t>(list.VtxBuffer.Size));
  UiVertex* vertex = frame.vertices.data() + firstVertex;
  for (const ImDrawVert& from : list.VtxBuffer)
    *vertex++ = {ui::fromIm(from.pos), ui::fromIm(from.uv), pixelOf(from.col)};

  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4& clip = command.ClipRect;
    const glm::ivec2 low(glm::clamp(Vec2(clip.x, clip.y), Vec2(0), frame.size));
    const glm::ivec2 high(glm::clamp(Vec2(clip.z, clip.w), Vec2(0), frame.size));
    if (command.ElemCount == 0 || low.x >= high.x || low.y >= high.y) continue;
    const std::size_t firstIndex = frame.indices.size();
    frame.draws.push_back({static_cast<std::uint32_t>(firstIndex), command.ElemCount, low, high});
    frame.indices.resize(firstIndex + command.ElemCount);
    const std::uint32_t base = static_cast<std::uint32_t>(firstVertex) + command.VtxOffset;
    const ImDrawIdx* from = list.IdxBuffer.Data + command.IdxOffset;
    std::uint32_t* to = frame.indices.data() + firstIndex;
    for (unsigned i = 0; i < command.ElemCount; ++i) to[i] = base + from[i];
  }
}

}  // namespace

UiContext::Turn::Turn(UiContext& context) : lock_(imGuiMutex()), before_(ImGui::GetCurrentContext()) {
  ImGui::SetCurrentContext(context.context_);
}

UiContext::Turn::~Turn() { ImGui::SetCurrentContext(before_); }

UiContext::UiContext() {
  const Turn turn(*this);
  context_ = ImGui::CreateContext();
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
  io.ConfigDragClickToInputText = true;
  io.ClipboardUserData = &window_;
  io.GetClipboardTextFn = [](void*) { return ""; };
  io.SetClipboardTextFn = [](void* window, const char* text) {
    static_cast<UiWindowRequest*>(window)->copied = text;
    ++static_cast<UiWindowRequest*>(window)->copies;
  };
  InputFeed::mapKeys(io);
}

UiContext::~UiContext() {
  const Turn turn(*this);
  ImGui::DestroyContext(context_);
}

void UiContext::setScale(float scale) {
  if (std::exchange(scale_, scale) != scale) ui::applyTheme(ImGui::GetStyle(), scale);
  fonts_.update(*ImGui::GetIO().Fonts, scale);
}

void UiContext::beginFrame(Vec2 size, float seconds, std::deque<InputEvent>& events) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ui::toIm(size);
  io.DeltaTime = seconds;
  io.MouseDragThreshold = io.MouseDoubleClickMaxDist = 5 * scale_;
  feed_.feed(events, io);
  if (marks_) marks_->clear();
  ImGui::NewFrame();

  // ImGui does this only when it navigates by keyboard, which would take the shortcuts' keys.
  if (ImGui::IsKeyReleased(static_cast<int>(Key::Escape)) && !context_->OpenPopupStack.empty())
    ImGui::ClosePopupToLevel(context_->OpenPopupStack.Size - 1, true);
}

void UiContext::endFrame() {
  window_.cursor = cursorOf(ImGui::GetMouseCursor());
  window_.typing = context_->WantTextInputNextFrame == 1;
  ImGui::Render();
}

void UiContext::appendTo(UiFrame& frame) const {
  const ImDrawData& data = *ImGui::GetDrawData();
  frame.size = ui::fromIm(data.DisplaySize);
  frame.atlas = fonts_.image();
  frame.window = window_;
  for (int list = 0; list < data.CmdListsCount; ++list) appendList(*data.CmdLists[list], frame);
}

void UiContext::interrupt() {
  feed_.releaseAll(ImGui::GetIO());
  ImGui::ClearActiveID();
  ImGui::ClearDragDrop();
  context_->OpenPopupStack.clear();
  dragged = nullptr;
}

void UiContext::mark(std::string_view name, Vec2 place) {
  if (marks_) marks_->emplace(name, place);
}

std::optional<Vec2> UiContext::findMark(std::string_view name) const {
  if (!marks_) return std::nullopt;
  const auto found = marks_->find(name);
  return found == marks_->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tercet::detail
