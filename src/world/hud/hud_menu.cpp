#include <tercet/world/hud_menu.h>

#include "frame/hud/hud_record.h"
#include "world/hud/hud_sync.h"
#include "world/hud/menu_rows.h"
#include "world/world_state.h"

namespace tercet {

HudMenuItem::HudMenuItem() { detail::HudSync::of(*this).addItem(*this); }

void HudMenuItem::noteChange() { detail::HudSync::of(*this).noteItem(detail::SceneGraph::slotOf(*this)); }

void HudMenuItem::setLabel(std::string_view label) {
  if (label_ == label) return;
  label_ = label;
  noteChange();
}

void HudMenuItem::setValue(std::string_view value) {
  if (value_ == value) return;
  value_ = value;
  noteChange();
}

void HudMenuItem::setAdjustable(bool adjustable) {
  if (std::exchange(adjustable_, adjustable) != adjustable) noteChange();
}

void HudMenuItem::setEnabled(bool enabled) {
  if (std::exchange(enabled_, enabled) != enabled) noteChange();
}

void HudMenuItem::choose() {
  if (enabled_) adjustable_ ? onAdjusted.fire(1) : onChosen.fire();
}

HudMenu::HudMenu() { detail::HudSync::of(*this).addMenu(*this); }

Ref<HudMenuItem> HudMenu::add(std::string_view label, std::function<void()> chosen) {
  const Ref<HudMenuItem> item = world().spawn<HudMenuItem>(label);
  attach(item);
  item->setLabel(label);
  if (chosen && item) world().connect(item, &HudMenuItem::onChosen, std::move(chosen));
  return item;
}

Ref<HudMenuItem> HudMenu::addSetting(std::string_view label, std::string_view value,
                                     std::function<void(HudMenuItem&, int)> adjusted) {
  const Ref<HudMenuItem> item = add(label);
  item->setValue(value);
  item->setAdjustable(true);
  if (!adjusted || !item) return item;
  world().connect(item, &HudMenuItem::onAdjusted, [item, call = std::move(adjusted)](int step) {
    if (item) call(*item, step);
  });
  return item;
}

std::vector<Ref<HudMenuItem>> HudMenu::items() const {
  std::vector<Ref<HudMenuItem>> found;
  for (const Ref<Spatial>& child : children()) {
    if (const Ref<HudMenuItem> item = child.as<HudMenuItem>()) found.push_back(item);
  }
  return found;
}

int HudMenu::selected() const { return detail::MenuRows(*this).selected(); }

void HudMenu::select(int index) {
  change(selected_, std::max(index, 0));
  change(firstRow_, detail::MenuRows(*this).firstRow());
}

Vec2 HudMenu::boxSize() const { return detail::MenuRows(*this).size(); }

void HudMenu::describe(detail::HudRecord& record) const {
  record.font = detail::HudSync::of(*this).font(style_.font);
  detail::MenuRows(*this).describe(record);
}

}  // namespace tercet
