// A line of text in any script, as pixels. Raqm orders and shapes it, and FreeType draws it in the Noto fonts.
#pragma once

#include <functional>
#include <string_view>

namespace fulgor {

/// A pixel, rightwards and downwards from the start of the baseline, and the fraction of it that the text covers.
using PixelPainter = std::function<void(int x, int y, double coverage)>;

/// Gives the width of the UTF-8 `text` in pixels and, with a painter, draws it. A character that no font has is drawn
/// as a box. Throws std::runtime_error.
int typeset(std::string_view text, const PixelPainter& paint = {});

}  // namespace fulgor
