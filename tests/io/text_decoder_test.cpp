#include "io/text/text_decoder.hpp"

#include "io/text/line_stream.hpp"
#include "support/files.hpp"

namespace fulgor {
namespace {

std::string streamed(const std::string& bytes) {
  const Scratch scratch;
  LineStream stream(scratch.write("a.txt", bytes), "");
  std::string text;
  while (const auto line = stream.line()) text.append(*line) += '\n';
  return text;
}

TEST(TextDecoder, GivesTheSameNamesWholeAndStreamed) {
  const std::string rows = "1,2\n3,4\n";
  for (const auto& [bytes, name] : {std::pair{"NAME Würfel", "NAME Würfel"},
                                    {"wavelength (µm)", "wavelength (µm)"},
                                    {"\xEF\xBB\xBF镜头", "镜头"},
                                    {"NAME W\xFCrfel", "NAME Würfel"},
                                    {"NAME Objectif \xE0 \xE9t\xE9 \x92x\x92", "NAME Objectif à été ’x’"},
                                    {"\xCB\xE8\xED\xE7\xE0 \xEE\xE1\xFA\xE5\xEA\xF2\xE8\xE2\xE0", "Линза объектива"},
                                    {"🔭 λλλ", "🔭 λλλ"}}) {
    EXPECT_EQ(decode_text(bytes + ("\n" + rows), "a.txt"), name + ("\n" + rows));
    EXPECT_EQ(streamed(bytes + ("\n" + rows)), name + ("\n" + rows));
  }
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\xB5\0m\0\n\0", 8), "a.txt"), "µm\n");
  EXPECT_EQ(decode_text(std::string("\xFE\xFF\0\xB5\0m\0\n", 8), "a.txt"), "µm\n");
}

TEST(TextDecoder, TheFirstLetterBeyondAsciiMayLieAcrossTwoBlocks) {
  for (std::size_t before = 0; before < 10; ++before) {
    const std::string start(TextDecoder::kBlock - before, '\n'), end(TextDecoder::kBlock, '\n');
    const std::string text = (start + "NAME Würfel").append(end);
    EXPECT_TRUE(decode_text(text, "a.txt") == text) << before;
    EXPECT_TRUE(streamed(text) == text) << before;
  }
}

TEST(TextDecoder, NamesTheLineOfAFault) {
  const std::string cut(
      "\xFF\xFE"
      "a\0\n\0b",
      7);
  EXPECT_TRUE(mentions(refusal([&] { decode_text(cut, "a.txt"); }), {"a.txt:2", "cut off"}));
  EXPECT_TRUE(mentions(refusal([&] { streamed(cut); }), {"a.txt:2", "cut off"}));
  EXPECT_TRUE(mentions(refusal([&] { decode_text(std::string("a\nb\0\n\n", 6), "a.txt"); }), {"a.txt:2", "UTF-8"}));
}

}  // namespace
}  // namespace fulgor
