// Widgets that every panel uses. A string_view here is shown as it is, so it may be the user's: neither "%" nor "##"
// means anything in it. A const char* is an ImGui label, and must be a literal.
#pragma once

#include <tercet/assets/mesh.h>
#include <tercet/frame/key.h>
#include <tercet/scene/spatial.h>

#include <string>
#include <string_view>

#include "debugger/theme.h"

namespace tercet::detail::ui {

inline ImVec2 toIm(Vec2 point) { return {point.x, point.y}; }
inline Vec2 fromIm(ImVec2 point) { return {point.x, point.y}; }

// Points to pixels. Every size written in a panel goes through it.
float px(float points);

// The atlas holds Latin-1 and the characters that have been asked for; others show from the next frame. The widgets
// here ask by themselves, so this is for text given straight to ImGui.
void needGlyphs(std::string_view text);

void text(std::string_view text, ImU32 color = kText);
void wrappedText(std::string_view text, ImU32 color = kText);
void heading(std::string_view text);

// In the middle of a panel that has nothing to show.
void placeholder(std::string_view text);

// For the widget before it.
void tooltip(std::string_view text);

// A part of a panel that folds away. True while it is open.
bool section(const char* title, bool startsOpen = true);

// A square button. `tip` says what it does and is its id; `lit` shows a mode that is on.
bool iconButton(const char* glyph, const char* tip, bool lit = false, bool enabled = true);

// Push an id first if the same text can come twice.
bool button(std::string_view text);
bool selectable(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0);

bool textField(const char* id, std::string& value, const char* hint = "", ImGuiInputTextFlags flags = 0);

// A combo box whose shown text may be the user's. End it with ImGui::EndCombo() if it is open.
bool beginTextCombo(const char* id, std::string_view shown, ImU32 color);

// Starts a row with its name on the left. The next widget, labelled "##something", fills the rest.
void fieldName(std::string_view name, std::string_view help = {});

// Whether `text` holds `wanted` in any letter case.
bool mentions(std::string_view text, std::string_view wanted);

// Such as "box 1 x 2 x 1". Empty for a mesh that is not one of the MeshManager's shapes or a terrain.
std::string shapeTitle(const BaseMesh& mesh);

// Such as "1,000,000".
std::string withCommas(std::uint64_t number);

// Its class or, for a plain object, its shape or its model.
std::string kindOf(const Spatial& object);
std::string_view kindOf(const BaseMesh& mesh);

// The object's name or, if it has none, its kind and slot, such as "sphere 12".
std::string titleOf(const Spatial& object);
const char* iconOf(const Spatial& object);

// Its icon and title, to be clicked.
bool objectLink(Ref<Spatial> object);

inline constexpr const char* kObjectPayload = "object";

// Makes the widget before it a place to drop a row of the scene tree. Empty until one is dropped.
Ref<Spatial> acceptObject();
void offerObject(Ref<Spatial> object);

// True once for each press with exactly these modifiers, unless the user is typing or flying.
bool shortcut(Key key, ImGuiKeyModFlags modifiers = 0);
bool repeatingShortcut(Key key);

// Gives the widget before it a name by which a test can find its place on the screen. The buttons here have their own.
void mark(std::string_view name);

}  // namespace tercet::detail::ui
