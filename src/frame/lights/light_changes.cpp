#include "frame/lights/light_changes.h"

namespace tercet::detail {

void LightChanges::clear() {
  changed.clear();
  indexed_ = 0;
}

void LightChanges::merge(const LightChanges& latest) {
  settings = latest.settings;
  if (latest.changed.empty()) return;
  for (; indexed_ < changed.size(); ++indexed_) index_.edit(changed[indexed_].slot) = indexed_;
  for (const LightRecord& record : latest.changed) {
    if (const std::uint32_t at = index_[record.slot]; at < changed.size() && changed[at].slot == record.slot) {
      changed[at] = record;
    } else {
      changed.push_back(record);
    }
  }
}

}  // namespace tercet::detail
