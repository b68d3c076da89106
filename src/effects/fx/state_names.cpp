#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "effects/fx/states.h"

namespace tercet::detail::fx {
namespace {

constexpr std::string_view kSwitchWords = "false=0 true zero=0 all usew";
constexpr std::string_view kFactorWords =
    "zero=1 one srccolor invsrccolor srcalpha invsrcalpha destalpha invdestalpha destcolor invdestcolor srcalphasat "
    "bothsrcalpha bothinvsrcalpha blendfactor invblendfactor src1color invsrc1color src1alpha invsrc1alpha";
constexpr std::string_view kBlendOperationWords = "add=1 subtract revsubtract min max";
constexpr std::string_view kComparisonWords = "never=1 less equal lessequal greater notequal greaterequal always";
constexpr std::string_view kStencilWords = "keep=1 zero replace incrsat decrsat invert incr decr";
constexpr std::string_view kAddressWords = "wrap=1 mirror clamp border mirroronce";
constexpr std::string_view kLegacyFilterWords = "none=0 point linear anisotropic pyramidalquad=6 gaussianquad";
constexpr std::string_view kFilterWords =
    "minmagmippoint=0 minmagpointmiplinear minpointmaglinearmippoint=4 minpointmagmiplinear minlinearmagmippoint=16 "
    "minlinearmagpointmiplinear minmaglinearmippoint=20 minmagmiplinear anisotropic=85 point=0 linear=21";

using Group = StateGroup;

constexpr StateName kStateNames[] = {
    {"alphablendenable", Group::Blend, kSwitchWords, "blendenable"},
    {"srcblend", Group::Blend, kFactorWords},
    {"destblend", Group::Blend, kFactorWords},
    {"blendop", Group::Blend, kBlendOperationWords},
    {"separatealphablendenable", Group::Blend, kSwitchWords},
    {"srcblendalpha", Group::Blend, kFactorWords},
    {"destblendalpha", Group::Blend, kFactorWords},
    {"blendopalpha", Group::Blend, kBlendOperationWords},
    {"blendfactor", Group::Blend},
    {"colorwriteenable", Group::Blend, "none=0 red green blue=4 alpha=8 all=15", "rendertargetwritemask"},
    {"alphatocoverageenable", Group::Blend, kSwitchWords},
    {"zenable", Group::DepthStencil, kSwitchWords, "depthenable"},
    {"zwriteenable", Group::DepthStencil, kSwitchWords, "depthwritemask"},
    {"zfunc", Group::DepthStencil, kComparisonWords, "depthfunc"},
    {"stencilenable", Group::DepthStencil, kSwitchWords},
    {"stencilref", Group::DepthStencil},
    {"stencilmask", Group::DepthStencil, "", "stencilreadmask"},
    {"stencilwritemask", Group::DepthStencil},
    {"stencilfunc", Group::DepthStencil, kComparisonWords, "frontfacestencilfunc"},
    {"stencilfail", Group::DepthStencil, kStencilWords, "frontfacestencilfail"},
    {"stencilzfail", Group::DepthStencil, kStencilWords, "frontfacestencildepthfail"},
    {"stencilpass", Group::DepthStencil, kStencilWords, "frontfacestencilpass"},
    {"twosidedstencilmode", Group::DepthStencil, kSwitchWords},
    {"ccw_stencilfunc", Group::DepthStencil, kComparisonWords, "backfacestencilfunc"},
    {"ccw_stencilfail", Group::DepthStencil, kStencilWords, "backfacestencilfail"},
    {"ccw_stencilzfail", Group::DepthStencil, kStencilWords, "backfacestencildepthfail"},
    {"ccw_stencilpass", Group::DepthStencil, kStencilWords, "backfacestencilpass"},
    {"cullmode", Group::Rasterizer, "none=1 cw ccw front=2 back"},
    {"fillmode", Group::Rasterizer, "point=1 wireframe solid"},
    {"frontcounterclockwise", Group::Rasterizer, kSwitchWords},
    {"depthbias", Group::Rasterizer},
    {"slopescaledepthbias", Group::Rasterizer, "", "slopescaleddepthbias"},
    {"alphatestenable", Group::Pass, kSwitchWords},
    {"alphafunc", Group::Pass, kComparisonWords},
    {"alpharef", Group::Pass},
    {"srgbwriteenable", Group::Pass, kSwitchWords},
    {"filter", Group::Sampler, kFilterWords},
    {"minfilter", Group::Sampler, kLegacyFilterWords},
    {"magfilter", Group::Sampler, kLegacyFilterWords},
    {"mipfilter", Group::Sampler, kLegacyFilterWords},
    {"addressu", Group::Sampler, kAddressWords},
    {"addressv", Group::Sampler, kAddressWords},
    {"addressw", Group::Sampler, kAddressWords},
    {"bordercolor", Group::Sampler},
    {"maxanisotropy", Group::Sampler},
    {"mipmaplodbias", Group::Sampler, "", "miplodbias"},
    {"maxmiplevel", Group::Sampler, "", "minlod"},
    {"maxlod", Group::Sampler},
    {"comparisonfunc", Group::Sampler, kComparisonWords},
    {"srgbtexture", Group::Sampler, kSwitchWords},
};

// How the names begin of the states that do nothing beside shaders, or that the engine decides.
constexpr std::string_view kIgnoredStates[] = {"light",
                                               "material",
                                               "ambient",
                                               "diffusematerial",
                                               "specular",
                                               "emissivematerial",
                                               "fog",
                                               "rangefog",
                                               "point",
                                               "shademode",
                                               "dither",
                                               "lastpixel",
                                               "clip",
                                               "colorvertex",
                                               "localviewer",
                                               "normalizenormals",
                                               "wrap",
                                               "multisample",
                                               "antialiased",
                                               "scissor",
                                               "depthclip",
                                               "depthbiasclamp",
                                               "vertexblend",
                                               "indexedvertexblend",
                                               "tweenfactor",
                                               "worldtransform",
                                               "viewtransform",
                                               "projectiontransform",
                                               "fvf",
                                               "patch",
                                               "debugmonitor",
                                               "colorwriteenable",
                                               "vertexshaderconstant",
                                               "pixelshaderconstant",
                                               "elementindex",
                                               "dmapoffset"};

constexpr std::string_view kTextureStageStates[] = {"colorop",       "colorarg", "alphaop",       "alphaarg",
                                                    "resultarg",     "bumpenv",  "texcoordindex", "texturetransform",
                                                    "texturefactor", "constant"};

template <std::size_t Count>
bool beginsWithOneOf(std::string_view name, const std::string_view (&heads)[Count]) {
  const std::string lower = folded(name);
  return std::ranges::any_of(heads, [&](std::string_view head) { return lower.starts_with(head); });
}

std::optional<double> numberOfWord(std::string_view words, std::string word) {
  std::erase(word, '_');
  for (int number = 0; !words.empty(); ++number) {
    const std::string_view entry = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(words.size(), entry.size() + 1));
    const std::size_t equals = entry.find('=');
    if (equals != entry.npos) std::from_chars(entry.data() + equals + 1, entry.data() + entry.size(), number);
    if (entry.substr(0, equals) == word) return number;
  }
  return std::nullopt;
}

}  // namespace

const StateName* findState(std::string_view name) {
  const std::string lower = folded(name);
  const StateName* found = std::ranges::find_if(
      kStateNames, [&](const StateName& state) { return state.name == lower || state.alias == lower; });
  return found == std::end(kStateNames) ? nullptr : found;
}

bool isFixedFunctionState(std::string_view name) { return beginsWithOneOf(name, kIgnoredStates); }
bool isTextureStageState(std::string_view name) { return beginsWithOneOf(name, kTextureStageStates); }

// A word may begin as in C++, with D3DBLEND_ or D3D11_FILTER_, and a filter with COMPARISON_.
std::optional<double> stateWord(std::string_view words, std::string_view word) {
  constexpr int kMostPrefixes = 4;
  std::string rest = folded(word);
  const bool prefixed = rest.starts_with("d3d") || rest.starts_with("comparison_");
  for (int dropped = 0; dropped <= kMostPrefixes; ++dropped) {
    const std::optional<double> number = numberOfWord(words, rest);
    if (number || !prefixed) return number;
    rest.erase(0, rest.find('_') + 1);
  }
  return std::nullopt;
}

}  // namespace tercet::detail::fx
