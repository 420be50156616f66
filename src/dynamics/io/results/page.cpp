#include "dynamics/io/results/page.hpp"

#include <cmath>

#include "dynamics/io/results/report.hpp"
#include "io/results/summary_json.hpp"

namespace fulgor::dynamics {
namespace {

constexpr std::uint64_t kMaxPointsOfCurve = 2000;
constexpr std::size_t kMaxTracks = 12;
constexpr std::size_t kMaxBodiesOfPage = 200;

}  // namespace

DynamicsPage::DynamicsPage(const Result& result)
    : result_(result), steps_of_bin_(result.steps / kMaxPointsOfCurve + 1) {
  const std::vector<std::uint32_t>& recorded = result.record.bodies;
  for (const auto& [name, body] : result.bodies) {
    const auto found = std::ranges::lower_bound(recorded, body.index);
    if (body.motion == Motion::fixed || found == recorded.end() || *found != body.index) continue;
    if (tracks_.size() < kMaxTracks)
      tracks_.push_back({name, std::size_t(found - recorded.begin())});
    else
      tracks_left_out_ += 1;
  }
}

bool DynamicsPage::is_shown(std::uint64_t step, std::uint64_t every) const {
  return step == result_.steps || step % (every * (result_.steps / every / kMaxPointsOfCurve + 1)) == 0;
}

void DynamicsPage::add(const History& history) {
  for (const StepReport& report : history.steps) {
    if (steps_seen_++ % steps_of_bin_ == 0) bins_.emplace_back();
    if (std::isnan(report.ms)) continue;
    StepBin& bin = bins_.back();
    bin = {bin.timed + 1, bin.sum_ms + report.ms, std::max(bin.worst_ms, report.ms),
           std::max(bin.most_contacts, report.contacts)};
  }
  for (const EnergySample& sample : history.energy)
    if (is_shown(sample.step, result_.record.energy_every)) energy_.push_back(sample);
  for (std::size_t frame = 0; frame < history.frames.size(); ++frame) {
    if (!is_shown(history.frames[frame], result_.record.every)) continue;
    track_times_.push_back(result_.time_of(history.frames[frame]));
    for (Track& track : tracks_)
      track.positions.push_back(history.positions.at(frame * result_.record.bodies.size() + track.row));
  }
}

std::string DynamicsPage::text(const std::string& title) const {
  PageJson data = json_of(fields_of(result_, {}));
  // A list, since a browser would reorder names that are numbers.
  PageJson bodies = PageJson::array();
  for (const auto& [name, figures] : data["bodies"].items())
    if (bodies.size() < kMaxBodiesOfPage) bodies.emplace_back(figures)["name"] = name;
  data["bodies"] = std::move(bodies);
  data["bodies_left_out"] = result_.bodies.size() - data["bodies"].size();
  data.erase("fills");

  data["sums"] = data["step_bins"] = data["tracks"] = PageJson::array();
  for (const auto& [step, totals] : energy_)
    data["sums"].push_back(
        {{"time", result_.time_of(step)}, {"kinetic", totals.kinetic_energy}, {"potential", totals.potential_energy}});
  for (std::size_t i = 0; i < bins_.size(); ++i)
    if (const StepBin& bin = bins_[i]; bin.timed > 0)
      data["step_bins"].push_back({{"time", result_.time_of(std::min((i + 1) * steps_of_bin_, result_.steps))},
                                   {"mean", bin.sum_ms / double(bin.timed)},
                                   {"worst", bin.worst_ms},
                                   {"contacts", bin.most_contacts}});
  for (const Track& track : tracks_) data["tracks"].push_back({{"name", track.name}, {"positions", track.positions}});
  data.update({{"steps_of_bin", steps_of_bin_}, {"track_times", track_times_}, {"tracks_left_out", tracks_left_out_}});
  return page_with("dynamics", title, std::move(data));
}

}  // namespace fulgor::dynamics
