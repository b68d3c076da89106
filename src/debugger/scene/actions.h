// What the tool bar, the menus and the keys do to the selection. Each is one step in the history.
#pragma once

#include "debugger/context.h"

namespace tercet::detail {

void undoEdit(DebugContext& context);
void redoEdit(DebugContext& context);

void duplicateSelection(DebugContext& context);
void deleteSelection(DebugContext& context);

// All become what the one chosen last is not.
void toggleSelectionHidden(DebugContext& context);

// They keep their places in the world. With no `before`, they go last.
void reparentObjects(DebugContext& context, std::span<const Ref<Spatial>> objects, Ref<Spatial> parent,
                     Ref<Spatial> before = nullptr);

// The entries of an open popup. True if the user asks to create a child.
bool drawObjectMenu(DebugContext& context);

}  // namespace tercet::detail
