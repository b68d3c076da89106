#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "fx_language/sources.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

fx::Numbers defaultIn(const std::string& text, const fx::ReadOptions& options = {}) {
  return readText(text + "\n" + kPlainShaders + kPlainTechnique, options).value().variables.at(0).value;
}

class FxIncludes : public testing::Test {
 protected:
  Result<fx::EffectFile> read(const std::string& text, const fx::ReadOptions& options = {}) {
    return fx::readEffect({detail::toUtf8(folder_ / "main.fx"), text + "\n" + kPlainShaders + kPlainTechnique}, options,
                          &read_);
  }

  ScratchFolder folder_;
  fx::FilesRead read_;
};

TEST(FxMacros, ExpandAsInC) {
  EXPECT_THAT(defaultIn("#define TWICE(x) (2 * \\  \n (x))\n#define JOIN(a, b) a##b\n#define LIST(...) {__VA_ARGS__}\n"
                        "static const int self = 5;\n#define self (self + 1)\n#define PAIR (1, 2)\n#define CALL TWICE\n"
                        "JOIN(int, 4) x = LIST(TWICE(TWICE(1)), JOIN(1, 2) JOIN(, + 1), self, CALL(\n__LINE__));"),
              ElementsAre(4, 13, 6, 20));
  EXPECT_EQ(readText("#define TEXT(x) #x\nstring s = TEXT(a  + \"b\");" + kPlainShaders + kPlainTechnique)
                .value()
                .variables[0]
                .text,
            "a + \"b\"");
}

TEST(FxMacros, ConditionsChooseOneBranch) {
  const std::string text = R"(
    #if defined(A) && A > 1 || unknown(3)
      int x = 1;
    #elif defined B
      #if 0
        it's not "code
        #nonsense
      #else
        int x = B;
      #endif
    #else
      int x = 3;
    #endif)";
  EXPECT_THAT(defaultIn(text, {.macros = {{"A", "2"}, {"B", "7"}}}), ElementsAre(1));
  EXPECT_THAT(defaultIn(text, {.macros = {{"A", "1"}, {"B", "7"}}}), ElementsAre(7));
  EXPECT_THAT(defaultIn(text), ElementsAre(3));
}

TEST(FxMacros, MistakesAreNamed) {
  EXPECT_EQ(mistakeIn("\n #if 1\n"), "test.fx:2:3: this #if has no #endif");
  EXPECT_EQ(mistakeIn("#else"), "test.fx:1:2: this #else has no #if");
  EXPECT_EQ(mistakeIn("#error needs  {N}"), "test.fx:1:2: #error needs {N}");
  EXPECT_EQ(mistakeIn("#define F(a) a\nF(1, 2)"), "test.fx:2:1: the macro F takes 1 arguments, not 2");
  EXPECT_EQ(mistakeIn("#inclde \"x\""), "test.fx:1:2: #inclde is not a directive");
}

TEST(FxMacros, OneThatExplodesIsRefused) {
  std::string text = "#define M0\n";
  for (int i = 1; i < 60; ++i) text += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
  EXPECT_EQ(mistakeIn(text + "M59"), "test.fx:61:1: macros expand past the limit of 2 MiB");
  EXPECT_THAT(mistakeIn("#define F(x) x\n" + repeated("F(", 100) + repeated(")", 100)),
              HasSubstr("macros nest deeper"));
}

TEST_F(FxIncludes, AreFoundInAnyCaseWithEitherSlashAndInTheGivenFolders) {
  folder_.write("Parts/Light é.fxh", "#pragma once\n#include \"near.fxh\"\n#include <FAR.fxh>\nint a;");
  folder_.write("Parts/near.fxh", "int b;");
  folder_.write("library/far.fxh", "#include \"Engine.hlsli\"");
  const Result<fx::EffectFile> file =
      read("#include \"parts\\\\LIGHT é.fxh\"\n#include <Parts/../Parts/Light é.fxh>",
           {.includeFolders = {folder_ / "library"}, .builtIn = [](std::string_view) { return "int c;"; }});
  ASSERT_TRUE(file) << file.error().message();
  EXPECT_EQ(file.value().variables.size(), 3u);
  EXPECT_THAT(read_.files, ElementsAre(EndsWith("Light é.fxh"), EndsWith("near.fxh"), EndsWith("far.fxh")));
  EXPECT_THAT(read_.builtIns, ElementsAre("engine.hlsli"));
}

TEST_F(FxIncludes, GiveTheSameResultHoweverTheyWereSaved) {
  const std::string plain = "// caf\xE9 \x83\x5C\n#define N \\\n 4\nint x = N;";
  std::string windows, wide = "\xFF\xFE";
  for (const char c : plain) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const char c : windows) wide += {c, '\0'};
  for (const std::string& saved : {plain, windows, "\xEF\xBB\xBF" + windows + "\x1A", wide}) {
    folder_.write("x.fxh", saved);
    const Result<fx::EffectFile> file = read("#include \"x.fxh\"");
    ASSERT_TRUE(file) << file.error().message();
    EXPECT_THAT(file.value().variables.at(0).value, ElementsAre(4));
    EXPECT_EQ(file.value().variables[0].place.line, 4);
  }
}

TEST_F(FxIncludes, AMistakeNamesTheIncludeWhichIsStillListed) {
  folder_.write("bad.fxh", "\nint x = ;");
  EXPECT_THAT(read("#include \"bad.fxh\"").error().message(),
              EndsWith(R"(bad.fxh:2:9: expected an expression, not ";")"));
  EXPECT_THAT(read_.files, ElementsAre(EndsWith("bad.fxh")));
  EXPECT_THAT(read("#include \"gone.fxh\"").error().message(),
              EndsWith(R"(main.fx:1:2: cannot include "gone.fxh": no such file)"));
}

TEST_F(FxIncludes, ACycleIsRefusedUnlessItIsGuarded) {
  folder_.write("a.fxh", "#include \"b.fxh\"\n#include \"b.fxh\"");
  folder_.write("b.fxh", "#if !defined B || !GUARDED\n#define B\n#include \"a.fxh\"\n#endif");
  EXPECT_THAT(read("#include \"a.fxh\"").error().cause, HasSubstr("include cycle"));
  EXPECT_TRUE(read("#define GUARDED 1\n#include \"a.fxh\""));
}

TEST_F(FxIncludes, ThatMultiplyAreRefused) {
  const auto doubling = [](const std::string&, const std::string& written) -> Result<fx::SourceText> {
    return fx::SourceText{written, written.size() > 25 ? "" : repeated("#include \"x" + written + "\"\n", 2)};
  };
  EXPECT_THAT(read("#include \"x\"", {.include = doubling}).error().cause, HasSubstr("limit of 2000 includes"));
}

}  // namespace
}  // namespace tercet::test
