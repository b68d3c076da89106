#include "effects/binding/fx_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "effects/binding/fills.h"
#include "effects/builtin_shaders.h"
#include "effects/fx/token.h"
#include "effects/screen/script_commands.h"

namespace tercet::detail {
namespace {

constexpr std::pair<ShaderFeature, std::string_view> kFeatureMacros[] = {
    {kColorMap, "TERCET_COLOR_MAP"}, {kDetailMaps, "TERCET_DETAIL_MAPS"}, {kAlphaMask, "TERCET_ALPHA_MASK"}};

std::map<std::string, std::string> macrosOf(unsigned features) {
  std::map<std::string, std::string> macros{{"TERCET_DEFORM", std::to_string(features >> kDeformShift)}};
  for (const auto& [feature, macro] : kFeatureMacros) macros.emplace(macro, features & feature ? "1" : "0");
  return macros;
}

// The features whose macros `text` names, and all those of deformation.
unsigned featuresMentionedIn(std::string_view text) {
  unsigned features = ~0u << kDeformShift;
  for (const auto& [feature, macro] : kFeatureMacros) {
    if (text.find(macro) != std::string_view::npos) features |= feature;
  }
  return features;
}

std::string_view resourceNameOf(const EffectParameter& parameter) {
  for (const std::string_view key : {"ResourceName", "FileName", "File", "Name", "SasResourceAddress"}) {
    const Annotation* found = parameter.annotation(key);
    if (found && found->text.find('.') != std::string::npos) return found->text;
  }
  return {};
}

// Files often hold the path of their author's machine, so its last part is tried too.
Result<std::filesystem::path> findResource(std::string_view written,
                                           const std::vector<std::filesystem::path>& folders) {
  for (const std::string_view name : {written, written.substr(written.find_last_of("/\\") + 1)}) {
    for (const std::filesystem::path& folder : folders) {
      if (Result<std::filesystem::path> found = findFile(folder, name)) return found;
    }
  }
  return Error{std::string(written), "was not found beside the effect or in an include folder"};
}

}  // namespace

Result<void> FxSource::read(std::vector<std::filesystem::path>& linkedFiles) {
  code_ = fx::withoutComments(text_.text);
  fx::FilesRead touched;
  Result<BoundFile> bound = readFor({}, touched);
  for (const std::string& name : touched.files) linkedFiles.push_back(fromUtf8(name));
  if (!bound) return bound.error();
  plain_ = std::move(bound).value();
  loadTextures(linkedFiles);
  giveTextures(plain_->bindings);
  describe();
  return {};
}

Result<void> FxSource::readOnce() {
  std::vector<std::filesystem::path> linkedFiles;
  return plain_ ? Result<void>() : read(linkedFiles);
}

const BoundFile& FxSource::plain() {
  if (const Result<void> done = readOnce(); !done) fail(done.error().message());
  return *plain_;
}

const EffectOutline& FxSource::outline() {
  plain();
  return outline_;
}

void FxSource::simplify(ShaderForm& form) {
  const BoundFile& bound = plain();
  form.features &= mentioned_;
  if (!includesWorld_) form.world.clear();
  if (form.technique.empty()) form.technique = outline_.usualTechnique;
  form.perObject.insert(perObject_.begin(), perObject_.end());
  std::erase_if(form.given, [&](const std::string& name) {
    return std::ranges::none_of(bound.bindings.parameters, [&](const BoundParameter& each) {
      return each.parameter.name == name && setInShader(each, {});
    });
  });
}

Result<ShaderPasses> FxSource::compile(ShaderForm form) {
  const std::string world = form.world;  // a feature may bring in an include that the plain form lacks
  simplify(form);
  form.world = world;
  std::optional<BoundFile> again;
  const bool seesMacros = plain_->native || code_.find("TERCET_") != std::string::npos;
  if (seesMacros && (form.features != 0 || !form.world.empty())) {
    fx::FilesRead touched;
    Result<BoundFile> bound = readFor(form, touched);
    if (!bound) return bound.error();
    again = std::move(bound).value();
    giveTextures(again->bindings);
  }
  const BoundFile& bound = again ? *again : *plain_;

  const std::vector<fx::Technique>& techniques = bound.file.techniques;
  const auto technique = std::ranges::find(techniques, form.technique, &fx::Technique::name);
  if (technique == techniques.end() || technique->passes.empty())
    return Error{text_.name, fmt::format(R"(has no technique "{}" that can be drawn)", printable(form.technique))};
  const std::vector<std::size_t> onObjects = passesForObjects(bound.file, *technique);
  ShaderPasses passes;
  for (std::size_t pass = 0; pass < technique->passes.size(); ++pass) {
    if (!form.screen && !std::ranges::binary_search(onObjects, pass)) continue;
    Result<Shader> shader =
        compileBoundPass(bound, static_cast<std::size_t>(technique - techniques.begin()), pass, form);
    if (!shader) return shader.error();
    passes.push_back(std::make_shared<const Shader>(std::move(shader).value()));
  }
  return passes;
}

Result<BoundFile> FxSource::readFor(const ShaderForm& form, fx::FilesRead& touched) {
  std::map<std::string, std::string> macros = macrosOf(form.features);
  macros.insert(settings_.options.macros.begin(), settings_.options.macros.end());
  const fx::ReadOptions options{.includeFolders = folders(),
                                .macros = {macros.begin(), macros.end()},
                                .builtIn = [world = form.world](std::string_view name) -> std::optional<std::string> {
                                  if (sameIgnoringCase(name, "world.hlsli")) return world;
                                  const std::string_view text = builtinShader(name);
                                  return text.empty() ? std::nullopt : std::optional(std::string(text));
                                },
                                .include = [this](const std::string& includer,
                                                  const std::string& written) { return include(includer, written); }};
  Result<fx::EffectFile> file = fx::readEffect({text_.name, text_.text}, options, &touched);
  if (!file) return file.error();

  mentioned_ = featuresMentionedIn(code_);
  includesWorld_ |= std::ranges::find(touched.builtIns, "world.hlsli") != touched.builtIns.end();
  Bindings bindings = bindParameters(file.value(), settings_, code_);
  const bool native = !touched.builtIns.empty() || !file.value().declaresTechniques;
  return BoundFile{std::move(file).value(), std::move(bindings), native, settings_.options.rightHandedView};
}

// The engine's own effects and includes never look on the disk.
Result<fx::SourceText> FxSource::include(const std::string& includer, const std::string& written) {
  if (const auto found = included_.find({includer, written}); found != included_.end()) return found->second;
  if (text_.folder.empty() || !builtinShader(includer).empty())
    return Error{written, "is not one of the engine's files"};
  Result<fx::SourceText> read =
      fx::readInclude(includer == text_.name ? toUtf8(text_.folder / "effect") : includer, written, folders());
  if (!read) return read;
  code_ += fx::withoutComments(read.value().text);
  return included_[{includer, written}] = std::move(read).value();
}

std::vector<std::filesystem::path> FxSource::folders() const {
  std::vector<std::filesystem::path> all = settings_.options.includeFolders;
  if (!text_.folder.empty()) all.insert(all.begin(), text_.folder);
  return all;
}

void FxSource::loadTextures(std::vector<std::filesystem::path>& linkedFiles) {
  std::map<std::filesystem::path, ImagePtr> images;
  for (const BoundParameter& bound : plain_->bindings.parameters) {
    const EffectParameter& parameter = bound.parameter;
    if (parameter.type.kind != ParameterKind::Texture) continue;
    const auto lack = [&](const std::string& why) {
      outline_.warnings.push_back(plain_->file.variables[bound.variable].place.error(
          fmt::format(R"("{}" has a stand-in: {})", parameter.name, printable(why))));
    };
    const std::string_view written = resourceNameOf(parameter);
    if (written.empty() && parameter.annotation("function")) lack("procedural textures are not supported");
    if (written.empty() || parameter.semantic.starts_with("RENDER")) continue;
    const Result<std::filesystem::path> path = findResource(written, folders());
    if (!path) {
      lack(path.error().message());
      continue;
    }
    if (!images.contains(path.value())) {
      linkedFiles.push_back(path.value());
      Result<Image> image = Image::load(path.value());
      if (!image) lack(image.error().message());
      images[path.value()] = image ? std::make_shared<const Image>(std::move(image).value()) : nullptr;
    }
    textures_[parameter.name] = images[path.value()];
  }
}

void FxSource::giveTextures(Bindings& bindings) const {
  for (BoundParameter& bound : bindings.parameters) {
    const auto found = textures_.find(bound.parameter.name);
    if (found == textures_.end() || !found->second) continue;
    bound.parameter.defaultValue = found->second;
    bound.hasDefault = true;
  }
}

void FxSource::describe() {
  const auto& [file, bindings] = std::tie(plain_->file, plain_->bindings);
  outline_.techniques.reserve(file.techniques.size());
  for (const fx::Technique& technique : file.techniques) outline_.techniques.push_back(technique.name);
  outline_.usualTechnique = outline_.techniques.front();
  for (const std::vector<Error>* more : {&bindings.warnings, &file.warnings})
    outline_.warnings.insert(outline_.warnings.begin(), more->begin(), more->end());
  for (const BoundParameter& bound : bindings.parameters) {
    if (bound.parameter.name.starts_with("tercet")) continue;
    outline_.parameters.push_back(bound.parameter);
    if (bound.semantic && bound.semantic->role == Semantic::Role::User)
      outline_.userSemantics.push_back(bound.semantic->number);
    const Annotation* perObject = bound.parameter.annotation("PerObject");
    if (perObject && !perObject->numbers.empty() && perObject->numbers[0] != 0) perObject_.insert(bound.parameter.name);
  }
}

}  // namespace tercet::detail
