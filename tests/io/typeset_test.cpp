#include "io/plot/typeset.hpp"

#include <gtest/gtest.h>

#include <map>

namespace fulgor {
namespace {

using Ink = std::map<std::pair<int, int>, double>;

Ink ink_of(std::string_view text) {
  Ink ink;
  typeset(text, [&](int x, int y, double coverage) {
    if (coverage > 0) ink[{x, y}] = coverage;
  });
  return ink;
}

TEST(Typeset, DrawsEachScriptWithLettersOfItsOwn) {
  const Ink box = ink_of("\U0010FFFD");  // For private use, so no font has it.
  EXPECT_FALSE(box.empty());
  for (const char* letter : {"ü", "λ", "Ж", "ش", "א", "क", "ગ", "த", "ก", "Ա", "ሀ", "光", "あ", "한", "₂", "→"}) {
    EXPECT_FALSE(ink_of(letter).empty()) << letter;
    EXPECT_TRUE(ink_of(letter) != box) << letter;
  }
}

TEST(Typeset, JoinsArabicAndWritesHebrewFromTheRight) {
  EXPECT_LT(typeset("سسس"), 0.9 * 3 * typeset("س"));  // Only the last has its tail.
  const Ink word = ink_of("אב");
  for (const auto& [pixel, coverage] : ink_of("ב")) EXPECT_TRUE(word.contains(pixel));
}

TEST(Typeset, CapitalsStandOnTheBaselineAndAnyBytesAreSafe) {
  const Ink ink = ink_of("I");
  EXPECT_EQ(ink.begin()->first.second, -14);
  EXPECT_EQ(ink.rbegin()->first.second, -1);
  EXPECT_EQ(typeset(""), 0);
  EXPECT_EQ(ink_of("a\n\tb"), ink_of("a  b"));
  for (const char* bytes : {"a\xFF", "a\xE5\x85", "a\xF7\xBF\xBF\xBF", "a\u2029\u0085b"})
    EXPECT_FALSE(ink_of(bytes).empty());
}

}  // namespace
}  // namespace fulgor
