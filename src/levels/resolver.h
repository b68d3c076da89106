#pragma once

#include "levels/draft.h"
#include "levels/name_table.h"

namespace tercet::detail {

// Works out which objects a draft's names stand for.
class Resolver {
 public:
  struct Receiver {
    std::string_view name;
    const ClassView* objectClass;  // null after a mistake
  };

  struct Targets {
    std::vector<Reference> references{};  // none after a mistake
    std::vector<Receiver> receivers{};    // one of each class; none if they cannot be known
  };

  Resolver(World& world, const Draft& draft);

  // Names are resolved for one unit at a time, and its objects are numbered from 0.
  void enter(const DraftUnit& unit) { unit_ = unit; }

  // A name that a prefab's instance holds is bound to those objects. Any other is left for the world to look up.
  Targets targets(const Written& name, std::uint32_t self);

  // For a value. Nothing after a mistake.
  std::optional<Reference> object(const Written& name, const ValueType& type);

 private:
  std::vector<std::uint32_t> bound(const Written& name, bool levelToo);
  void findIn(std::string_view path, std::uint32_t begin, std::uint32_t end, std::vector<std::uint32_t>& found) const;
  std::optional<std::uint32_t> byId(const Written& name) const;
  bool isExternal(std::string_view name);
  void noteUnknown(const Written& name);
  Reference referenceTo(std::uint32_t index) const { return {index - draft_.scopes[unit_.scope].begin}; }
  Receiver receiverAt(std::uint32_t index) const;

  const Draft& draft_;
  DraftUnit unit_;
  NameTable planned_;  // the draft's objects
  NameTable present_;  // all that a name may reach in play
  NameTable external_;
  std::vector<std::string_view> externalPrefixes_;
  std::unordered_map<std::string, std::uint32_t> firstInLevel_;
};

}  // namespace tercet::detail
