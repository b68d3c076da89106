#pragma once

#include <gmock/gmock.h>

#include "assets/model_faults.h"
#include "import/import_model.h"
#include "support/near.h"
#include "support/scratch_folder.h"

namespace tercet::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const std::string kSquareCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

class ObjFixture : public testing::Test {
 protected:
  detail::ModelData read(std::string_view text) {
    Result<detail::ModelData> model = detail::importModel(folder.write("model.obj", text));
    if (!model) throw std::runtime_error(model.error().message());
    EXPECT_EQ(detail::faultIn(model.value()), "");
    return std::move(model).value();
  }

  MeshData onlyPart(std::string_view text) {
    const detail::ModelData model = read(text);
    EXPECT_EQ(model.meshes.size(), 1U);
    EXPECT_EQ(model.meshes.at(0).size(), 1U);
    return model.meshes.at(0).at(0);
  }

  void writePng(std::string_view name, const Image& image) { ASSERT_TRUE(image.savePng(folder.write(name, ""))); }

  ScratchFolder folder;
};

}  // namespace tercet::test
