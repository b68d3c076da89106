#pragma once

#include <tercet/reflect/class_view.h>

#include <unordered_map>

namespace tercet::detail {

// The names of objects that are numbered from 0, for look-ups as entity I/O makes them: in any letter case, and with
// a * at the end for any ending.
class NameTable {
 public:
  struct Entry {
    std::string folded;
    std::uint32_t index;
    std::string_view name;
    const ClassView* objectClass;  // null if it is not known
  };

  // The text of `name` must outlast the table. Call sort() after the last.
  void add(std::string_view name, std::uint32_t index, const ClassView* objectClass);
  void sort();

  // Appends the numbers from `begin` up to `end` that match, in order.
  void find(std::string_view pattern, std::uint32_t begin, std::uint32_t end, std::vector<std::uint32_t>& found) const;

  // One match of each class.
  std::span<const Entry* const> samples(std::string_view pattern);

  // ` Did you mean "gate"?`, or nothing. Its work is bounded, however many names are wrong.
  std::string suggest(std::string_view wrong);

  static bool matches(std::string_view pattern, std::string_view name);

 private:
  void findByPrefix(std::string_view pattern, std::uint32_t begin, std::uint32_t end,
                    std::vector<std::uint32_t>& found) const;
  std::vector<Entry>::const_iterator firstFrom(std::string_view name, std::uint32_t index) const;

  std::vector<Entry> entries_;
  std::vector<std::string_view> byIndex_;
  std::unordered_map<std::string, std::vector<const Entry*>> samples_;
  std::size_t comparisonsLeft_ = 2'000'000;
};

}  // namespace tercet::detail
