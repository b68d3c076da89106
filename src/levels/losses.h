#pragma once

#include <tercet/reflect/class_view.h>

#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// What a save or a load has to leave out. Each kind gives one warning, however many objects it concerns.
class Losses {
 public:
  void add(std::string_view objectName, const ClassView& objectClass, std::string what);
  bool empty() const { return losses_.empty(); }
  void report(const std::string& file) const;
  std::vector<std::string> messages() const;

 private:
  struct Loss {
    std::string what, firstObject;
    std::size_t count;
  };
  std::vector<Loss> losses_;
};

}  // namespace tercet::detail
