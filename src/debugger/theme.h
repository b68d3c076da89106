// The debugger's colours and icons.
#pragma once

#include <imgui.h>

namespace tercet::detail::ui {

constexpr ImU32 rgb(ImU32 hex, ImU32 alpha = 255) { return IM_COL32(hex >> 16, hex >> 8 & 255, hex & 255, alpha); }
constexpr ImU32 withAlpha(ImU32 color, ImU32 alpha) { return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }

inline constexpr ImU32 kText = rgb(0xdde1e8), kDim = rgb(0x8b93a3), kFaint = rgb(0x596070);
inline constexpr ImU32 kBackdrop = rgb(0x111318), kPanel = rgb(0x1d2027), kField = rgb(0x2b303b),
                       kRaised = rgb(0x394050);
inline constexpr ImU32 kShade = rgb(0x111318, 215);  // behind text that lies over the game
inline constexpr ImU32 kAccent = rgb(0x5b9dff), kSelected = rgb(0xffa63d);
inline constexpr ImU32 kGood = rgb(0x62cf8b), kWarning = rgb(0xf0c454), kError = rgb(0xff6f6f);
inline constexpr ImU32 kAxis[3] = {rgb(0xf2555f), rgb(0x7fd15a), rgb(0x4f9bff)};

// For the lines of a plot, and whatever else needs telling apart.
inline constexpr ImU32 kSeries[8] = {rgb(0x5b9dff), rgb(0xffa63d), rgb(0x62cf8b), rgb(0xe573b5),
                                     rgb(0xa58bff), rgb(0x4fd0d6), rgb(0xf0d264), rgb(0xff7d6b)};

// `scale` is the pixels in a point.
void applyTheme(ImGuiStyle& style, float scale);

// Characters of Font Awesome 4.7, which may stand in any text. Any other of its characters may be used too.
namespace icon {
inline constexpr const char *kPlay = "\uf04b", *kPause = "\uf04c", *kStep = "\uf051", *kStepBack = "\uf048";
inline constexpr const char *kToStart = "\uf049", *kToEnd = "\uf050", *kRecord = "\uf111";
inline constexpr const char *kUndo = "\uf0e2", *kRedo = "\uf01e", *kArrow = "\uf178", *kExport = "\uf019";
inline constexpr const char *kAdd = "\uf067", *kRemove = "\uf00d", *kDelete = "\uf1f8", *kCopy = "\uf24d";
inline constexpr const char *kSave = "\uf0c7", *kHelp = "\uf059", *kWarn = "\uf071";
inline constexpr const char *kShown = "\uf06e", *kHidden = "\uf070", *kTarget = "\uf05b", *kBolt = "\uf0e7";
inline constexpr const char *kMove = "\uf047", *kTurn = "\uf021", *kScale = "\uf065", *kSnap = "\uf076";
inline constexpr const char *kWorld = "\uf0ac", *kMesh = "\uf1b2", *kNode = "\uf10c";
inline constexpr const char *kCamera = "\uf03d", *kLight = "\uf0eb", *kLogic = "\uf013", *kGamepad = "\uf11b";
inline constexpr const char *kFly = "\uf1d8", *kUnfolded = "\uf0d7", *kPanels = "\uf0db";
}  // namespace icon

}  // namespace tercet::detail::ui
