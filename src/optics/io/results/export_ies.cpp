// A map is constant over each cell, but a reader of LM-63 interpolates between nodes. So there are nodes at the cells'
// centres and edges, and each holds the map's mean over solid angle, weighted by the node's own interpolation weight.
// Those weights sum to 1 everywhere, so the flux is kept exactly, and a centre holds its cell's value.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <ostream>
#include <span>

#include "core/format.hpp"
#include "core/units.hpp"
#include "optics/io/results/exports.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kLongestLine = 78;  // With its line end, it suits readers of every edition.

/// The standard wants the last to be 90 or 180. Just past the rim of a narrower field is a node for the drop to 0.
std::vector<double> gamma_nodes(std::int64_t rows, double half_angle) {
  std::vector<double> nodes(2 * rows + 1);
  for (std::int64_t i = 0; i <= 2 * rows; ++i) nodes[i] = half_angle * (double(i) / double(2 * rows));
  const double last = half_angle <= 90 ? 90 : 180, drop = nodes[1] / 100;
  if (half_angle + 2 * drop < last) nodes.push_back(half_angle + drop);
  if (last - half_angle > 1e-9)  // Any nearer, the two would be written alike.
    nodes.push_back(last);
  else
    nodes.back() = last;
  return nodes;
}

/// The integral of sin(gamma), times a weight that falls linearly from 1 at `node` to 0 at `neighbour`.
double weight_towards(double node, double neighbour) {
  const double middle = radians(node + neighbour) / 2, half = radians(node - neighbour) / 2;
  return std::abs(std::sin(middle) * std::sin(half) + std::cos(middle) * (std::sin(half) / half - std::cos(half)));
}

/// For each node, the part of its weight that lies towards smaller angles.
std::vector<double> inner_shares(const std::vector<double>& nodes) {
  std::vector<double> shares(nodes.size());
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    const double inner = weight_towards(nodes[i], nodes[i - 1]);
    shares[i] = inner / (inner + weight_towards(nodes[i], nodes[i + 1]));
  }
  shares.back() = 1;
  return shares;
}

/// Without an exponent, which not every reader takes.
std::string decimal(double value, int digits) {
  if (value == 0) return "0";
  const int places = std::clamp(digits - 1 - int(std::floor(std::log10(std::abs(value)))), 1, 70);
  std::string text = formatted("{:.{}f}", value, places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

void write_numbers(std::ostream& out, std::span<const double> values, int digits) {
  std::size_t length = 0;
  for (const double value : values) {
    const std::string text = decimal(value, digits);
    if (length > 0) {
      const bool fits = length + 1 + text.size() <= kLongestLine;
      out << (fits ? " " : "\r\n");
      length = fits ? length + 1 : 0;
    }
    out << text;
    length += text.size();
  }
  out << "\r\n";
}

void write_keywords(const Export& from, std::ostream& out) {
  constexpr std::size_t kLongestPiece = 64;
  out << "IESNA:LM-63-2002\r\n[TEST] Ray trace\r\n[TESTLAB] fulgor\r\n[ISSUEDATE] " << time_now("%Y-%m-%d")
      << "\r\n[MANUFAC] Not stated\r\n";
  const std::string name = percent_encoded(from.name, "[]=");  // Readers search for keywords, and for TILT=.
  for (std::size_t i = 0; i < name.size(); i += kLongestPiece)
    out << (i == 0 ? "[LUMINAIRE] " : "[MORE] ") << name.substr(i, kLongestPiece) << "\r\n";
  if (!from.detector.color) out << "[OTHER] Intensities are radiometric, in mW/sr\r\n[_INTENSITYUNITS] mW/sr\r\n";
  out << "TILT=NONE\r\n";
}

}  // namespace

void write_ies(const Export& from, std::ostream& out) {
  const DetectorResult& field = from.detector;
  const std::span<const double> map = field.color ? field.color->tristimulus[1] : field.irradiance;
  const double scale = field.color ? 1 : 1000;
  const std::int64_t columns = field.pixels[0], rows = field.pixels[1];
  const std::vector<double> gamma = gamma_nodes(rows, field.size[1]), shares = inner_shares(gamma);
  std::vector<double> planes(2 * columns + 1);
  for (std::int64_t i = 0; i <= 2 * columns; ++i) planes[i] = 180 * double(i) / double(columns);

  write_keywords(from, out);
  // One lamp, absolute, multiplier 1; type C, metres, a point. Then no ballast factors, and no input power.
  out << formatted("1 -1 1 {} {} 1 2 0 0 0\r\n1 1 0\r\n", gamma.size(), planes.size());
  write_numbers(out, gamma, 12);
  write_numbers(out, planes, 12);

  // All planes meet at a pole, so they must agree there.
  const auto pole = [&](std::span<const double> row) {
    return scale * std::reduce(row.begin(), row.end()) / double(columns);
  };
  const double front = pole(map.first(columns)), back = pole(map.last(columns));
  std::vector<double> values(gamma.size());
  for (std::int64_t plane = 0; plane <= 2 * columns; ++plane) {
    const std::int64_t half_cells = 4 * columns - plane;  // The azimuth is 360 - C; another turn keeps it positive.
    const std::int64_t before = (half_cells - 1) / 2 % columns, after = half_cells / 2 % columns;
    const auto beyond = [&](std::int64_t node) {
      const std::int64_t row = node / 2;
      return row < rows ? scale * (map[row * columns + before] + map[row * columns + after]) / 2 : 0;
    };
    values.front() = front;
    for (std::int64_t i = 1; i < std::ssize(gamma); ++i) values[i] = std::lerp(beyond(i), beyond(i - 1), shares[i]);
    if (gamma[2 * rows] == 180) values.back() = back;
    write_numbers(out, values, 7);
  }
}

}  // namespace fulgor::optics
