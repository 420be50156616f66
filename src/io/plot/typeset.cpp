#include "io/plot/typeset.hpp"

#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <fribidi/fribidi.h>
#include <raqm.h>

#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

namespace fulgor {

struct EmbeddedFont {
  const FT_Byte* bytes;
  FT_Long size;
};

/// Written by cmake/fonts.cmake. It ends with a null entry.
extern "C" const EmbeddedFont fulgor_fonts[];

namespace {

constexpr int kFontPixels = 19;  ///< The size of the em. Capitals are then 14 pixels high.
constexpr int kSubpixels = 64;   ///< FreeType's units of length in a pixel.

void check_typesetting(bool succeeded) {
  if (!succeeded) throw std::runtime_error("its text cannot be drawn");
}

/// The embedded fonts, each opened when it is first needed.
class FontSet {
 public:
  FontSet() { check_typesetting(FT_Init_FreeType(&library_) == 0); }
  FontSet(const FontSet&) = delete;
  FontSet& operator=(const FontSet&) = delete;
  ~FontSet() { FT_Done_FreeType(library_); }

  /// The first font that has it, or else the first of all.
  FT_Face face_with(FriBidiChar character) {
    for (std::size_t i = 0; fulgor_fonts[i].bytes != nullptr; ++i) {
      if (i == faces_.size()) faces_.push_back(open(fulgor_fonts[i]));
      if (FT_Get_Char_Index(faces_[i], character) != 0) return faces_[i];
    }
    return faces_.front();
  }

 private:
  FT_Face open(const EmbeddedFont& font) {
    FT_Face face = nullptr;
    check_typesetting(FT_New_Memory_Face(library_, font.bytes, font.size, 0, &face) == 0);
    // The default weight of a variable font may be its thinnest.
    if (FT_MM_Var* variation = nullptr; FT_Get_MM_Var(face, &variation) == 0) {
      constexpr FT_Fixed kRegularWeight = 400 << 16;
      std::vector<FT_Fixed> values;
      for (const FT_Var_Axis& axis : std::span(variation->axis, variation->num_axis))
        values.push_back(axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't') ? kRegularWeight : axis.def);
      FT_Set_Var_Design_Coordinates(face, variation->num_axis, values.data());
      FT_Done_MM_Var(library_, variation);
    }
    check_typesetting(FT_Set_Pixel_Sizes(face, 0, kFontPixels) == 0);
    return face;
  }

  FT_Library library_ = nullptr;
  std::vector<FT_Face> faces_;
};

/// `pen` is in subpixels.
void paint_glyph(const raqm_glyph_t& glyph, std::int64_t pen, const PixelPainter& paint) {
  check_typesetting(FT_Load_Glyph(glyph.ftface, glyph.index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) == 0);
  const FT_GlyphSlotRec& slot = *glyph.ftface->glyph;
  const int left = int((pen + glyph.x_offset + kSubpixels / 2) / kSubpixels) + slot.bitmap_left;
  const int top = -glyph.y_offset / kSubpixels - slot.bitmap_top;
  const int rows = int(slot.bitmap.rows), columns = int(slot.bitmap.width);
  for (int y = 0; y < rows; ++y)
    for (int x = 0; x < columns; ++x) paint(left + x, top + y, slot.bitmap.buffer[y * slot.bitmap.pitch + x] / 255.0);
}

}  // namespace

int typeset(std::string_view text, const PixelPainter& paint) {
  std::vector<FriBidiChar> characters(text.size());
  characters.resize(
      fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text.data(), int(text.size()), characters.data()));
  if (characters.empty()) return 0;
  for (FriBidiChar& character : characters)  // Raqm refuses a line end, and no font has a tab.
    if (const FriBidiCharType type = fribidi_get_bidi_type(character);
        type == FRIBIDI_TYPE_BS || type == FRIBIDI_TYPE_SS)
      character = ' ';

  static std::mutex mutex;  // A face serves one thread at a time.
  const std::scoped_lock lock(mutex);
  static FontSet fonts;
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> line(raqm_create(), raqm_destroy);
  check_typesetting(raqm_set_text(line.get(), characters.data(), characters.size()));
  FT_Face face = nullptr;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    // Accents and joiners stay in the font of their letter, since only a run of one font is shaped together.
    if (face == nullptr || characters[i] < 128 || FT_Get_Char_Index(face, characters[i]) == 0)
      face = fonts.face_with(characters[i]);
    check_typesetting(raqm_set_freetype_face_range(line.get(), face, i, 1));
  }
  check_typesetting(raqm_layout(line.get()));

  std::size_t count = 0;
  const raqm_glyph_t* glyphs = raqm_get_glyphs(line.get(), &count);
  std::int64_t pen = 0;
  for (const raqm_glyph_t& glyph : std::span(glyphs, count)) {
    if (paint) paint_glyph(glyph, pen, paint);
    pen += glyph.x_advance;
  }
  return int((pen + kSubpixels - 1) / kSubpixels);
}

}  // namespace fulgor
