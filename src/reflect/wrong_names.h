// Messages about names that are wrong.
#pragma once

#include <tercet/reflect/class_view.h>

namespace tercet::detail {

// The one of `names` that `wrong` most likely stands for. Empty if none is near.
std::string nearestName(std::string_view wrong, std::span<const std::string> names);

// ` Did you mean "Open"?`, or nothing.
std::string didYouMean(std::string_view wrong, std::span<const std::string> names);

// `<subject> has no <kind> "Opne". Did you mean "Open"? Its <kinds>: Open, Close.` A long list is cut short.
std::string hasNo(std::string_view subject, std::string_view kind, std::string_view kinds, std::string_view wrong,
                  std::span<const std::string> names);

// `"gate" (door)`, or `an unnamed door`.
std::string label(std::string_view objectName, const ClassView& objectClass);
std::string label(const Spatial& object);

// hasNo() for the members of an object that need not exist yet.
std::string noSuchProperty(std::string_view objectName, const ClassView& objectClass, std::string_view wrong);
std::string noSuchInput(std::string_view objectName, const ClassView& objectClass, std::string_view wrong);
std::string noSuchOutput(std::string_view objectName, const ClassView& objectClass, std::string_view wrong);

}  // namespace tercet::detail
