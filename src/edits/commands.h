// What each command does. Each gives the label of its step in the history.
#pragma once

#include "edits/changes.h"

namespace tercet::detail {

// commands.cpp
Result<std::string> carryOut(const edit::SetPose& command, Changes& changes);
Result<std::string> carryOut(const edit::Reparent& command, Changes& changes);
Result<std::string> carryOut(const edit::Rename& command, Changes& changes);
Result<std::string> carryOut(const edit::Create& command, Changes& changes);
Result<std::string> carryOut(const edit::Duplicate& command, Changes& changes);
Result<std::string> carryOut(const edit::Delete& command, Changes& changes);
Result<std::string> carryOut(const edit::SetProperty& command, Changes& changes);

// wire_edits.cpp
Result<std::string> carryOut(const edit::Connect& command, Changes& changes);
Result<std::string> carryOut(const edit::ChangeConnection& command, Changes& changes);
Result<std::string> carryOut(const edit::Disconnect& command, Changes& changes);
Result<std::string> carryOut(const edit::Fire& command, Changes& changes);

// look_edits.cpp
Result<std::string> carryOut(const edit::SetMaterialValue& command, Changes& changes);
Result<std::string> carryOut(const edit::SetParameter& command, Changes& changes);
Result<std::string> carryOut(const edit::SetScreenEffect& command, Changes& changes);
Result<std::string> carryOut(const edit::SetScreenParameter& command, Changes& changes);

// What a change of one of its material's values starts from: its own material, or else its mesh's first.
Material shownMaterial(const Geometry& object);

// Its own, or else that material's. Null for a built-in one.
EffectPtr shownEffect(const Geometry& object);

ValueType alphaModeType();

}  // namespace tercet::detail
