// The colours of a map, and their legend.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/plot/canvas.hpp"

namespace fulgor {

constexpr int kLegendMargin = 16;

/// From black through violet and orange to near white, with a lightness that only rises.
constexpr std::array<Color, 7> kRising{
    {{0, 0, 0}, {28, 16, 84}, {104, 24, 124}, {184, 52, 100}, {240, 110, 50}, {252, 190, 60}, {255, 252, 220}}};

/// `level` runs from 0 to 1.
Color color_at(std::span<const Color> stops, double level);

/// `labels` are evenly spaced, from the bottom.
void draw_legend(Canvas& canvas, int left, std::span<const Color> stops, std::string_view unit,
                 const std::vector<std::string>& labels);

}  // namespace fulgor
