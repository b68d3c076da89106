#include "effects/fx/spirv_module.h"

#include <algorithm>
#include <glslang/SPIRV/spirv.hpp>
#include <map>
#include <set>
#include <span>
#include <tuple>

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kSpirvHeaderWords = 5, kBoundWord = 3;
constexpr char kPairSeparator = '|';  // in a sampled image's name: texture|sampler|kind|compares

spv::Op operationOf(std::uint32_t word) { return static_cast<spv::Op>(word & spv::OpCodeMask); }

// Calls `visit(operation, words)`; the first of the words is the operation's own.
template <class Module, class Visit>
void forEachInstruction(Module& words, const Visit& visit) {
  for (std::size_t at = kSpirvHeaderWords, length = 0; at < words.size(); at += length) {
    length = std::clamp<std::size_t>(words[at] >> spv::WordCountShift, 1, words.size() - at);
    visit(operationOf(words[at]), std::span(words.data() + at, length));
  }
}

void appendInstruction(Words& words, spv::Op operation, const Words& operands) {
  words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | operation);
  words.insert(words.end(), operands.begin(), operands.end());
}

std::string stringFrom(std::span<const std::uint32_t> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size() * 4; ++i) text += static_cast<char>(words[i / 4] >> i % 4 * 8);
  return text.substr(0, text.find('\0'));
}

void appendString(Words& words, const std::string& text) {
  const std::size_t first = words.size();
  words.resize(first + text.size() / 4 + 1);
  for (std::size_t i = 0; i < text.size(); ++i)
    words[first + i / 4] |= std::uint32_t{static_cast<unsigned char>(text[i])} << i % 4 * 8;
}

bool comparesDepth(spv::Op operation) {
  return operation == spv::OpImageSampleDrefImplicitLod || operation == spv::OpImageSampleDrefExplicitLod ||
         operation == spv::OpImageDrefGather;
}

bool readsImageAlone(spv::Op operation) {
  return operation == spv::OpImageFetch || operation == spv::OpImageQuerySizeLod ||
         operation == spv::OpImageQueryLevels;
}

class TextureCombiner {
 public:
  explicit TextureCombiner(const Words& words) : words_(words), bound_(words[kBoundWord]) {
    forEachInstruction(words_, [&](spv::Op operation, Instruction instruction) { survey(operation, instruction); });
  }

  bool run(Words& result) {
    Words code;
    bool inFunctions = false;
    forEachInstruction(words_, [&](spv::Op operation, Instruction instruction) {
      if (operation == spv::OpSampledImage) pairOf(instruction[3], instruction[4], compared_.contains(instruction[2]));
    });
    forEachInstruction(words_, [&](spv::Op operation, Instruction instruction) {
      inFunctions |= operation == spv::OpFunction;
      if (inFunctions) rewrite(operation, instruction, code);
    });

    Words made(words_.begin(), words_.begin() + kSpirvHeaderWords);
    made[kBoundWord] = bound_;
    copyDeclarations(made);
    made.insert(made.end(), declarations_.begin(), declarations_.end());
    made.insert(made.end(), code.begin(), code.end());
    result = std::move(made);
    return resolved_;
  }

 private:
  using Instruction = std::span<const std::uint32_t>;
  struct Pair {
    std::uint32_t variable = 0, type = 0, imageType = 0;
  };

  void survey(spv::Op operation, Instruction instruction) {
    if (operation == spv::OpName) names_[instruction[1]] = stringFrom(instruction.subspan(2));
    if (operation == spv::OpTypeImage) imageTypes_[instruction[1]] = Words(instruction.begin() + 2, instruction.end());
    if (operation == spv::OpTypeImage || operation == spv::OpTypeSampledImage)
      types_[{operation, Words(instruction.begin() + 2, instruction.end())}] = instruction[1];
    if (operation == spv::OpVariable && instruction[3] == spv::StorageClassUniformConstant)
      dropped_.insert(instruction[2]);
    if (operation == spv::OpLoad && dropped_.contains(instruction[3]))
      loads_[instruction[2]] = {instruction[3], instruction[1]};
    if (operation == spv::OpCopyObject && loads_.contains(instruction[3]))
      loads_[instruction[2]] = loads_[instruction[3]];
    if (comparesDepth(operation)) compared_.insert(instruction[3]);
  }

  std::uint32_t typeOf(spv::Op operation, Words operands) {
    const auto [found, added] = types_.try_emplace({operation, operands}, bound_);
    if (!added) return found->second;
    operands.insert(operands.begin(), bound_++);
    appendInstruction(declarations_, operation, operands);
    return found->second;
  }

