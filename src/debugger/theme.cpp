#include "debugger/theme.h"

#include <initializer_list>

namespace tercet::detail::ui {
namespace {

void setSizes(ImGuiStyle& style) {
  style.WindowPadding = {8, 8};
  style.FramePadding = {6, 3};
  style.CellPadding = {5, 2};
  style.ItemSpacing = {6, 4};
  style.ItemInnerSpacing = {4, 4};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 10;
  style.WindowMinSize = {4, 4};
  style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
  style.FrameRounding = style.GrabRounding = 3;
  style.TabRounding = 4;
}

void setColors(ImGuiStyle& style) {
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(kText, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(kFaint, {ImGuiCol_ScrollbarGrabHovered});
  paint(kPanel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(rgb(0x23272f), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  paint(kField, {ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(rgb(0x333a48), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
  paint(kRaised, {ImGuiCol_FrameBgActive, ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TabHovered});
  paint(rgb(0x454e62), {ImGuiCol_ButtonHovered});
  paint(withAlpha(kAccent, 70), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
  paint(withAlpha(kAccent, 45), {ImGuiCol_HeaderHovered, ImGuiCol_ResizeGrip});
  paint(withAlpha(kAccent, 130), {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_SeparatorHovered});
  paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SeparatorActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram,
                  ImGuiCol_NavHighlight});
  paint(withAlpha(kAccent, 125), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // the number shows through
  paint(kSelected, {ImGuiCol_DragDropTarget, ImGuiCol_PlotLinesHovered, ImGuiCol_PlotHistogramHovered});
  paint(rgb(0xffffff, 7), {ImGuiCol_TableRowBgAlt});
  paint(rgb(0x000000, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void applyTheme(ImGuiStyle& style, float scale) {
  style = ImGuiStyle();
  setSizes(style);
  setColors(style);
  style.ScaleAllSizes(scale);
  style.WindowBorderSize = style.PopupBorderSize = 1;
  style.DisabledAlpha = 0.4f;
}

}  // namespace tercet::detail::ui
