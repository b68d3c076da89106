// The form that OBJ and MTL share: a keyword and its words on each line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

struct ObjStatement {
  int line = 0;
  std::string keyword{};                  // in lower case
  std::string_view text{};                // all after the keyword, for names, which may hold spaces and '#'
  std::vector<std::string_view> words{};  // of `text`, up to any comment

  // `text` up to a comment. A name's own '#', as in "Material #25", has no space after it.
  std::string_view name() const;

  // Refuses the file at this line.
  [[noreturn]] void reject(const std::string& cause) const;

  // tinyobjloader takes whatever is not a number for 0, so words are checked before it sees them.
  void expectNumbers(std::size_t fewest, std::size_t most) const;
};

bool isObjNumber(std::string_view word);

// Leaves out comments and blank lines, and joins a line that ends in a backslash to the next.
class ObjStatements {
 public:
  explicit ObjStatements(std::string_view text) : rest_(text) {}

  // Null at the end. The statement lasts until the next call.
  const ObjStatement* next();

 private:
  std::string_view takeLine();
  std::string_view joinedWithFollowing(std::string_view line);

  std::string_view rest_;
  int linesTaken_ = 0;
  std::string joined_;
  ObjStatement statement_;
};

}  // namespace tercet::detail
