#include "optics/sampling/choose.hpp"

#include <algorithm>
#include <cmath>

#include "optics/sampling/proposals.hpp"

namespace fulgor::optics {
namespace {

constexpr double kFirstBudget = 1 << 16;
constexpr double kLargestBudget = 0x1p31;
constexpr double kMaxBudgetGrowth = 64;
constexpr double kTrialShare = 1.0 / 512;  ///< The cost of a trial, as a share of the job's.
constexpr double kTellingError = 0.1;      ///< A trial with a larger relative error says little about its own noise.

/// Roulette starves the paths that a trial has not seen, so it is made harsher only after one that has seen a great
/// many.
constexpr double kSureError = 0.01;

/// An effort is uncertain by a quarter, so a change must gain more than that.
constexpr double kMinGain = 1.4;

/// The time of a segment with aims over that of one without, roughly.
constexpr double kAimedSegment = 1.5;

/// A candidate this many times worse than the best gets no larger trial.
constexpr double kHopeless = 1000;

struct Candidate {
  Allocation allocation;
  std::vector<Trial> trials;
  bool is_plain = false;
  double order = 1;  ///< Its variance goes as the count of rays to the minus this.

  [[nodiscard]] const Trial& trial() const { return trials.back(); }

  /// Sobol points make smooth problems converge faster, so the best way for a short job need not be that for a long
  /// one.
  void add(Trial latest) {
    for (const Trial& earlier : trials) {
      if (earlier.error < 0.3 && latest.error > 0 && latest.rays >= 16 * earlier.rays) {
        const double seen =
            2 * std::log(earlier.error / latest.error) / std::log(double(latest.rays) / double(earlier.rays));
        order = seen < 1.15 ? 1 : min(seen, 1.5);
      }
    }
    trials.push_back(std::move(latest));
  }

  /// As Trial::effort, in a job of this cost.
  [[nodiscard]] double effort_in(double job) const {
    const auto is_aimed = [](const auto& face) { return face.second.aim.has_value(); };
    const double growth = max(job / max(trial().cost * double(trial().rays), 1.0), 1.0);
    return trial().effort() * std::pow(growth, 1 - order) *
           (std::ranges::any_of(allocation.faces, is_aimed) ? kAimedSegment : 1);
  }
};

class Chooser {
 public:
  Chooser(const Scene& scene, double most_rays, Draft& draft, const Draft::AfterSlice& after_slice)
      : scene_(scene), most_rays_(most_rays), draft_(draft), after_slice_(after_slice), proposals_(scene, draft) {}

  ChosenAllocation choose() {
    hold_contest();
    if (best_.trials.empty()) return {{}, Trial{}.error};
    const bool can_repay = budget_ == kFirstBudget || 8 * budget_ <= job_;
    if (can_repay && best_.trial().error > 0 && best_.trial().error <= kTellingError) refine();
    return {best_.allocation, best_.trial().error};
  }

 private:
  Trial run(const Allocation& allocation, const Trial& like) {
    const std::optional<Trial> trial = is_stopped_ ? std::nullopt : draft_.run(allocation, budget_, like, after_slice_);
    is_stopped_ = !trial;
    return trial.value_or(Trial{});
  }

  [[nodiscard]] double most_cost(const Trial& trial) const {
    return trial.rays > 0 ? most_rays_ * trial.cost : kLargestBudget;
  }
  [[nodiscard]] double job_cost(const Candidate& candidate) const {
    const auto& target = scene_.trace.target_error;
    const Trial& trial = candidate.trial();
    if (!target || !std::isfinite(trial.error)) return most_cost(trial);
    return min(trial.cost * double(trial.rays) * std::pow(trial.error / *target, 2 / candidate.order),
               most_cost(trial));
  }

  /// Runs all first proposals, at a budget that grows until their errors mean something and it is a fair share of the
  /// job.
  void hold_contest() {
    std::vector<Candidate> all;
    for (Allocation& allocation : proposals_.first())
      all.push_back({.allocation = std::move(allocation), .is_plain = all.size() < 2});
    for (;;) {
      for (Candidate& each : all) each.add(run(each.allocation, each.trials.empty() ? Trial{} : each.trial()));
      if (is_stopped_) return;
      job_ = job_cost(*std::ranges::min_element(all, {}, [](const Candidate& each) { return each.trial().effort(); }));
      const auto handicap = [&](const Candidate& each) {
        return each.effort_in(job_) * (each.is_plain ? 1 : kMinGain);
      };
      best_ = *std::ranges::min_element(all, {}, handicap);
      // If no light has arrived at all, aimed rays have the best chance.
      const auto aimed = std::ranges::find_if(
          all, [](const Candidate& each) { return !each.allocation.faces.empty() && each.trial().rays > 0; });
      if (!std::isfinite(best_.trial().error) && aimed != all.end()) best_ = *aimed;
      const Trial& trial = best_.trial();
      const double telling = trial.error > kTellingError ? budget_ * max(square(trial.error / kTellingError), 4.0) : 0;
      const double affordable = min(job_cost(best_), most_cost(trial) / 4) / double(all.size());
      const double next = std::min(
          {max(telling, kTrialShare * job_cost(best_)), affordable, kMaxBudgetGrowth * budget_, kLargestBudget});
      if (next < 2 * budget_) return;
      budget_ = next;
      std::erase_if(all, [&](const Candidate& each) {
        return trial.error <= kTellingError && each.trial().rays > 0 && handicap(each) > kHopeless * handicap(best_);
      });
    }
  }

  /// Runs a trial of an allocation. Returns whether it is now the best.
  bool try_out(const std::optional<Allocation>& allocation) {
    if (!allocation) return false;
    const Candidate changed{*allocation, {run(*allocation, best_.trial())}, false, best_.order};
    const bool is_better = kMinGain * changed.effort_in(job_) < best_.effort_in(job_);
    if (is_better) best_ = changed;
    return is_better;
  }

  void refine() {
    try_out(proposals_.with_sources_aimed(best_.allocation, best_.trial()));
    const Candidate unsplit = best_;
    try_out(proposals_.with_children(unsplit.allocation, unsplit.trial(), 1));
    try_out(proposals_.with_children(unsplit.allocation, unsplit.trial(), 2));
    const bool is_sure = best_.trial().error <= kSureError;
    if (is_sure) try_out(proposals_.with_idle_faces_thinned(best_.allocation, best_.trial()));
    for (const int decades : {2, -2}) {
      int steps = 0;
      while ((is_sure || decades < 0) && try_out(proposals_.with_threshold(best_.allocation, decades))) ++steps;
      if (steps > 0) return;
    }
  }

  const Scene& scene_;
  double most_rays_;
  Draft& draft_;
  const Draft::AfterSlice& after_slice_;
  Proposals proposals_;
  double budget_ = kFirstBudget;
  double job_ = 0;
  Candidate best_;
  bool is_stopped_ = false;
};

}  // namespace

ChosenAllocation choose_allocation(const Scene& scene, double most_rays, Draft& draft,
                                   const Draft::AfterSlice& after_slice) {
  return Chooser(scene, most_rays, draft, after_slice).choose();
}

}  // namespace fulgor::optics
