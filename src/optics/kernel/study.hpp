// What a trace adds up beyond a result, to answer one question about its scene.
#pragma once

#include "core/kernel/tally.hpp"

namespace fulgor::optics {

/// The sums that a survey keeps for each label. The first two are pairs, by side.
// NOLINTNEXTLINE(performance-enum-size, readability-enum-initial-value): sides are counted on from these.
enum SurveyColumn : u32 {
  kUnscatteredArrivals = 0,
  kAllArrivals = 2,
  kStepsAfter = 4,  ///< The steps of the rays that the face scattered last, counted by sampling.
  kPowerVia,        ///< The power on the detector of the light that the face scattered.
  kSquaresVia,      ///< The sum of the squares of those arrivals, each multiplied by `scale` first.
  kPowerViaFirst,   ///< The power on the detector of the light that met the face first.
  kSurveyColumns,
};

struct Survey {
  Tally* cells = nullptr;  ///< For each batch: the columns of each label, and then the accounts of the ledger.
  u32 labels = 0;
  u32 batch_cells = 0;
  bool is_draft = false;  ///< A draft keeps only the last four columns, and any other survey all but those.
  float scale = 1;

  HOST_DEVICE static u32 cell_of(int label, u32 column) { return label * kSurveyColumns + column; }
  HOST_DEVICE u32 cell_of_account(int account) const { return labels * kSurveyColumns + account; }
  HOST_DEVICE void add(u32 batch, u32 cell, Tally amount) const {
    atomic_add(cells[u64(batch) * batch_cells + cell], amount);
  }
};

/// An image of some pixels for each of some paths. A pixel has two tallies: the sum of the arriving powers, and the sum
/// of their squares after they have been multiplied by the path's scale.
struct PathImages {
  const u64* keys = nullptr;  ///< The keys of the paths, in rising order.
  const float* scales = nullptr;
  Tally* images = nullptr;
  int count = 0;
  int first_column = 0, first_row = 0, columns = 0, rows = 0;

  template <class Real>
  HOST_DEVICE void add(u64 key, int column, int row, Real power) const {
    int first = 0;
    for (int last = count - 1; first < last;) {
      const int middle = (first + last) / 2;
      if (key <= keys[middle])
        last = middle;
      else
        first = middle + 1;
    }
    if (keys[first] != key) return;
    Tally* pixel = images + 2 * ((u64(first) * rows + row - first_row) * columns + column - first_column);
    atomic_add(pixel[0], to_tally(power));
    atomic_add(pixel[1], to_tally(square(power * scales[first])));
  }
};

struct Study {
  Survey survey;
  PathImages path_images;
};

}  // namespace fulgor::optics
