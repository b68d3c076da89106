// What the HUD's classes declare to levels, entity I/O, saved games and the debugger.
#include <fmt/core.h>
#include <tercet/world/hud.h>

#include "world/engine_classes.h"
#include "world/hud/hud_sync.h"

namespace tercet {
namespace {

constexpr double kLargestHudText = 4096;

// One field of a style, which is got and set whole.
template <class Element, class Style, class Field>
void declareStyle(Class<Element>& c, std::string_view name, Field Style::*field, const MemberOptions& options) {
  const auto set = [field](Element& element, const Field& value) {
    Style style = element.style();
    style.*field = value;
    element.setStyle(style);
  };
  c.property(
      name, [field](const Element& element) -> Field { return element.style().*field; }, set, options);
}

std::vector<Choice> anchorChoices() {
  return {{"topLeft", Anchor::TopLeft},        {"top", Anchor::Top},
          {"topRight", Anchor::TopRight},      {"left", Anchor::Left},
          {"center", Anchor::Center},          {"right", Anchor::Right},
          {"bottomLeft", Anchor::BottomLeft},  {"bottom", Anchor::Bottom},
          {"bottomRight", Anchor::BottomRight}};
}

constexpr std::string_view kHudFontHelp = "A TrueType or OpenType file; empty for the built-in font.";

}  // namespace

void HudElement::reflect(Class<HudElement>& c) {
  c.name("hud_element").help("A box drawn over the picture, which is 720 units high.");
  c.property("anchor", &HudElement::anchor, &HudElement::setAnchor,
             {.help = "This point of it lies on the same point of its frame.", .choices = anchorChoices()});
  c.property("offset", &HudElement::offset, &HudElement::setOffset, {.help = "Units right and down from there."});
  c.property("size", &HudElement::size, &HudElement::setSize, {.help = "Units; 0 for its class's own."});
  c.property("opacity", &HudElement::opacity, &HudElement::setOpacity, {.help = "From 0 to 1. It fades its children."});
  c.property("order", &HudElement::order, &HudElement::setOrder, {.help = "Of siblings, the highest is on top."});
  c.property("camera", &HudElement::camera, &HudElement::setCamera, {.help = "It is shown in this one's viewport."});
  c.property("inWorld", &HudElement::inWorld, &HudElement::setInWorld,
             {.help = "It is drawn where a camera sees its position."});
  c.property("lift", &HudElement::lift, &HudElement::setLift, {.help = "In the world: metres above its position."});
  c.property("maxDistance", &HudElement::maxDistance, &HudElement::setMaxDistance,
             {.help = "In the world: metres at which it has faded out; 0 for no limit.", .min = 0});
  c.property(
      "serial", [](const HudElement& element) { return detail::HudSync::of(element).serialOf(element); },
      [](HudElement& element, std::int64_t to) { detail::HudSync::of(element).setSerial(element, to); },
      {.help = "The order of spawning.", .min = 1, .max = 1e15, .state = true});
  c.input("SetOffset", &HudElement::setOffset, {.help = "Moves it."});
  c.input("SetOpacity", &HudElement::setOpacity, {.help = "Fades it and its children."});
}

void HudText::reflect(Class<HudText>& c) {
  c.name("hud_text").help("Text over the picture. With a width, it wraps.");
  c.property("text", &HudText::text, &HudText::setText, {.help = "Shown as it is."});
  declareStyle(c, "textSize", &TextStyle::size, {.help = "Units to the em.", .min = 0, .max = kLargestHudText});
  declareStyle(c, "color", &TextStyle::color, {.help = "Of the letters."});
  declareStyle(c, "bold", &TextStyle::bold, {.help = "Thickens the letters."});
  declareStyle(c, "align", &TextStyle::align,
               {.help = "Of its lines. Automatic follows the anchor.",
                .choices = {{"automatic", TextAlign::Automatic},
                            {"left", TextAlign::Left},
                            {"center", TextAlign::Center},
                            {"right", TextAlign::Right}}});
  declareStyle(c, "outline", &TextStyle::outline, {.help = "Its width in units.", .min = 0});
  declareStyle(c, "outlineColor", &TextStyle::outlineColor, {.help = "Of the outline."});
  declareStyle(c, "shadowColor", &TextStyle::shadowColor, {.help = "An alpha of 0 for no shadow."});
  declareStyle(c, "lineSpacing", &TextStyle::lineSpacing, {.help = "Ems from one line to the next.", .min = 0});
  declareStyle(c, "font", &TextStyle::font, {.help = kHudFontHelp});
  c.input("SetText", &HudText::setText, {.help = "Shows this text."});
  c.input("SetNumber", [](HudText& text, float number) { text.setText(fmt::format("{:.7g}", number)); },
          {.help = "Shows this number, such as a counter's."});
  c.input("SetColor", &HudText::setColor, {.help = "Of the letters."});
}

void HudPanel::reflect(Class<HudPanel>& c) {
  c.name("hud_panel").help("A plain box over the picture. A width or height of 0 fills its frame.");
  declareStyle(c, "color", &PanelStyle::color, {.help = "An alpha of 0 leaves only its border and children."});
  declareStyle(c, "radius", &PanelStyle::radius, {.help = "Of the corners, in units.", .min = 0});
  declareStyle(c, "border", &PanelStyle::border, {.help = "Its width in units.", .min = 0});
  declareStyle(c, "borderColor", &PanelStyle::borderColor, {.help = "Of the border."});
  c.input("SetColor", &HudPanel::setColor, {.help = "Of the box."});
}

void HudImage::reflect(Class<HudImage>& c) {
  c.name("hud_image").help("An image over the picture. A width or height of 0 keeps its shape.");
  c.property("file", &HudImage::file,
             [](HudImage& image, const std::string& file) {
               if (file != image.file()) image.setFile(file);  // one that was made in code stays
             },
             {.help = "An image file under the asset root."});
  declareStyle(c, "color", &ImageStyle::color, {.help = "Multiplies it."});
  declareStyle(c, "radius", &ImageStyle::radius, {.help = "Of the corners, in units.", .min = 0});
  declareStyle(c, "angle", &ImageStyle::angle, {.help = "Clockwise about its centre.", .angle = true});
  declareStyle(c, "cropFrom", &ImageStyle::cropFrom, {.help = "The top left of what is shown, in fractions."});
  declareStyle(c, "cropTo", &ImageStyle::cropTo, {.help = "The bottom right of what is shown, in fractions."});
  c.input("SetFile", &HudImage::setFile, {.help = "Shows this image."});
  c.input("SetColor", &HudImage::setColor, {.help = "Multiplies it."});
  c.input("SetAngle", &HudImage::setAngle, {.help = "Turns it.", .angle = true});
}

void HudBar::reflect(Class<HudBar>& c) {
  c.name("hud_bar").help("A bar over the picture that shows a share of a whole.");
  c.property("value", &HudBar::value, &HudBar::setValue, {.help = "How full it is, from 0 to 1."});
  declareStyle(c, "color", &BarStyle::color, {.help = "Of the filling."});
  declareStyle(c, "background", &BarStyle::background, {.help = "Behind the filling."});
  declareStyle(c, "radius", &BarStyle::radius, {.help = "Of the corners, in units.", .min = 0});
  declareStyle(c, "padding", &BarStyle::padding, {.help = "Units of background around the filling.", .min = 0});
  declareStyle(c, "fill", &BarStyle::fill,
               {.help = "The way that it grows.",
                .choices = {{"rightwards", BarFill::Rightwards},
                            {"leftwards", BarFill::Leftwards},
                            {"upwards", BarFill::Upwards},
                            {"downwards", BarFill::Downwards}}});
  c.input("SetValue", &HudBar::setValue, {.help = "How full it is, from 0 to 1."});
  c.input("SetColor", &HudBar::setColor, {.help = "Of the filling."});
}

void HudMenuItem::reflect(Class<HudMenuItem>& c) {
  c.name("hud_menu_item").help("One row of the menu that is its parent.");
  c.property("label", &HudMenuItem::label, &HudMenuItem::setLabel, {.help = "What it says."});
  c.property("value", &HudMenuItem::value, &HudMenuItem::setValue, {.help = "Text at its right."});
  c.property("adjustable", &HudMenuItem::adjustable, &HudMenuItem::setAdjustable,
             {.help = "Its value has arrows, and it fires OnAdjusted in place of OnChosen."});
  c.property("enabled", &HudMenuItem::enabled, &HudMenuItem::setEnabled, {.help = "If not, it is passed over."});
  c.input("Choose", &HudMenuItem::choose, {.help = "As the player would."});
  c.input("SetLabel", &HudMenuItem::setLabel, {.help = "What it says."});
  c.input("SetValue", &HudMenuItem::setValue, {.help = "Text at its right."});
  c.input("Enable", [](HudMenuItem& item) { item.setEnabled(true); }, {.help = "It can be chosen."});
  c.input("Disable", [](HudMenuItem& item) { item.setEnabled(false); }, {.help = "It is dim, and passed over."});
  c.output("OnChosen", &HudMenuItem::onChosen, {.help = "The player has chosen it."});
  c.output("OnAdjusted", &HudMenuItem::onAdjusted, {.help = "-1 for left and 1 for right."});
}

void HudMenu::reflect(Class<HudMenu>& c) {
  c.name("hud_menu").help("A column of the menu items that are its children.");
  // As they are held, since its items may not have been attached yet.
  c.property(
      "selected", [](const HudMenu& menu) { return menu.selected_; },
      [](HudMenu& menu, int index) { menu.change(menu.selected_, index); },
      {.help = "The index of the item that is marked.", .min = 0});
  c.property(
      "firstRow", [](const HudMenu& menu) { return menu.firstRow_; },
      [](HudMenu& menu, int row) { menu.change(menu.firstRow_, row); },
      {.help = "How far it has scrolled.", .min = 0, .state = true});
  c.property("enabled", &HudMenu::enabled, &HudMenu::setEnabled, {.help = "It listens to the player while shown."});
  c.property("pad", &HudMenu::pad, &HudMenu::setPad,
             {.help = "The gamepad that it listens to; -1 for none, and -2 for all.", .min = kAnyPad});
  c.property("keyboard", &HudMenu::keyboard, &HudMenu::setKeyboard, {.help = "It listens to the keys and mouse."});
  declareStyle(c, "textSize", &MenuStyle::textSize, {.help = "Units to the em.", .min = 0, .max = kLargestHudText});
  declareStyle(c, "rowHeight", &MenuStyle::rowHeight, {.help = "Units.", .min = 0});
  declareStyle(c, "gap", &MenuStyle::gap, {.help = "Units between rows.", .min = 0});
  declareStyle(c, "radius", &MenuStyle::radius, {.help = "Of the rows' corners, in units.", .min = 0});
  declareStyle(c, "maxRows", &MenuStyle::maxRows, {.help = "With more items it scrolls; 0 for no limit.", .min = 0});
  declareStyle(c, "textColor", &MenuStyle::textColor, {.help = "Of an item's letters."});
  declareStyle(c, "rowColor", &MenuStyle::rowColor, {.help = "Behind an item."});
  declareStyle(c, "selectedTextColor", &MenuStyle::selectedTextColor, {.help = "Of the selected item's letters."});
  declareStyle(c, "selectedRowColor", &MenuStyle::selectedRowColor, {.help = "Behind the selected item."});
  declareStyle(c, "font", &MenuStyle::font, {.help = kHudFontHelp});
  c.input("Select", &HudMenu::select, {.help = "Marks the item with this index."});
  c.input("Enable", [](HudMenu& menu) { menu.setEnabled(true); }, {.help = "It listens to the player."});
  c.input("Disable", [](HudMenu& menu) { menu.setEnabled(false); }, {.help = "It stops listening."});
  c.output("OnSelected", &HudMenu::onSelected, {.help = "The player has moved to the item with this index."});
  c.output("OnBack", &HudMenu::onBack, {.help = "Escape, or a gamepad's right face button."});
}

void detail::addHudClasses() { listAsBuiltIn<HudElement, HudText, HudPanel, HudImage, HudBar, HudMenuItem, HudMenu>(); }

}  // namespace tercet
