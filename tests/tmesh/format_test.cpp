#include <gmock/gmock.h>

#include <cstring>
#include <limits>

#include "assets/tmesh/checksums.h"
#include "assets/tmesh/layout.h"
#include "assets/tmesh/packed_image.h"
#include "assets/tmesh/tmesh.h"
#include "import/import_model.h"
#include "support/scratch_folder.h"
#include "tmesh/sample_models.h"

namespace tercet::test {
namespace {

using detail::encodeTmesh;
using detail::ModelData;
using detail::readTmesh;
using testing::HasSubstr;
using Bytes = std::vector<std::byte>;
namespace tmesh = detail::tmesh;

// Puts most of the small sample's arrays in sections of their own, as in version_1.tmesh.
constexpr std::size_t kShortArray = 24;

std::string causeOf(const Result<ModelData>& result) { return result ? "accepted" : result.error().cause; }
std::string_view viewOf(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// A file of one section, with the right checksums.
Result<ModelData> readSection(tmesh::Tag tag, const std::vector<std::uint32_t>& words, std::uint32_t required = 1) {
  const tmesh::Header header{.sections = 1};
  const tmesh::SectionEntry entry{tag, required, words.size() * 4};
  Bytes file(firstSectionAt(header) + entry.size);
  std::memcpy(file.data(), &header, sizeof header);
  std::memcpy(&file[sizeof header], &entry, sizeof entry);
  std::memcpy(&file[firstSectionAt(header)], words.data(), entry.size);
  tmesh::writeChecksums(file);
  return readTmesh(file, "");
}

TEST(Tmesh, KeepsEveryField) {
  const ModelData model = modelWithEverything();
  const Bytes bytes = encodeTmesh(model);
  const ModelData again = readTmesh(bytes, "").value();
  EXPECT_EQ(spelledOut(again), spelledOut(model));
  EXPECT_EQ(encodeTmesh(again), bytes);
  EXPECT_EQ(spelledOut(readTmesh(encodeTmesh(model, kShortArray), "").value()), spelledOut(model));
  EXPECT_EQ(spelledOut(readTmesh(encodeTmesh({}), "").value()), spelledOut(ModelData()));
}

TEST(Tmesh, StillReadsAFileOfVersion1) {
  EXPECT_EQ(spelledOut(readTmesh(TERCET_TMESH_TESTS "/version_1.tmesh").value()), spelledOut(modelWithEverything()));
}

TEST(Tmesh, IsImportedWhateverItsName) {
  const ScratchFolder folder;
  const Bytes bytes = encodeTmesh(modelWithEverything());
  for (const char* name : {"a.tmesh", "B.TMESH", "renamed.glb", "戦車 1"}) {
    EXPECT_EQ(detail::importModel(folder.write(name, viewOf(bytes))).value().nodes.size(), 4u) << name;
  }
  EXPECT_EQ(causeOf(readTmesh(folder / "absent.tmesh")), "no such file");
  EXPECT_THAT(causeOf(readTmesh(folder.path())), HasSubstr("is a folder"));
  EXPECT_EQ(causeOf(readTmesh(folder.write("empty.tmesh", ""))), "is empty");
  EXPECT_THAT(causeOf(readTmesh(folder.write("lfs.tmesh", "version https://git-lfs"))), HasSubstr("Git LFS"));
  EXPECT_THAT(causeOf(readTmesh(folder.write("text.tmesh", "\x89TMESH\n\1"))), HasSubstr("as text"));
}

TEST(Tmesh, StoresEachMaterialAndImageOnce) {
  ModelData model = modelWithEverything();
  std::vector<MeshData>& parts = model.meshes[1];
  parts[0].material = model.meshes[0][0].material;
  const auto copy = std::make_shared<const Image>(*parts[0].material->colorMap.image);
  parts[1].material = std::make_shared<const Material>(Material{.normalMap = {copy}});
  const ModelData again = readTmesh(encodeTmesh(model), "").value();
  EXPECT_EQ(again.meshes[1][0].material, again.meshes[0][0].material);
  EXPECT_EQ(again.meshes[1][1].material->normalMap.image, again.meshes[0][0].material->colorMap.image);
}

TEST(Tmesh, StoresRepeatedGeometryOnce) {
  ModelData model = modelOf({sheet(2, [](Vec2 uv) { return Vec3(uv, 0); })});
  std::vector<MeshData>& parts = model.meshes[0];
  const std::size_t once = encodeTmesh(model).size();
  parts.resize(11, MeshData(parts[0]));
  EXPECT_EQ(encodeTmesh(model).size(), once + 10 * 8);
  parts.resize(1100, MeshData(parts[0]));  // more repeats than one stored copy allows
  parts[1090].uv0[8].y = 2;
  parts[1091].material = std::make_shared<const Material>();
  const ModelData again = readTmesh(encodeTmesh(model), "").value();
  ASSERT_EQ(again.meshes.at(0).size(), parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    ASSERT_EQ(again.meshes[0][i].uv0, parts[i].uv0) << i;
    ASSERT_EQ(again.meshes[0][i].material != nullptr, i == 1091);
  }
}

TEST(Tmesh, PacksEachImageInItsSmallestEncoding) {
  using Encoding = tmesh::PackedImage::Encoding;
  const MaterialPtr material = modelWithEverything().meshes[0][0].material;
  EXPECT_EQ(tmesh::packImage(*material->metalRoughMap.image).encoding, Encoding::Raw);
  EXPECT_EQ(tmesh::packImage(*material->normalMap.image).encoding, Encoding::Zstd);
  EXPECT_EQ(tmesh::packImage(*material->colorMap.image).encoding, Encoding::Differences);

  const Image plain{512, 512, std::vector(512 * 512, Pixel{1, 2, 3, 4})};
  const tmesh::PackedImage padded = tmesh::packImage(plain);
  EXPECT_EQ(padded.bytes.size(), 1024u);
  EXPECT_TRUE(tmesh::unpackImage(padded).pixels == plain.pixels);
}

TEST(Tmesh, NoticesEveryTruncationAndEveryChangedByte) {
  Bytes bytes = encodeTmesh(modelWithEverything(), kShortArray);
  for (std::size_t at = 1; at < bytes.size(); ++at) {
    ASSERT_THAT(causeOf(readTmesh(std::span(bytes).first(at), "")), HasSubstr("truncated")) << at;
    bytes[at] ^= std::byte{0x10};
    const std::string cause = causeOf(readTmesh(bytes, ""));
    ASSERT_NE(cause, "accepted") << at;
    if (at >= sizeof(tmesh::Header)) {
      ASSERT_THAT(cause, HasSubstr("wrong checksum")) << at;
    }
    bytes[at] ^= std::byte{0x10};
  }
  bytes.emplace_back();
  EXPECT_THAT(causeOf(readTmesh(bytes, "")), HasSubstr("after its last section"));
}

TEST(Tmesh, PassesOverAnOptionalSectionAndNamesWhatIsTooNew) {
  EXPECT_EQ(causeOf(readSection({'N', 'E', 'W', '!'}, {1, 2, 3}, 0)), "accepted");
  EXPECT_THAT(causeOf(readSection({'N', 'E', 'W', '!'}, {1, 2, 3})), HasSubstr("NEW! section needs a newer engine"));
  Bytes bytes = encodeTmesh({});
  bytes[8] = std::byte{2};
  EXPECT_THAT(causeOf(readTmesh(bytes, "")), HasSubstr("version 2, and this engine reads version 1"));
}

TEST(Tmesh, ChecksCountsAndSizesBeforeAllocating) {
  constexpr tmesh::Tag kMesh{'M', 'E', 'S', 'H'}, kImages{'I', 'M', 'G', 'S'};
  EXPECT_THAT(causeOf(readSection(kMesh, {~0u})), HasSubstr("counts 4294967295 elements"));
  EXPECT_THAT(causeOf(readSection(kMesh, {1, 1, ~0u, 0, 1u << 30})), HasSubstr("counts 1073741824 elements"));
  EXPECT_THAT(causeOf(readSection(kMesh, {1, 1, ~0u, 3})), HasSubstr("3 where a choice from 0 to 2"));
  EXPECT_THAT(causeOf(readSection(kMesh, {1, 1, 0, 0})), HasSubstr("refers to geometry 0 of 0"));
  std::vector<std::uint32_t> repeats{1, 1030, ~0u, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ~0u};
  for (int i = 1; i < 1030; ++i) repeats.insert(repeats.end(), {0, ~0u});
  EXPECT_THAT(causeOf(readSection(kMesh, repeats)), HasSubstr("bytes of repeated geometry"));
  repeats[15] = 0;
  EXPECT_THAT(causeOf(readSection(kMesh, repeats)), HasSubstr("refers to material 0 of 0"));
  EXPECT_THAT(causeOf(readSection(kImages, {1, 16385, 1})), HasSubstr("a side is from 1 to 16384"));
  EXPECT_THAT(causeOf(readSection(kImages, {1, 16384, 16384, 1, 4, 0})), HasSubstr("4 bytes for an image of"));
  EXPECT_THAT(causeOf(readSection(kImages, {1, 2, 2, 1, 4, 0})), HasSubstr("does not unpack"));
  EXPECT_THAT(causeOf(readSection(kImages, std::vector<std::uint32_t>(10'002, 10'001))), HasSubstr("10000 images"));
}

TEST(Tmesh, MatchesArraySectionsToTheirUses) {
  EXPECT_THAT(causeOf(readSection({'V', 'E', 'C', '2'}, {0, 0})), HasSubstr("1 array sections that nothing uses"));
  EXPECT_THAT(causeOf(readSection({'V', 'E', 'C', '3'}, {0, 0})), HasSubstr("middle of an element"));
  EXPECT_THAT(causeOf(readSection({'M', 'E', 'S', 'H'}, {1, 1, ~0u, 0, ~0u})), HasSubstr("not find the VEC3 section"));
}

TEST(Tmesh, ReadsLongArraysOnSeveralThreads) {
  MeshData part;
  for (std::uint32_t i = 0; i < 90'000; ++i) part.indices.push_back(i * 7 % 90'000);
  for (const std::uint32_t index : part.indices) part.positions.emplace_back(index, 1, 2);
  part.normals.assign(part.positions.rbegin(), part.positions.rend());
  const ScratchFolder folder;
  Bytes bytes = encodeTmesh(modelOf({part}));
  const MeshData again = readTmesh(folder.write("long.tmesh", viewOf(bytes))).value().meshes[0][0];
  EXPECT_TRUE(again.positions == part.positions && again.normals == part.normals && again.indices == part.indices);
  bytes[bytes.size() / 2] ^= std::byte{1};
  EXPECT_THAT(causeOf(readTmesh(bytes, "")), HasSubstr("VEC3 section has the wrong checksum"));
}

TEST(Tmesh, ChecksEveryPieceOfALongArray) {
  ModelData model = modelOf({{.positions = std::vector(30'000, Vec3(1)), .indices = std::vector(90'000, 29'999u)}});
  MeshData& part = model.meshes[0][0];
  EXPECT_EQ(readTmesh(encodeTmesh(model), "").value().meshes[0][0].indices, part.indices);
  for (const std::size_t at : {0, 15'000, 29'999}) {
    part.positions[at].z = std::numeric_limits<float>::infinity();
    EXPECT_THAT(causeOf(readTmesh(encodeTmesh(model), "")), HasSubstr("position that is NaN or infinite"));
    part.positions[at].z = 0;
    part.indices[3 * at] = 30'000;
    EXPECT_THAT(causeOf(readTmesh(encodeTmesh(model), "")), HasSubstr("the index 30000"));
    part.indices[3 * at] = 0;
  }
}

}  // namespace
}  // namespace tercet::test
