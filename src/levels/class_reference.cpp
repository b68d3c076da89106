#include <fmt/core.h>
#include <tercet/levels/reference.h>

#include "levels/class_defaults.h"

namespace tercet {
namespace {

// Text stays text, whatever it would mean in Markdown or to a table.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|&~").find(c) != std::string_view::npos) out += '\\';
    out += c == '\n' ? ' ' : c;
  }
  return out;
}

std::string linkTo(const ClassView& view) {
  std::string anchor = detail::folded(view.name());
  std::erase_if(anchor,
                [](char c) { return c != '_' && c != '-' && std::isalnum(static_cast<unsigned char>(c)) == 0; });
  return fmt::format("[{}](#{})", escaped(view.name()), anchor);
}

std::string tableOf(std::string_view heading, const std::string& rows) {
  if (rows.empty()) return "";
  std::string rule = "|";
  for (const char c : heading.substr(1)) rule += c == '|' ? "---|" : "";
  return fmt::format("\n{}\n{}\n{}", heading, rule, rows);
}

template <class View>
std::string rowsOf(std::span<const View> members, const ClassView& view) {
  std::string rows;
  for (const View& member : members) {
    if (member.owner != &view) continue;
    const std::string type = member.type.kind == ValueKind::None ? "" : escaped(member.type.text());
    rows += fmt::format("| {} | {} | {} |\n", escaped(member.name), type, escaped(member.help));
  }
  return rows;
}

std::string sectionOf(const ClassView& view, detail::ClassDefaults& defaults) {
  std::string text = fmt::format("\n## {}\n\n{}", escaped(view.name()), escaped(view.help()));
  if (view.base())
    text += fmt::format("{}It has all that {} has.", view.help().empty() ? "" : " ", linkTo(*view.base()));
  if (!view.spawnable()) text += " A level cannot make one.";

  std::string properties;
  for (const PropertyView& property : view.properties()) {
    if (property.owner != &view || property.state()) continue;
    const detail::JsonValue usual = defaults.of(view, property);
    const std::string shown = property.readOnly()                           ? "read-only"
                              : usual.kind == detail::JsonValue::Kind::Null ? ""
                                                                            : escaped(compactJson(usual));
    properties += fmt::format("| {} | {} | {} | {} |\n", escaped(property.name), escaped(property.type.text()), shown,
                              escaped(property.help));
  }
  return text + "\n" + tableOf("| Property | Type | Default | Meaning |", properties) +
         tableOf("| Input | Takes | Does |", rowsOf(view.inputs(), view)) +
         tableOf("| Output | Carries | When |", rowsOf(view.outputs(), view));
}

}  // namespace

std::string classReference(World& world) {
  std::string index, sections;
  detail::ClassDefaults defaults(world);
  for (const ClassView* view : allClasses()) {
    index += fmt::format("| {} | {} |\n", linkTo(*view), escaped(view->help()));
    sections += sectionOf(*view, defaults);
  }
  return "# Classes\n\nMade from the classes' own declarations; do not edit it. Values are given as a level file "
         "writes them, "
         "with angles\nin degrees. Names match in any letter case.\n" +
         tableOf("| Class | What it is |", index) + sections;
}

}  // namespace tercet
