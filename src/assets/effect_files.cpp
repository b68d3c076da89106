#include "assets/effect_files.h"

#include "core/text.h"

namespace tercet::detail {
namespace {

Result<std::shared_ptr<ShaderFamily>> readEffectFile(const std::filesystem::path& file, const EffectSettings& settings,
                                                     std::vector<std::filesystem::path>& linkedFiles) {
  const Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return bytes.error();
  Result<std::string> text = decodeText(bytes.value(), toUtf8(file));
  if (!text) return text.error();
  return ShaderFamily::read({toUtf8(file), std::move(text).value(), file.parent_path()}, settings, linkedFiles);
}

std::shared_ptr<ShaderFamily> placeholderFamily() {
  std::shared_ptr<ShaderFamily> family = ShaderFamily::builtIn("placeholder");
  family->placeholder = true;
  return family;
}

// So that the tick compiles nothing, and a clash with the world's lights is found while the old version can stay.
FileKind<EffectPtr>::Step compileForms(std::vector<ShaderForm> forms) {
  return [forms = std::move(forms)](const EffectPtr& fresh) -> Result<void> {
    ShaderFamily& family = ShaderFamily::of(*fresh);
    for (std::size_t i = 0; i < forms.size() && !family.error; ++i) {
      if (const auto passes = family.passes(forms[i]); !passes) family.error = passes.error();
    }
    return {};
  };
}

// States and the technique are chosen afterwards, among effects that share one reading.
EffectOptions ofReading(EffectOptions options) {
  options.states = RenderState::Opaque;
  options.technique.clear();
  return options;
}

}  // namespace

void EffectFiles::attach(AssetHost* host) {
  host_ = host;
  for (Way& way : ways_) way.cache->host = host;
}

Result<EffectPtr> EffectFiles::tryLoad(std::string_view file, const EffectOptions& options) {
  Way& way = wayFor(options);
  const std::size_t known = loaded_.size();
  Result<EffectPtr> effect = way.cache->tryLoad(file);
  if (!effect) return effect;
  noteLoaded(effect.value());
  ShaderFamily& family = ShaderFamily::of(*effect.value());
  if (!family.placeholder) return effect;

  // It may have been mended since it was first asked for, and nothing need be watching it.
  if (const Result<std::filesystem::path> path = root_.find(file); path && known == loaded_.size()) {
    const EffectPtr fresh = read(path.value(), way).asset;
    family.error = fresh->error();
    if (!family.error) return replace(effect.value(), fresh);
  }
  return family.error.value_or(Error{std::string(file), "could not be read"});
}

EffectPtr EffectFiles::load(std::string_view file, const EffectOptions& options) {
  EffectPtr effect = wayFor(options).cache->load(file);
  const ShaderFamily& family = ShaderFamily::of(*effect);
  if (family.placeholder && !family.error) return effect;  // the file is missing, and the cache has said so
  noteLoaded(effect);
  if (family.placeholder && warnedOf_.insert(effect.get()).second) warn(family.error->message());
  return effect;
}

Result<EffectPtr> EffectFiles::create(std::string name, std::string text, const EffectOptions& options) {
  std::vector<std::filesystem::path> linkedFiles;
  const Result<std::shared_ptr<ShaderFamily>> family =
      ShaderFamily::read({std::move(name), std::move(text), root_.folder()}, settingsFor(options), linkedFiles);
  if (!family) return family.error();
  family.value()->options = ofReading(options);
  accept(*family.value());
  return ShaderFamily::effectOf(family.value());
}

std::vector<EffectPtr> EffectFiles::loaded() const { return loaded_; }

std::filesystem::path EffectFiles::fileOf(const ShaderFamily& family) const {
  if (family.placeholder) return {};
  const auto matches = [&](const EffectPtr& effect) { return &ShaderFamily::of(*effect) == &family; };
  for (const Way& way : ways_) {
    if (std::filesystem::path file = way.cache->fileOf(matches); !file.empty()) return file;
  }
  return {};
}

EffectSettings EffectFiles::settingsFor(const EffectOptions& options) const {
  EffectOptions whole = ofReading(options);
  whole.macros.insert(shared.macros.begin(), shared.macros.end());
  whole.includeFolders.insert(whole.includeFolders.end(), shared.includeFolders.begin(), shared.includeFolders.end());
  for (std::filesystem::path& folder : whole.includeFolders) folder = root_.folder() / folder;
  return {std::move(whole), semantics_.all()};
}

EffectFiles::Way& EffectFiles::wayFor(const EffectOptions& options) {
  EffectSettings settings = settingsFor(options);
  for (Way& way : ways_) {
    if (way.settings.options == settings.options && way.settings.semantics.size() == settings.semantics.size())
      return way;
  }
  Way& way = ways_.emplace_back(Way{ofReading(options), std::move(settings)});
  way.cache = std::make_unique<FileCache<EffectPtr>>(FileKind<EffectPtr>{
      .find = [this](std::string_view name) { return root_.find(name); },
      .read = [&way](const std::filesystem::path& file) -> Result<FileKind<EffectPtr>::Contents> {
        return read(file, way);
      },
      .makePlaceholder =
          [&way] {
            const std::shared_ptr<ShaderFamily> family = placeholderFamily();
            family->options = way.asked;
            return ShaderFamily::effectOf(family);
          },
      .prepareReload = [this](const EffectPtr& old,
                              FileWatch::Changed) { return compileForms(host_->formsInUse(*old)); },
      .replace = [this](const EffectPtr& old, const EffectPtr& fresh, AssetHost&) { return replace(old, fresh); }});
  way.cache->host = host_;
  return way;
}

FileKind<EffectPtr>::Contents EffectFiles::read(const std::filesystem::path& file, const Way& way) {
  std::vector<std::filesystem::path> linkedFiles;
  const Result<std::shared_ptr<ShaderFamily>> made = readEffectFile(file, way.settings, linkedFiles);
  const std::shared_ptr<ShaderFamily> family = made ? made.value() : placeholderFamily();
  if (!made) family->error = made.error();
  family->options = way.asked;
  return {ShaderFamily::effectOf(family), std::move(linkedFiles)};
}

// The renderer holds single shaders and never their family, so it can change in place, for every set of states at once.
EffectPtr EffectFiles::replace(const EffectPtr& old, const EffectPtr& fresh) {
  ShaderFamily& family = ShaderFamily::of(*old);
  if (const std::optional<Error>& error = fresh->error()) {
    family.error = error;
    warn(error->message() + "; the version before stays");
    return old;
  }
  family.replaceWith(std::move(ShaderFamily::of(*fresh)));
  if (!noteLoaded(old)) accept(family);
  if (host_) host_->shadersChanged(*old);
  return old;
}

// Returns whether it is new.
bool EffectFiles::noteLoaded(const EffectPtr& effect) {
  if (std::ranges::find(loaded_, effect) != loaded_.end()) return false;
  loaded_.push_back(effect);
  accept(ShaderFamily::of(*effect));
  return true;
}

void EffectFiles::accept(const ShaderFamily& family) {
  if (family.placeholder) return;
  for (const Error& warning : family.outline().warnings) warn(warning.message());
  semantics_.startFor(family.outline());
}

}  // namespace tercet::detail
