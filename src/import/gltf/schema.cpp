#include "import/gltf/schema.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <span>

#include "import/gltf/schema_rules.h"

namespace tercet::detail {
namespace {

using Json = nlohmann::json;

std::string shown(const Json& value) {
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  return value.is_object() ? "an object" : excerpt(value.dump());
}

std::size_t lengthOf(const Json& root, std::string_view list) {
  const auto found = root.find(list);
  return found != root.end() && found->is_array() ? found->size() : 0;
}

std::span<const GltfRule> rulesOf(std::string_view owner) {
  const auto owned = [owner](const GltfRule& rule) { return rule.owner == owner; };
  const GltfRule* first = std::ranges::find_if(gltf_rules::kAll, owned);
  return {first, std::find_if_not(first, std::end(gltf_rules::kAll), owned)};
}

bool supported(std::string_view extension) { return std::ranges::count(kGltfExtensions, extension) > 0; }

void noteExtension(std::string_view name, Warnings& warnings) {
  if (!supported(name)) warnings.add(fmt::format("the extension {} is not supported and is ignored", excerpt(name)));
}

std::vector<std::string> extensionList(const Json& root, const char* key) {
  const auto list = root.find(key);
  if (list == root.end()) return {};
  if (!list->is_array() || !std::all_of(list->begin(), list->end(), [](const Json& j) { return j.is_string(); })) {
    refuse("{} must be a list of names", key);
  }
  return list->get<std::vector<std::string>>();
}

void checkExtensions(const Json& root, Warnings& warnings) {
  std::string missing;
  for (const std::string& name : extensionList(root, "extensionsRequired")) {
    if (!supported(name) && missing.size() < kMaxNameBytes)
      missing.append(missing.empty() ? "" : ", ").append(excerpt(name));
  }
  if (!missing.empty()) refuse("requires an extension that is not supported: {}; export it without", missing);
  for (const std::string& name : extensionList(root, "extensionsUsed")) noteExtension(name, warnings);
}

void checkVersion(const Json& root) {
  const auto asset = root.find("asset");
  if (asset == root.end() || !asset->contains("version")) {
    refuse("is JSON with no asset.version, so not a format that Tercet reads: glTF 2.0 (.gltf or .glb)");
  }
  const Json& version = asset->at("version");
  if (!version.is_string() || !version.get_ref<const std::string&>().starts_with("2.")) {
    refuse("has asset.version {}; only glTF \"2.0\" is read", shown(version));
  }
  if (const auto least = asset->find("minVersion"); least != asset->end() && *least != "2.0") {
    refuse("has asset.minVersion {}; only glTF \"2.0\" is read", shown(*least));
  }
}

// It recurses over the rules, which have no cycle, so a file cannot deepen it.
class SchemaWalk {
 public:
  SchemaWalk(const Json& root, Warnings& warnings) : root_(root), warnings_(warnings) {}

  void conformObject(Json& object, std::string_view owner) {
    if (!object.is_object()) mustBe("an object", object);
    objects_.spend(1);
    noteExtensionsOf(object);
    const std::span<const GltfRule> rules = rulesOf(owner);
    for (const GltfRule& rule : rules) {
      if (rule.required && !object.contains(rule.key)) refuse("{} has no \"{}\"", path_, rule.key);
    }
    for (auto member = object.begin(); member != object.end();) {
      const std::string& key = member.key();
      const auto rule = std::ranges::find_if(rules, [&](const GltfRule& r) { return r.key == key || r.key == "*"; });
      if (rule != rules.end()) conformMember(*member, key, *rule);
      member = rule == rules.end() ? object.erase(member) : std::next(member);
    }
  }

 private:
  [[noreturn]] void mustBe(std::string_view wanted, const Json& value) const {
    refuse("{} must be {}, not {}", path_, wanted, shown(value));
  }

  // A file need not be honest in extensionsUsed.
  void noteExtensionsOf(const Json& object) {
    const auto extensions = object.find("extensions");
    if (extensions == object.end() || !extensions->is_object()) return;
    for (auto entry = extensions->begin(); entry != extensions->end(); ++entry) noteExtension(entry.key(), warnings_);
  }

