#include "import/fbx/document.h"

#include <cmath>
#include <set>
#include <tuple>

#include "core/text.h"
#include "import/fbx/arrays.h"

namespace tercet::detail::fbx {
namespace {

// Binary files write "name\0\1Class", and text files "Class::name".
std::string objectName(std::string_view written, bool binary) {
  if (binary) return cleanText(written.substr(0, written.find(std::string_view("\0\1", 2))));
  const std::size_t colons = written.find("::");
  return cleanText(colons == std::string_view::npos ? written : written.substr(colons + 2));
}

bool isA(const Link& link, std::string_view kind, std::string_view type) {
  return link.property.empty() && link.object->kind == kind && (type.empty() || link.object->type == type);
}

}  // namespace

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
  const std::vector<Record>& list = owner["Properties70"].children;
  own_.reserve(list.size());
  for (const Record& property : list) own_.emplace_back(property.text(), &property);
  std::sort(own_.begin(), own_.end());
}

const Record* Properties::findOwn(std::string_view name) const {
  const auto found = std::ranges::lower_bound(own_, name, {}, &Entry::first);
  return found != own_.end() && found->first == name ? found->second : nullptr;
}

const Record& Properties::find(std::string_view name) const {
  static const Record none;
  if (const Record* own = findOwn(name)) return *own;
  return defaults_ ? defaults_->find(name) : none;
}

glm::dvec3 Properties::vector(std::string_view name, double fallback) const {
  const Record& property = find(name);
  const double x = property.number(4, fallback);
  return {x, property.number(5, x), property.number(6, x)};
}

std::vector<const Object*> Object::all(std::string_view wantedKind, std::string_view wantedType) const {
  std::vector<const Object*> found;
  for (const Link& link : sources) {
    if (isA(link, wantedKind, wantedType)) found.push_back(link.object);
  }
  return found;
}

const Object* Object::first(std::string_view wantedKind, std::string_view wantedType) const {
  const auto found = std::ranges::find_if(sources, [&](const Link& link) { return isA(link, wantedKind, wantedType); });
  return found == sources.end() ? nullptr : found->object;
}

std::string Object::label() const {
  const Object* named = this;
  for (int step = 0; step < 3 && named->name.empty() && !named->destinations.empty(); ++step) {
    named = named->destinations[0].object;
  }
  return fmt::format("\"{}\"", excerpt(named->name));
}

Document::Document(RecordTree tree, std::size_t fileBytes) : baking(bakingLimit(fileBytes)), tree_(std::move(tree)) {
  for (const char* section : {"Objects", "Connections"}) {
    if (!tree_.root[section]) refuse("is cut short: it has no {} section", section);
  }
  root_.record = &tree_.root;
  readHeader();
  readTemplates();
  readObjects();
  readConnections();
}

std::vector<double> Document::numbers(const Record& array) { return decodeArray(array, reading); }

std::vector<double> Document::finiteNumbers(const Record& array) {
  std::vector<double> decoded = numbers(array);
  if (!std::ranges::all_of(decoded, [](double number) { return std::isfinite(number); })) {
    refuseAt(array, "{} holds a number that is NaN or infinite", array.name);
  }
  return decoded;
}

void Document::readHeader() {
  const Record& header = tree_.root["FBXHeaderExtension"];
  settings_ = Properties(tree_.root["GlobalSettings"], nullptr);

  const Properties info(header["SceneInfo"], nullptr);
  std::string_view program = info.text("LastSaved|ApplicationName");
  if (program.empty()) program = info.text("Original|ApplicationName");
  if (program.starts_with("Maya")) author_ = Author::Maya;
  if (header["Creator"].text().starts_with("Blender")) author_ = Author::Blender;

  constexpr std::int64_t kOldTimeCode = 127;
  if (header["OtherFlags"]["TCDefinition"].integer(0, kOldTimeCode) != kOldTimeCode) ticksPerSecond_ = 141'120'000;
}

void Document::readTemplates() {
  for (const Record& definition : tree_.root["Definitions"].children) {
    for (const Record& entry : definition.children) {
      if (entry.name != "PropertyTemplate") continue;
      std::string_view name = entry.text();
      if (name.starts_with('K')) name.remove_prefix(1);  // KFbxNode, before 2012
      templates_.try_emplace({definition.text(), name}, entry, nullptr);
    }
  }
}

// A file has one template for each kind, so a light may find a camera's there, or a Lambert material a Phong's.
const Properties* Document::templateFor(const Object& object) const {
  std::string wanted;
  if (object.kind == "NodeAttribute") wanted = fmt::format("Fbx{}", object.type);
  if (object.kind == "Material") {
    wanted = sameIgnoringCase(object["ShadingModel"].text(), "lambert") ? "FbxSurfaceLambert" : "FbxSurfacePhong";
  }
  const auto found = templates_.lower_bound({object.kind, wanted});
  if (found == templates_.end() || found->first.first != object.kind) return nullptr;
  return wanted.empty() || found->first.second == wanted || object.kind == "Material" ? &found->second : nullptr;
}

void Document::readObjects() {
  const std::vector<Record>& records = tree_.root["Objects"].children;
  Budget(kFbxObjectLimit).spend(records.size());
  objects_.reserve(records.size());
  byId_[0] = &root_;
  for (const Record& record : records) {
    Object object{.record = &record, .kind = record.name, .type = record.text(2)};
    object.name = objectName(record.text(1), tree_.binary);
    object.properties = Properties(record, templateFor(object));
    if (byId_.contains(record.integer())) {
      if (record.integer() != 0) warn("{} has the id of another object, and is left out", object.label());
      continue;
    }
    byId_[record.integer()] = &objects_.emplace_back(std::move(object));
  }
}

void Document::readConnections() {
  std::set<std::tuple<const Object*, const Object*, std::string_view>> made;
  for (const Record& connection : tree_.root["Connections"].children) {
    const std::string_view form = connection.text();
    const auto source = byId_.find(connection.integer(1)), destination = byId_.find(connection.integer(2));
    if ((form != "OO" && form != "OP") || source == byId_.end() || destination == byId_.end()) continue;
    const std::string_view property = form == "OP" ? connection.text(3).substr(0, kMaxNameBytes) : std::string_view();

    // A material may fill several of a node's slots, which are told apart by their order.
    const bool repeats = !made.emplace(source->second, destination->second, property).second;
    if (repeats && source->second->kind != "Material") continue;
    destination->second->sources.push_back({source->second, property});
    source->second->destinations.push_back({destination->second, property});
  }
}

}  // namespace tercet::detail::fbx
