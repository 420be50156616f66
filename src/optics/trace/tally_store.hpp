// The tallies of a job, on the device, and their ways to and from the host.
#pragma once

#include <memory>
#include <vector>

#include "device/buffer.hpp"
#include "optics/kernel/resolve_pixels.hpp"
#include "optics/kernel/tallies.hpp"
#include "optics/trace/model.hpp"
#include "optics/trace/path_store.hpp"

namespace fulgor::optics {

/// The exact sums of one image, in source rays.
struct ImageSums {
  std::vector<Tally> pixels;
  std::vector<float> relative_errors;
  std::vector<Tally> batches;
};

/// All tallies of some finished rounds, on the host. It is empty if there are none.
struct TallySnapshot {
  PathCounts counts{};
  std::vector<Tally> ledger;  ///< The ledger's tallies, by account.
  std::vector<Tally> cells;   ///< The detectors' tallies: [batch * cell_count + cell].
  PathSnapshot paths;

  /// Adds other rounds of the same model.
  TallySnapshot& operator+=(const TallySnapshot& other);
};

class TallyStore {
 public:
  /// It takes all the memory that it will need, so that a job cannot fail for want of it at its end.
  TallyStore(Device& device, const Model& model);

  /// The device memory that the constructor takes.
  static std::size_t bytes_for(const Model& model, bool is_gpu);

  [[nodiscard]] bool is_on_gpu() const { return is_on_gpu_; }

  [[nodiscard]] Tallies view() const;

  /// The ledger's tallies by account, summed over its copies.
  [[nodiscard]] std::vector<Tally> ledger() const;
  [[nodiscard]] PathCounts counts() const;

  std::vector<Tally> batch_sums(CellRun cells);
  ImageSums image(CellRun cells, RayRange rays);

  [[nodiscard]] PathStore& paths() { return paths_; }

  /// These make the store keep a survey, or path images in place of the path table. The model must have a focus.
  /// Neither is in a snapshot, and `restore` clears them.
  void start_survey(bool is_draft, float scale = 1);
  void start_path_images(std::span<const u64> keys, std::span<const float> scales, PathImages path_images);
  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] std::vector<Tally> study_cells() const { return study_cells_.download(); }

  /// Downloads all tallies, and reuses the snapshot's memory.
  void save(TallySnapshot& snapshot) const;
  void restore(const TallySnapshot& snapshot);

  [[nodiscard]] double longest_launch_ms() const { return longest_launch_ms_; }

 private:
  /// An image's pixels, in runs that one launch can take.
  [[nodiscard]] std::vector<PixelRun> runs_of(CellRun cells) const;

  const Model& model_;
  bool is_on_gpu_;
  std::unique_ptr<Kernel> resolve_pixels_;
  std::unique_ptr<Kernel> sum_batches_;
  Buffer<Tally> cells_;
  Buffer<Tally> ledger_;
  Buffer<PathCounts> counts_;
  Buffer<Tally> pixel_sums_;
  Buffer<float> pixel_errors_;
  Buffer<Tally> batch_sums_;
  PathStore paths_;
  Buffer<Tally> study_cells_;
  Buffer<u64> study_keys_;
  Buffer<float> study_scales_;
  Study study_;
  double longest_launch_ms_ = 0;
};

}  // namespace fulgor::optics
