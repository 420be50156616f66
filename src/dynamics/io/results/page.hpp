// report.html of a rigid-body job.
#pragma once

#include "fulgor/dynamics/result.hpp"
#include "io/page/page_file.hpp"

namespace fulgor::dynamics {

/// It thins a history of any length to a page of a fixed size. The result must outlive it.
class DynamicsPage {
 public:
  explicit DynamicsPage(const Result& result);

  void add(const History& history);
  [[nodiscard]] std::string text(const std::string& title) const;

 private:
  /// Steps that follow one another.
  struct StepBin {
    std::uint64_t timed = 0;
    double sum_ms = 0, worst_ms = 0;
    std::uint32_t most_contacts = 0;
  };

  struct Track {
    std::string name;
    std::size_t row;  ///< In a frame.
    std::vector<std::array<float, 3>> positions;
  };

  /// Whether the sample at `step` is among the few that are shown.
  [[nodiscard]] bool is_shown(std::uint64_t step, std::uint64_t every) const;

  const Result& result_;
  std::uint64_t steps_of_bin_;
  std::uint64_t steps_seen_ = 0;
  std::vector<StepBin> bins_;
  std::vector<EnergySample> energy_;
  std::vector<double> track_times_;
  std::vector<Track> tracks_;
  std::size_t tracks_left_out_ = 0;
};

}  // namespace fulgor::dynamics
