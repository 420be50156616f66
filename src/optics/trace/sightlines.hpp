// Where a flat target appears from each face of a scene, found by following a fixed fan of rays back from it.
#pragma once

#include <map>
#include <vector>

#include "optics/trace/follow.hpp"
#include "optics/trace/target.hpp"

namespace fulgor::optics {

class Sightlines {
 public:
  Sightlines(const Model& model, const Target& target);

  [[nodiscard]] bool reach(int label) const { return by_label_.contains(label); }

  /// An aim for each of the main routes to the target. Where the fan found none, they are guesses.
  [[nodiscard]] std::vector<AimRow<double>> from_face(int label) const;
  [[nodiscard]] std::vector<AimRow<double>> from_source(const Box& source) const;

 private:
  /// The rays that took one sequence of mirrors and lenses.
  struct Bundle {
    std::vector<Line<double>> lines;  ///< The rays, reversed so that they point towards the target.
    double power = 0;
  };
  /// Bundles by the hash of their sequence. That of the direct path is 0.
  using Bundles = std::map<u64, Bundle>;

  void add(const RaySegment& leg);
  [[nodiscard]] std::vector<AimRow<double>> aims_of(const Bundles& bundles) const;

  AimRow<double> direct_;
  std::vector<RaySegment> legs_;
  std::map<int, Bundles> by_label_;  ///< By the label of the face that the rays meet; -1 for those that escape.
  Bundles all_;
};

}  // namespace fulgor::optics
