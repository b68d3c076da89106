#include "import/obj/obj_parser.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>
#include <map>
#include <set>
#include <span>
#include <streambuf>

#include "core/text.h"
#include "import/finite.h"
#include "import/obj/obj_statements.h"

namespace tercet::detail {
namespace {

constexpr std::string_view kFreeFormKeywords[] = {"cstype", "deg",   "bmat", "step", "curv", "curv2", "surf", "parm",
                                                  "trim",   "hole",  "scrv", "sp",   "end",  "con",   "vp",   "mg",
                                                  "ctech",  "stech", "bzp",  "bsp",  "cdc",  "cdp",   "res"};

// Hints to renderers of long ago, which change no shape.
constexpr std::string_view kHintKeywords[] = {"bevel",  "c_interp", "d_interp",   "lod",
                                              "maplib", "usemap",   "shadow_obj", "trace_obj"};

// "7", "7/2", "7//5" or "-1/-1/-1".
bool isObjCorner(std::string_view word) {
  std::size_t at = 0;
  for (int field = 0; field < 3; ++field) {
    const bool hasSign = at < word.size() && (word[at] == '-' || word[at] == '+');
    const std::size_t first = hasSign ? ++at : at;
    while (at < word.size() && word[at] >= '0' && word[at] <= '9') ++at;
    if (at - first > 9 || (at == first && (hasSign || field == 0))) return false;
    if (at == word.size()) return true;
    if (word[at++] != '/') return false;
  }
  return false;
}

// tinyobjloader reads its lines from this, one statement at a time, so that each callback knows its line. Its
// callbacks cover only vertices and faces: lines and points are put to it as faces, and a colour as a second vertex.
class ObjParser final : private std::streambuf {
 public:
  ObjParser(std::string_view text, const std::string& modelName, Warnings& warnings)
      : statements_(text), modelName_(modelName), warnings_(warnings) {}

  ObjFile parse() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, float x, float y, float z, float) { of(self).addVertex({x, y, z}); };
    callbacks.normal_cb = [](void* self, float x, float y, float z) {
      of(self).add(of(self).file_.normals, Vec3(x, y, z));
    };
    callbacks.texcoord_cb = [](void* self, float u, float v, float) {
      of(self).add(of(self).file_.uvs, Vec2(u, 1 - v));
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      of(self).addElement({corners, static_cast<std::size_t>(count)});
    };
    std::istream lines(this);
    lines.exceptions(std::ios::badbit);  // lets a Refusal through
    tinyobj::LoadObjWithCallback(lines, callbacks, this);
    checkForwardIndices();
    return std::move(file_);
  }

 private:
  static ObjParser& of(void* self) { return *static_cast<ObjParser*>(self); }

  int_type underflow() override {
    for (handed_.clear(); handed_.empty(); take(*statement_)) {
      statement_ = statements_.next();
      if (!statement_) return traits_type::eof();
    }
    setg(handed_.data(), handed_.data(), handed_.data() + handed_.size());
    return traits_type::to_int_type(handed_.front());
  }

  void take(const ObjStatement& statement) {
    const std::string_view keyword = statement.keyword;
    if (keyword == "v") return takeVertex(statement);
    if (keyword == "vn") return takeNumbers(statement, 3);
    if (keyword == "vt") return takeNumbers(statement, 1);
    if (keyword == "f" || keyword == "fo") return takeElement(statement, Topology::Triangles, 3);
    if (keyword == "l") return takeElement(statement, Topology::Lines, 2);
    if (keyword == "p") return takeElement(statement, Topology::Points, 1);
    if (keyword == "s") return takeSmoothing(statement);
    if (keyword == "o") return enter(std::string(statement.name()), "");
    if (keyword == "g") return enter(object_, std::string(statement.name()));
    if (keyword == "usemtl") return takeMaterial(statement);
    if (keyword == "mtllib") return takeLibrary(statement);
    leaveOut(statement);
  }

  void hand(std::string_view keyword, std::span<const std::string_view> words) {
    handed_ += keyword;
    for (const std::string_view word : words) (handed_ += ' ') += word;
    handed_ += '\n';
  }

  // x y z, then a weight that only curves use, or r g b and perhaps an alpha.
  void takeVertex(const ObjStatement& statement) {
    statement.expectNumbers(3, 7);
    if (statement.words.size() == 5) statement.reject("a vertex has 5 numbers; it needs x y z, and r g b for a colour");
    hand("v", std::span(statement.words).first(3));
    if (statement.words.size() >= 6) hand("v", std::span(statement.words).subspan(3, 3));
    positionTaken_ = false;
  }

  void takeNumbers(const ObjStatement& statement, std::size_t fewest) {
    statement.expectNumbers(fewest, 3);
    hand(statement.keyword, statement.words);
  }

  void takeElement(const ObjStatement& statement, Topology topology, std::size_t fewest) {
    for (const std::string_view word : statement.words) {
      if (isObjCorner(word)) continue;
      statement.reject(fmt::format("\"{}\" is not a corner, such as 7, 7/2, 7//5 or 7/2/5", excerpt(word)));
    }
    if (statement.words.size() < fewest) {
      return warnings_.add(fmt::format("line {}: \"{}\" has fewer than {} corners, and is left out", statement.line,
                                       statement.keyword, fewest));
    }
    next_.topology = topology;
    hand("f", statement.words);
  }

  void takeSmoothing(const ObjStatement& statement) {
    const std::string_view word = statement.words.empty() ? "off" : statement.words.front();
    if (word == "0" || sameIgnoringCase(word, "off")) {
      next_.smoothingGroup = 0;
      return;
    }
    const auto unused = static_cast<std::uint32_t>(smoothingGroups_.size() + 1);
    next_.smoothingGroup = smoothingGroups_.try_emplace(std::string(word), unused).first->second;
  }

