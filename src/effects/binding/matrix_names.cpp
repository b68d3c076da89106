// The names of the 24 matrices, and of bones.
#include <fmt/core.h>

#include "effects/binding/name_words.h"
#include "effects/binding/semantic.h"

namespace tercet::detail {
namespace {

constexpr std::string_view kMatrixWords = "matrices matrix mat mtx transforms transform xforms xform xf tm";

// The spaces that a matrix leads through, and what is done to it.
struct MatrixName {
  bool world = false, view = false, projection = false, inverse = false, transposed = false;

  void takeForms(std::string_view& text) {
    for (std::size_t before = 0; before != text.size();) {
      before = text.size();
      takePrefix(text, kMatrixWords);
      if (takePrefix(text, "inverse inverted inv")) inverse = !inverse;
      if (takePrefix(text, "transposed transpose") || (inverse && takePrefix(text, "transp trans")))
        transposed = !transposed;
    }
  }

  void takeSpaces(std::string_view& text) {
    const auto take = [&](std::string_view names, bool ofWorld, bool ofView, bool ofProjection) {
      if (!takePrefix(text, names)) return;
      world |= ofWorld;
      view |= ofView;
      projection |= ofProjection;
    };
    take("wvp mvp objecttoclip localtoclip modeltoclip objtoclip", true, true, true);
    take("objecttoview localtoview modeltoview objtoview wv mv", true, true, false);
    take("worldtoclip vp", false, true, true);
    take("worldtoview", false, true, false);
    take("viewtoclip", false, false, true);
    take("objecttoworld localtoworld modeltoworld objtoworld world model", true, false, false);
    take("view", false, true, false);
    take("projection proj", false, false, true);
  }

  // As in gWorldITXf.
  void takeInitials(std::string_view& text) {
    if (takePrefix(text, "i")) inverse = !inverse;
    if (text != "tm" && !text.starts_with("trans") && takePrefix(text, "t")) transposed = !transposed;
    takePrefix(text, kMatrixWords);
  }
};

std::optional<MatrixName> readMatrixName(std::string_view text) {
  if (text == "matrixtransform") return MatrixName{true, true, true};  // XNA's sprites
  if (isOneOfWords(text, "normalmatrix normalxform")) return MatrixName{true, false, false, true, true};
  if (text == "viewtoworld") return MatrixName{.view = true, .inverse = true};
  if (isOneOfWords(text, "worldtoobject worldtolocal")) return MatrixName{.world = true, .inverse = true};
  MatrixName name;
  name.takeForms(text);
  name.takeSpaces(text);
  name.takeForms(text);
  name.takeInitials(text);
  const bool joined = name.view || name.world != name.projection;
  return text.empty() && joined ? std::optional(name) : std::nullopt;
}

std::optional<Semantic> bonesNamed(std::string_view text) {
  takeSuffix(text, "array palette");
  takePrefix(text, kMatrixWords);
  takeSuffix(text, kMatrixWords);
  if (isOneOfWords(text, "world boneworld constboneworld"))
    return Semantic{.name = "WorldMatrixArray", .role = Semantic::Role::Bones, .usesWorld = true};
  if (text.empty() || !isOneOfWords(text, "bones bone joints joint skin skinning final finalbone")) return std::nullopt;
  return Semantic{.name = "Bones", .role = Semantic::Role::Bones};
}

}  // namespace

std::optional<Semantic> matrixNamed(std::string_view name, const ParameterType& type) {
  if (type.kind != ParameterKind::Float || type.rows < 2) return std::nullopt;
  const std::string letters = PlainName::of(name).letters;
  if (type.elements > 0) return bonesNamed(letters == "matrixpalette" ? "bones" : letters);
  const std::optional<MatrixName> read = readMatrixName(letters);
  if (!read) return std::nullopt;

  const std::string base = fmt::format("{}{}{}{}", read->world ? "World" : "", read->view ? "View" : "",
                                       read->projection ? "Projection" : "", read->inverse ? "Inverse" : "");
  return Semantic{.name = base + (read->transposed ? "Transpose" : ""),
                  .role = Semantic::Role::Matrix,
                  .value = fmt::format("tercet{}Matrix()", base),
                  .usesWorld = read->world,
                  .usesProjection = read->projection,
                  .inverse = read->inverse,
                  .transposed = read->transposed};
}

}  // namespace tercet::detail
