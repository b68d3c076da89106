#include "effects/fx/compile_pass.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "effects/fx/spirv_compiler.h"
#include "effects/fx/stage_cache.h"
#include "effects/fx/wrappers.h"

namespace tercet::detail::fx {
namespace {

Words compileOrFind(Stage stage, const StageText& source) {
  const StageCache cache(StageCache::defaultFolder());
  const std::string key =
      fmt::format("{} {} {}\n{}", compilerVersion(), static_cast<int>(stage), source.text.size(), source.text);
  if (std::optional<Words> found = cache.find(key)) return std::move(*found);
  Words words = compileStage(stage, source);
  cache.keep(key, words);
  return words;
}

// Gives each texture and sampler that are used together one slot, in all the stages of a pass.
class SlotTable {
 public:
  SlotTable(const Program& program, const EffectFile& file, const PassCode& code, std::vector<TextureSlot>& slots)
      : program_(program), file_(file), code_(code), slots_(slots) {}

  std::uint32_t slotOf(const TexturePair& pair) {
    const auto [texture, textureElement] = partNamed(pair.texture);
    if (texture->slot) return *texture->slot;
    const auto [found, added] =
        known_.try_emplace(pair.texture + ' ' + pair.sampler, static_cast<std::uint32_t>(slots_.size()));
    if (!added) return found->second;
    if (slots_.size() == kTextureSlots)
      throw Failure{texture->spot, fmt::format(R"(with "{}" a pass reads more than the limit of {} textures)",
                                               texture->name, kTextureSlots)};

    TextureSlot slot{
        .texture = texture->variable, .textureElement = textureElement, .kind = pair.kind, .compares = pair.compares};
    if (!pair.sampler.empty()) {
      const auto [sampler, samplerElement] = partNamed(pair.sampler);
      slot.sampler = sampler->variable;
      slot.samplerElement = samplerElement;
    }
    if (texture->type.base == Base::Sampler) findLegacyTexture(slot);
    slots_.push_back(slot);
    return found->second;
  }

 private:
  // A part's name ends in its symbol's number, then any element as in "e2", then letters.
  std::pair<const Symbol*, std::uint32_t> partNamed(const std::string& name) const {
    std::size_t symbol = 0;
    std::uint32_t element = 0;
    const char* end = name.data() + name.size();
    const char* rest = std::from_chars(name.data() + (name.rfind('_') + 1), end, symbol).ptr;
    if (*rest == 'e') std::from_chars(rest + 1, end, element);
    return {&program_.symbols[symbol < program_.symbols.size() ? symbol : 0], element};
  }

  // The one that the sampler names, or else that the pass puts in its register.
  void findLegacyTexture(TextureSlot& slot) const {
    slot.texture.reset();
    if (!slot.sampler) return;
    const Variable& sampler = file_.variables[*slot.sampler];
    slot.texture = sampler.samplers[slot.samplerElement].texture;
    slot.textureElement = sampler.samplers[slot.samplerElement].textureElement;
    const auto given = code_.textures.find(sampler.slot.value_or(static_cast<int>(slots_.size())));
    if (slot.texture || given == code_.textures.end() || given->second.type.base != Base::Texture) return;
    slot.texture = program_.symbols[given->second.root.value_or(0)].variable;
    slot.textureElement = given->second.element;
  }

  const Program& program_;
  const EffectFile& file_;
  const PassCode& code_;
  std::vector<TextureSlot>& slots_;
  std::map<std::string, std::uint32_t> known_;
};

}  // namespace

Result<CompiledPass> compilePass(const EffectFile& file, std::size_t technique, std::size_t pass, const Glue& glue) {
  Program program = *file.program;
  const PassCode& code = file.program->techniques.at(technique).at(pass);
  try {
    CompiledPass compiled;
    const PassText text = wrapPass(program, file.techniques[technique].passes[pass], code, glue, compiled);
    compiled.code.vertex = compileOrFind(Stage::Vertex, text.vertex);
    if (text.geometry) compiled.code.geometry = compileOrFind(Stage::Geometry, *text.geometry);
    if (text.pixel) compiled.code.pixel = compileOrFind(Stage::Pixel, *text.pixel);

    SlotTable table(program, file, code, compiled.textures);
    for (Words* words : {&compiled.code.pixel, &compiled.code.geometry, &compiled.code.vertex})
      bindTextures(*words, [&](const TexturePair& pair) { return table.slotOf(pair); });
    compiled.discards = holdsDiscard(compiled.code.pixel);
    return compiled;
  } catch (const Failure& failure) {
    return program.errorOf(failure);
  }
}

}  // namespace tercet::detail::fx
