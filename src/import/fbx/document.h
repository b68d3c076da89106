// A file as a graph: objects with properties, and the connections between them.
#pragma once

#include <tercet/core/math.h>

#include <map>
#include <span>

#include "import/fbx/record.h"

namespace tercet::detail::fbx {

// An object's own properties, and behind them the file's template for its kind.
class Properties {
 public:
  Properties() = default;
  Properties(const Record& owner, const Properties* defaults);

  bool has(std::string_view name) const { return static_cast<bool>(find(name)); }
  bool hasOwn(std::string_view name) const { return findOwn(name) != nullptr; }
  bool isUserDefined(std::string_view name) const { return find(name).text(3).find('U') != std::string_view::npos; }

  double number(std::string_view name, double fallback = 0) const { return find(name).number(4, fallback); }
  std::int64_t integer(std::string_view name, std::int64_t fallback = 0) const {
    return find(name).integer(4, fallback);
  }
  bool flag(std::string_view name, bool fallback = false) const { return number(name, fallback) != 0; }
  std::string_view text(std::string_view name) const { return find(name).text(4); }

  // A single number fills all three components.
  glm::dvec3 vector(std::string_view name, double fallback = 0) const;

 private:
  const Record* findOwn(std::string_view name) const;
  const Record& find(std::string_view name) const;

  using Entry = std::pair<std::string_view, const Record*>;
  std::vector<Entry> own_;  // sorted by name
  const Properties* defaults_ = nullptr;
};

struct Object;

struct Link {
  const Object* object = nullptr;
  std::string_view property{};  // of the destination; empty when the link is to the object as a whole
};

struct Object {
  const Record* record = nullptr;
  std::string_view kind{};  // such as Deformer
  std::string_view type{};  // such as Skin
  std::string name{};
  Properties properties{};
  std::vector<Link> sources{}, destinations{};  // in the file's order

  const Record& operator[](std::string_view child) const { return (*record)[child]; }

  // What is connected to the object as a whole. An empty `wantedType` matches any.
  std::vector<const Object*> all(std::string_view wantedKind, std::string_view wantedType = {}) const;
  const Object* first(std::string_view wantedKind, std::string_view wantedType = {}) const;

  // For messages: its name in quotes, or that of what it belongs to if it has none.
  std::string label() const;
};

// Programs differ in what they mean by the same properties.
enum class Author : std::uint8_t { Other, Maya, Blender };

class Document {
 public:
  Document(RecordTree tree, std::size_t fileBytes);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  std::span<const Object> objects() const { return objects_; }
  const Object& root() const { return root_; }
  const Properties& settings() const { return settings_; }
  Author author() const { return author_; }
  bool binary() const { return tree_.binary; }
  std::int64_t version() const { return tree_.version; }
  double ticksPerSecond() const { return ticksPerSecond_; }

  // Decodes an array and charges for it. The second refuses NaN and infinity.
  std::vector<double> numbers(const Record& array);
  std::vector<double> finiteNumbers(const Record& array);

  template <class... Args>
  void warn(fmt::format_string<Args...> message, Args&&... args) {
    warnings.add(fmt::format(message, std::forward<Args>(args)...));
  }

  Warnings warnings;
  Budget reading{kArrayNumberLimit}, influences{kInfluenceLimit}, morphs{kMorphLimit};
  Budget trackNumbers{kTrackNumberLimit}, baking;

 private:
  void readHeader();
  void readTemplates();
  void readObjects();
  void readConnections();
  const Properties* templateFor(const Object& object) const;

  RecordTree tree_;
  std::map<std::pair<std::string_view, std::string_view>, Properties> templates_;  // by kind and class
  std::vector<Object> objects_;
  std::map<std::int64_t, Object*> byId_;
  Object root_;
  Properties settings_;
  Author author_ = Author::Other;
  double ticksPerSecond_ = 46'186'158'000;
};

}  // namespace tercet::detail::fbx
