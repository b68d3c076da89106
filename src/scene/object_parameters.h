#pragma once

#include <tercet/effects/parameter.h>

#include <unordered_map>

namespace tercet::detail {

// The effect parameters that objects have set. An object with none has no entry.
class ObjectParameters {
 public:
  const ParameterValues& of(std::uint32_t slot) const;

  void set(std::uint32_t slot, const std::string& name, const ParameterValue& value);
  void reset(std::uint32_t slot, std::string_view name);

  // For a slot that is freed, and one that is drawn with something else.
  void release(std::uint32_t slot) {
    if (!entries_.empty()) clear(slot);
  }
  void noteRenderer(std::uint32_t slot) {
    if (!entries_.empty()) touch(slot);
  }

  // Each slot once, since the last forgetChanges().
  std::span<const std::uint32_t> changed() const { return changed_; }
  void forgetChanges();

 private:
  struct Entry {
    ParameterValues values;
    bool changed = false;
  };

  void clear(std::uint32_t slot);
  void touch(std::uint32_t slot);

  std::unordered_map<std::uint32_t, Entry> entries_;
  std::vector<std::uint32_t> changed_;
  ParameterValues none_;
};

}  // namespace tercet::detail
