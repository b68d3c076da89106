#include "gpu/d3d11/spirv_edits.h"

#include <algorithm>
#include <spirv.hpp>

namespace tercet::detail::gpu {
namespace {

// `edit` may change an instruction's operands, and returns whether to keep it.
template <class Edit>
std::vector<std::uint32_t> editedModule(std::span<const std::uint32_t> words, const Edit& edit) {
  constexpr std::size_t kHeaderWords = 5;
  std::vector<std::uint32_t> result(words.begin(), words.end());
  std::size_t kept = std::min(kHeaderWords, words.size());
  for (std::size_t at = kept, length = 0; at < words.size(); at += length) {
    length = std::clamp<std::size_t>(words[at] >> spv::WordCountShift, 1, words.size() - at);
    std::copy_n(&words[at], length, &result[kept]);
    const auto operation = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
    if (edit(operation, std::span(result).subspan(kept + 1, length - 1))) kept += length;
  }
  result.resize(kept);
  return result;
}

void makePrivate(std::uint32_t& storage) {
  if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput) storage = spv::StorageClassPrivate;
}

}  // namespace

std::vector<std::uint32_t> withoutNames(std::span<const std::uint32_t> words) {
  return editedModule(words, [](spv::Op operation, std::span<std::uint32_t>) {
    return operation != spv::OpName && operation != spv::OpMemberName;
  });
}

std::vector<std::uint32_t> asVertexStage(std::span<const std::uint32_t> geometry) {
  return editedModule(geometry, [](spv::Op operation, std::span<std::uint32_t> operands) {
    if (operation == spv::OpEntryPoint) operands[0] = spv::ExecutionModelVertex;
    if (operation == spv::OpTypePointer) makePrivate(operands[1]);
    if (operation == spv::OpVariable) makePrivate(operands[2]);
    return operation != spv::OpExecutionMode &&
           !(operation == spv::OpDecorate && operands[1] == spv::DecorationBuiltIn);
  });
}

std::vector<std::uint32_t> comparisonResults(std::span<const std::uint32_t> words) {
  std::vector<std::uint32_t> results;
  editedModule(words, [&](spv::Op operation, std::span<std::uint32_t> operands) {
    if (operation == spv::OpImageSampleDrefImplicitLod || operation == spv::OpImageSampleDrefExplicitLod)
      results.push_back(operands[1]);
    return true;
  });
  return results;
}

}  // namespace tercet::detail::gpu
