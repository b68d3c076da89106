#pragma once

#include <tiny_obj_loader.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/import_limits.h"
#include "import/obj/obj_statements.h"

namespace tercet::detail {

// One material of an MTL file.
struct MtlEntry {
  std::string name{};
  std::filesystem::path folder{};  // of its library
  bool fromBlender = false;        // which has its own scale for Ns, and keeps metalness in Ka

  // Checked, in the spelling that tinyobjloader knows, by keyword.
  std::map<std::string_view, std::string> statements{};

  bool has(std::string_view keyword) const { return statements.contains(keyword); }
  tinyobj::material_t values() const;
};

// The materials of one model's MTL files. A statement that is wrong gives a warning with its line, and is left out.
class MtlLibrary {
 public:
  explicit MtlLibrary(Warnings& warnings) : warnings_(warnings) {}

  void read(const std::filesystem::path& file);

  // The first of this name, or else of this name in another letter case, or null.
  const MtlEntry* find(const std::string& name) const;

  const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  void take(const ObjStatement& statement, const MtlEntry& blank);

  Warnings& warnings_;
  std::set<std::filesystem::path> files_;
  std::vector<MtlEntry> entries_;
  std::map<std::string, std::size_t> exact_, folded_;
  bool inEntry_ = false;
  Budget bytes_{kLinkedFileLimit}, entryCount_{kMaterialLimit};
};

}  // namespace tercet::detail
