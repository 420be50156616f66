// Allocations that are worth a trial. None need be good, since only a trial that shows it better lets it win.
#pragma once

#include "optics/sampling/draft.hpp"

namespace fulgor::optics {

class Proposals {
 public:
  /// The scene and the draft must outlive it.
  Proposals(const Scene& scene, Draft& draft);

  /// The first allocations to try: the scene as it is, and then the other plain mode.
  std::vector<Allocation> first();

  /// Each of these changes one thing about an allocation, going by its trial. It is unset if there is nothing to
  /// change.
  [[nodiscard]] std::optional<Allocation> with_sources_aimed(Allocation allocation, const Trial& trial) const;
  [[nodiscard]] std::optional<Allocation> with_children(Allocation allocation, const Trial& trial, int orders) const;
  [[nodiscard]] std::optional<Allocation> with_idle_faces_thinned(Allocation allocation, const Trial& trial) const;
  [[nodiscard]] std::optional<Allocation> with_threshold(Allocation allocation, int decades) const;

 private:
  [[nodiscard]] std::optional<Allocation> with_faces_aimed(Allocation allocation,
                                                           const std::function<bool(int label)>& is_aimed) const;
  [[nodiscard]] std::optional<Allocation> with_sources_aimed_at(Allocation allocation,
                                                                const std::vector<Aim>& aims) const;
  void give_one_child_each(Allocation& allocation) const;
  FaceSettings& settings_of(Allocation& allocation, int label) const;

  const Scene& scene_;
  Draft& draft_;
  const Names& names_;
  Aim aim_;  ///< An aim at the detector.
};

}  // namespace fulgor::optics