  // Of the results of two loads. With no sampler, any pair that reads the texture plainly will do.
  Pair pairOf(std::uint32_t image, std::uint32_t sampler, bool compares) {
    if (!loads_.contains(image) || (sampler != 0 && !loads_.contains(sampler))) {
      resolved_ = false;
      return {};
    }
    const std::string& textureName = names_[loads_[image].first];
    const std::string samplerName = sampler == 0 ? "" : names_[loads_[sampler].first];
    const auto found = pairs_.lower_bound({textureName, compares, samplerName});
    if (found != pairs_.end() &&
        found->first == std::tuple(textureName, compares, sampler == 0 ? std::get<2>(found->first) : samplerName))
      return found->second;

    Words imageType = imageTypes_[loads_[image].second];  // sampled type, dimension, depth, arrayed...
    imageType.at(2) = compares;
    Pair pair{.imageType = typeOf(spv::OpTypeImage, imageType)};
    pair.type = typeOf(spv::OpTypeSampledImage, {pair.imageType});
    const std::uint32_t pointer = typeOf(spv::OpTypePointer, {spv::StorageClassUniformConstant, pair.type});
    pair.variable = bound_++;
    appendInstruction(declarations_, spv::OpVariable, {pointer, pair.variable, spv::StorageClassUniformConstant});
    appendInstruction(decorations_, spv::OpDecorate, {pair.variable, spv::DecorationDescriptorSet, 0});
    appendInstruction(decorations_, spv::OpDecorate, {pair.variable, spv::DecorationBinding, 0});

    const TextureKind kind = imageType[1] == spv::Dim3D     ? TextureKind::Volume
                             : imageType[1] == spv::DimCube ? TextureKind::Cube
                             : imageType[3]                 ? TextureKind::Array
                                                            : TextureKind::Flat;
    Words name{pair.variable};
    appendString(name, textureName + kPairSeparator + samplerName + kPairSeparator +
                           static_cast<char>('0' + static_cast<int>(kind)) + (compares ? '1' : '0'));
    appendInstruction(newNames_, spv::OpName, name);
    return pairs_[{textureName, compares, samplerName}] = pair;
  }

  void rewrite(spv::Op operation, Instruction instruction, Words& code) {
    if ((operation == spv::OpLoad || operation == spv::OpCopyObject) && loads_.contains(instruction[2])) return;
    if (operation == spv::OpSampledImage) {
      const Pair pair = pairOf(instruction[3], instruction[4], compared_.contains(instruction[2]));
      return appendInstruction(code, spv::OpLoad, {pair.type, instruction[2], pair.variable});
    }
    Words operands(instruction.begin() + 1, instruction.end());
    if (readsImageAlone(operation)) {
      const Pair pair = pairOf(instruction[3], 0, false);
      const std::uint32_t loaded = bound_++;
      operands[2] = bound_++;
      appendInstruction(code, spv::OpLoad, {pair.type, loaded, pair.variable});
      appendInstruction(code, spv::OpImage, {pair.imageType, operands[2], loaded});
    }
    appendInstruction(code, operation, operands);
  }

  // Names come before decorations, and those before types.
  void copyDeclarations(Words& made) {
    bool inFunctions = false;
    forEachInstruction(words_, [&](spv::Op operation, Instruction instruction) {
      inFunctions |= operation == spv::OpFunction;
      const bool isType = operation >= spv::OpTypeVoid && operation <= spv::OpTypeFunction;
      const bool isDecoration = operation == spv::OpDecorate || operation == spv::OpMemberDecorate;
      const auto flush = [&](Words& waiting) {
        made.insert(made.end(), waiting.begin(), waiting.end());
        waiting.clear();
      };
      if (isType || isDecoration) {
        flush(newNames_);
        flush(decorations_);
      }
      const std::uint32_t subject = operation == spv::OpVariable                               ? instruction[2]
                                    : operation == spv::OpName || operation == spv::OpDecorate ? instruction[1]
                                                                                               : 0;
      if (!inFunctions && !dropped_.contains(subject) && !loads_.contains(subject))
        made.insert(made.end(), instruction.begin(), instruction.end());
    });
  }

  const Words& words_;
  std::uint32_t bound_;
  std::map<std::uint32_t, std::string> names_;
  std::map<std::uint32_t, Words> imageTypes_;
  std::map<std::pair<spv::Op, Words>, std::uint32_t> types_;
  std::set<std::uint32_t> dropped_, compared_;
  std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> loads_;  // the variable and the type, by result
  std::map<std::tuple<std::string, bool, std::string>, Pair> pairs_;
  Words newNames_, decorations_, declarations_;
  bool resolved_ = true;
};

}  // namespace

void correctRemainders(Words& words) {
  forEachInstruction(words, [](spv::Op operation, std::span<std::uint32_t> instruction) {
    if (operation == spv::OpFMod) instruction[0] += std::uint32_t{spv::OpFRem} - spv::OpFMod;
    if (operation == spv::OpSMod) instruction[0] += std::uint32_t{spv::OpSRem} - spv::OpSMod;
  });
}

bool holdsDiscard(const Words& words) {
  bool found = false;
  forEachInstruction(words, [&](spv::Op operation, auto) { found |= operation == spv::OpKill; });
  return found;
}

bool combineTextures(Words& words) { return TextureCombiner(words).run(words); }

void bindTextures(Words& words, FunctionRef<std::uint32_t(const TexturePair&)> slotOf) {
  std::map<std::uint32_t, std::uint32_t> slots;
  forEachInstruction(words, [&](spv::Op operation, std::span<std::uint32_t> instruction) {
    if (operation == spv::OpDecorate && instruction[2] == spv::DecorationBinding && slots.contains(instruction[1]))
      instruction[3] = slots[instruction[1]];
    const std::string name = operation == spv::OpName ? stringFrom(instruction.subspan(2)) : "";
    const std::size_t first = name.find(kPairSeparator), last = name.rfind(kPairSeparator);
    if (first == last) return;
    slots[instruction[1]] = slotOf({name.substr(0, first), name.substr(first + 1, last - first - 1),
                                    static_cast<TextureKind>(name[last + 1] - '0'), name[last + 2] == '1'});
  });
}

}  // namespace tercet::detail::fx
