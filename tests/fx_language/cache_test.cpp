#include <cstdlib>

#include "effects/fx/stage_cache.h"
#include "fx_language/sources.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

std::vector<std::filesystem::path> entriesIn(const std::filesystem::path& folder) {
  return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

// Sets TERCET_SHADER_CACHE while it lives.
class CacheSetting {
 public:
  explicit CacheSetting(const std::string& value) {
    if (const char* before = std::getenv(kName)) before_ = before;
    set(value);
  }
  ~CacheSetting() { set(before_); }

 private:
  static constexpr const char* kName = "TERCET_SHADER_CACHE";

  static void set(const std::string& value) {
#ifdef _WIN32
    _putenv_s(kName, value.c_str());
#else
    setenv(kName, value.c_str(), 1);
#endif
  }

  std::string before_;
};

fx::Words pixelCodeOf(const std::string& text) {
  return fx::compilePass(readText(text).value(), 0, 0, {}).value().code.pixel;
}

TEST(StageCache, ADamagedEntryIsIgnored) {
  const ScratchFolder folder;
  const fx::StageCache cache(folder.path());
  const fx::Words words{1, 2, 3};
  cache.keep("key", words);
  EXPECT_EQ(cache.find("key"), words);
  EXPECT_FALSE(cache.find("kez"));

  const std::string name = entriesIn(folder.path()).at(0).filename().string(), whole = contentsOf(folder / name);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, i)}) {
      folder.write(name, damaged);
      EXPECT_FALSE(cache.find("key")) << i;
    }
  }
}

TEST(StageCache, KeepsStagesByWhatTheyComputeAndUsesThem) {
  const ScratchFolder folder;
  const CacheSetting setting((folder / "cache").string());
  const fx::Words first = pixelCodeOf(kPlainShaders + kPlainTechnique);
  const std::vector<std::filesystem::path> entries = entriesIn(folder / "cache");
  ASSERT_EQ(entries.size(), 2u);

  // An entry that is found is not written again.
  const auto longAgo = std::filesystem::last_write_time(entries[0]) - std::chrono::hours(24);
  for (const std::filesystem::path& entry : entries) std::filesystem::last_write_time(entry, longAgo);
  EXPECT_EQ(pixelCodeOf("// a comment\n" + kPlainShaders + kPlainTechnique), first);
  for (const std::filesystem::path& entry : entries) EXPECT_EQ(std::filesystem::last_write_time(entry), longAgo);

  EXPECT_NE(pixelCodeOf("#define return return 2 *\n" + kPlainShaders + kPlainTechnique), first);
  EXPECT_EQ(entriesIn(folder / "cache").size(), 4u);
}

TEST(StageCache, MayBeOffOrUnwritable) {
  const ScratchFolder folder;
  {
    const CacheSetting setting("off");
    EXPECT_TRUE(fx::StageCache::defaultFolder().empty());
  }
  const CacheSetting setting((folder.write("file", "") / "below").string());
  EXPECT_EQ(mistakeIn(kPlainShaders + kPlainTechnique), "");
}

}  // namespace
}  // namespace tercet::test
