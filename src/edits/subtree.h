// An object and all below it, kept so that it can be brought back or copied.
#pragma once

#include "edits/wires.h"
#include "levels/saving.h"

namespace tercet::detail {

class Subtree {
 public:
  // What cannot be kept is added to `notes`. `top` is not the root.
  static Result<Subtree> of(const Ref<Spatial>& top, std::vector<std::string>& notes);

  // Whether a constructor in it made this object.
  bool hasPart(const Ref<Spatial>& object) const;

  // Destroys the objects that it was taken from, and keeps all that led to them.
  void remove();

  // These give the new top.
  Result<Ref<Spatial>> bringBack(Successors& successors, std::vector<std::string>& notes) const;
  Result<Ref<Spatial>> copy(std::vector<std::string>& notes) const;

 private:
  struct Referrer {
    Ref<Spatial> object;
    std::string_view property;  // empty for the instances of a PrefabHolder
    Ref<Spatial> named;
  };

  void findReferrers(const ObjectSet& inside);
  Result<std::vector<Ref<Spatial>>> build(const Successors& successors, std::vector<std::string>& notes) const;
  void mendReferrers(const Successors& successors) const;

  Snapshot snapshot_;
  Ref<Spatial> parent_, nextSibling_;
  Ref<Spatial> camera_;                      // the world's, if it was among them
  std::vector<ParameterValues> parameters_;  // of each object
  std::vector<KeptWire> wires_;
  std::vector<Referrer> referrers_;
};

}  // namespace tercet::detail