  void conformMember(Json& member, std::string_view key, const GltfRule& rule) {
    const std::size_t outer = path_.size();
    if (outer > 0) path_ += '.';
    path_ += excerpt(key);
    if (rule.length == 0) {
      conformValue(member, rule);
    } else {
      conformList(member, rule);
    }
    path_.resize(outer);
  }

  void conformList(Json& list, const GltfRule& rule) {
    if (rule.length > 0 && (!list.is_array() || std::cmp_not_equal(list.size(), rule.length))) {
      mustBe(fmt::format("a list of {} numbers", rule.length), list);
    }
    if (!list.is_array()) mustBe("a list", list);
    const std::size_t outer = path_.size();
    for (std::size_t i = 0; i < list.size(); ++i) {
      path_ += fmt::format("[{}]", i);
      conformValue(list[i], rule);
      path_.resize(outer);
    }
  }

  void conformValue(Json& value, const GltfRule& rule) {
    switch (rule.kind) {
      case GltfKind::Name:
      case GltfKind::Text: return checkText(value, rule.kind == GltfKind::Name);
      case GltfKind::Flag: return value.is_boolean() ? void() : mustBe("true or false", value);
      case GltfKind::Number: return checkNumber(value);
      case GltfKind::Whole: return conformWhole(value);
      case GltfKind::Index: return conformIndex(value, rule.of);
      case GltfKind::Choice: return conformChoice(value, rule.of);
      case GltfKind::Object: return conformObject(value, rule.of);
      case GltfKind::Unread:
        value = nullptr;
        return warnings_.add(fmt::format("{} is not supported and is ignored", rule.key));
    }
  }

  void checkText(const Json& value, bool isName) const {
    if (isName && value.is_null()) return;
    if (!value.is_string()) mustBe("a string", value);
    if (isName && value.get_ref<const std::string&>().size() > kMaxNameBytes) {
      refuse("{} is over the limit of {} bytes", path_, kMaxNameBytes);
    }
  }

  void checkNumber(const Json& value) const {
    if (!value.is_number()) mustBe("a number", value);
    if (std::abs(value.get<double>()) > std::numeric_limits<float>::max()) {
      refuse("{} is {}, which is infinite as a 32-bit number", path_, shown(value));
    }
  }

  // glTF allows 3.0 for 3, which tinygltf would ignore.
  void conformWhole(Json& value) const {
    constexpr int kMost = std::numeric_limits<int>::max();
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > kMost || number != std::floor(number)) {
      mustBe(fmt::format("a whole number from 0 to {}", kMost), value);
    }
    value = static_cast<unsigned>(number);
  }

  void conformIndex(Json& value, std::string_view list) const {
    conformWhole(value);
    const std::size_t length = lengthOf(root_, list);
    if (value.get<std::size_t>() >= length) {
      refuse("{} is {}, which is out of range: \"{}\" has {}", path_, shown(value), list, length);
    }
  }

  void conformChoice(Json& value, std::string_view choices) const {
    if (value.is_number()) conformWhole(value);
    if (fmt::format(" {},", choices).find(fmt::format(" {},", shown(value))) == std::string::npos) {
      mustBe(fmt::format("one of {}", choices), value);
    }
  }

  const Json& root_;
  Warnings& warnings_;
  Budget objects_{kObjectLimit};
  std::string path_;  // of the value being checked, such as nodes[2].mesh
};

void noteDoubleTransforms(const Json& root, Warnings& warnings) {
  for (std::size_t i = 0; i < lengthOf(root, "nodes"); ++i) {
    const Json& node = root["nodes"][i];
    if (node.contains("matrix") &&
        (node.contains("translation") || node.contains("rotation") || node.contains("scale"))) {
      warnings.add(fmt::format("nodes[{}] has a matrix, so its translation, rotation and scale are ignored", i));
    }
  }
}

}  // namespace

void conformToGltfSchema(Json& root, Warnings& warnings) {
  checkVersion(root);
  checkExtensions(root, warnings);
  for (const Limit& limit : {kNodeLimit, kMaterialLimit, kImageLimit, kBufferLimit}) {
    Budget(limit).spend(lengthOf(root, limit.what));
  }
  SchemaWalk(root, warnings).conformObject(root, "root");
  noteDoubleTransforms(root, warnings);
}

}  // namespace tercet::detail