  void takeMaterial(const ObjStatement& statement) {
    const auto [entry, added] = materials_.try_emplace(std::string(statement.name()), materials_.size());
    next_.material = static_cast<int>(entry->second);
    if (!added) return;
    spend(materialCount_, 1);
    file_.materials.push_back({entry->first, statement.line});
  }

  void takeLibrary(const ObjStatement& statement) {
    const std::string_view name = statement.name();
    const auto same = [&](const ObjFile::Name& known) { return known.text == name; };
    if (name.empty() || std::ranges::any_of(file_.libraries, same)) return;
    spend(libraryCount_, 1);
    file_.libraries.push_back({std::string(name), statement.line});
  }

  void leaveOut(const ObjStatement& statement) {
    const auto among = [&](const auto& list) { return std::ranges::find(list, statement.keyword) != std::end(list); };
    if (among(kHintKeywords)) return;
    if (among(kFreeFormKeywords)) {
      file_.freeForm = true;
      return warnings_.add("free-form curves and surfaces (NURBS) are left out; convert them to polygons");
    }
    if (unknown_.size() > kMaxWarnings || !unknown_.insert(statement.keyword).second) return;
    warnings_.add(fmt::format("line {}: \"{}\" is not an OBJ statement that Tercet reads; such lines are left out",
                              statement.line, excerpt(statement.keyword)));
  }

  void enter(std::string object, std::string group) {
    object_ = std::move(object);
    group_ = std::move(group);
    next_.node = -1;
  }

  // Nodes are made by their first element, so an empty group leaves none.
  int currentNode() {
    if (group_.empty() || group_ == object_) return nodeNamed(object_.empty() ? modelName_ : object_, -1);
    return nodeNamed(group_, object_.empty() ? -1 : nodeNamed(object_, -1));
  }

  int nodeNamed(const std::string& name, int parent) {
    const auto [entry, added] = nodes_.try_emplace({parent, name}, static_cast<int>(nodes_.size()));
    if (added) {
      spend(nodeCount_, 1);
      file_.nodes.push_back({.name = name, .parent = parent});
    }
    return entry->second;
  }

  void addVertex(Vec3 numbers) {
    if (!std::exchange(positionTaken_, true)) return add(file_.positions, numbers);
    file_.colors.resize(file_.positions.size() - 1, Vec3(-1));
    add(file_.colors, glm::max(numbers, 0.0f));
  }

  template <class Value>
  void add(std::vector<Value>& values, Value value) {
    if (!allFinite(value)) statement_->reject("a number is too large");
    if (values.size() == kVertexLimit.most)
      statement_->reject(fmt::format("is over the limit of {} vertices", kVertexLimit.most));
    values.push_back(value);
  }

  void addElement(std::span<const tinyobj::index_t> corners) {
    spend(cornerCount_, corners.size());
    if (next_.node < 0) next_.node = currentNode();
    next_.line = statement_->line;
    next_.firstCorner = static_cast<std::uint32_t>(file_.corners.size());
    next_.cornerCount = static_cast<std::uint32_t>(corners.size());
    file_.elements.push_back(next_);
    for (const tinyobj::index_t& corner : corners) {
      if (corner.vertex_index == 0) statement_->reject("there is no vertex 0; they are counted from 1");
      file_.corners.push_back({fromZero(corner.vertex_index, file_.positions.size()),
                               fromZero(corner.texcoord_index, file_.uvs.size()),
                               fromZero(corner.normal_index, file_.normals.size())});
    }
  }

  // A negative index counts back from the latest. 0 stands for none, and gives -1.
  int fromZero(int index, std::size_t count) const {
    if (index >= 0) return index - 1;
    const int counted = static_cast<int>(count) + index;
    if (counted < 0) statement_->reject(fmt::format("the index {} reaches back past the first of {}", index, count));
    return counted;
  }

  // Some programs write faces before their vertices, so these can be checked only at the end.
  void checkForwardIndices() const {
    for (const ObjFile::Element& element : file_.elements) {
      const auto check = [&](int index, std::size_t count, std::string_view what) {
        if (index < static_cast<int>(count)) return;
        throw Refusal{fmt::format("there is no {} {}; the file has {}", what, index + 1, count), element.line};
      };
      for (const ObjFile::Corner& corner : std::span(file_.corners).subspan(element.firstCorner, element.cornerCount)) {
        check(corner.position, file_.positions.size(), "vertex");
        check(corner.uv, file_.uvs.size(), "texture coordinate");
        check(corner.normal, file_.normals.size(), "normal");
      }
    }
  }

  void spend(Budget& budget, std::size_t amount) const {
    try {
      budget.spend(amount);
    } catch (const Refusal& refusal) {
      statement_->reject(refusal.cause);
    }
  }

  ObjStatements statements_;
  const ObjStatement* statement_ = nullptr;
  const std::string& modelName_;
  Warnings& warnings_;
  std::string handed_;
  bool positionTaken_ = false;

  ObjFile file_;
  ObjFile::Element next_{.node = -1};
  std::string object_, group_;
  std::map<std::pair<int, std::string>, int> nodes_;
  std::map<std::string, std::size_t> materials_;
  std::map<std::string, std::uint32_t> smoothingGroups_;
  std::set<std::string> unknown_;
  Budget nodeCount_{kNodeLimit}, materialCount_{kMaterialLimit}, cornerCount_{kIndexLimit};
  Budget libraryCount_{{1000, "material libraries"}};
};

}  // namespace

ObjFile parseObj(std::string_view text, const std::string& modelName, Warnings& warnings) {
  return ObjParser(text, modelName, warnings).parse();
}

}  // namespace tercet::detail
