#include <algorithm>

#include "core/format.hpp"
#include "core/units.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/archive.hpp"

namespace fulgor::dynamics {
namespace {

/// A dataset of a known size, which is written from its first row on.
template <class Number>
class StreamedSet {
 public:
  StreamedSet(HighFive::Group& group, const std::string& name, std::vector<std::size_t> shape, const std::string& unit)
      : set_(group.createDataSet<Number>(name, HighFive::DataSpace(shape))),
        shape_(std::move(shape)),
        next_(shape_.size()) {
    set_.createAttribute("units", unit);
  }

  /// `values` are the numbers of that many rows, or arrays of them.
  template <class Value>
  void append(std::size_t rows, const std::vector<Value>& values) {
    std::vector<std::size_t> block = shape_;
    block[0] = rows;
    if (HighFive::DataSpace(block).getElementCount() * sizeof(Number) != values.size() * sizeof(Value))
      throw std::length_error(set_.getPath() + " does not match its bodies");
    if (!values.empty())
      set_.select(next_, block).write_raw(static_cast<const void*>(values.data()), HighFive::create_datatype<Number>());
    next_[0] += rows;
  }

  /// A row for each of `entries`.
  template <class Entry, class Field>
  void append_each(const std::vector<Entry>& entries, Field field) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Field, const Entry&>>> values(entries.size());
    std::ranges::transform(entries, values.begin(), field);
    append(values.size(), values);
  }

 private:
  HighFive::DataSet set_;
  std::vector<std::size_t> shape_, next_;
};

struct TrajectoryGroup {
  const Result& result;
  HighFive::Group group;
  std::string unit{name_of(result.units)};
  std::size_t frames = samples_in(result.steps, result.record.every), bodies = result.record.bodies.size();
  StreamedSet<std::uint64_t> step{group, "step", {frames}, "1"};
  StreamedSet<double> time{group, "time", {frames}, "s"};
  StreamedSet<float> position{group, "position", {frames, bodies, 3}, unit};
  StreamedSet<float> orientation{group, "orientation", {frames, bodies, 4}, "1"};
  StreamedSet<float> velocity{group, "velocity", {frames, bodies, 3}, unit + "/s"};
  StreamedSet<float> spin{group, "spin", {frames, bodies, 3}, "rad/s"};

  void add(const History& history) {
    const std::size_t count = history.frames.size();
    step.append(count, history.frames);
    time.append_each(history.frames, [&](std::uint64_t at) { return result.time_of(at); });
    position.append(count, history.positions);
    orientation.append(count, history.orientations);
    velocity.append(count, history.velocities);
    spin.append(count, history.spins);
  }
};

struct EnergyGroup {
  const Result& result;
  HighFive::Group group;
  std::size_t samples = samples_in(result.steps, result.record.energy_every);
  StreamedSet<std::uint64_t> step{group, "step", {samples}, "1"}, asleep{group, "asleep", {samples}, "1"};
  StreamedSet<double> time{group, "time", {samples}, "s"};
  StreamedSet<double> kinetic{group, "kinetic", {samples}, "J"}, potential{group, "potential", {samples}, "J"};
  StreamedSet<double> momentum{group, "momentum", {samples, 3}, formatted("kg {}/s", name_of(result.units))};
  StreamedSet<double> angular{group, "angular_momentum", {samples, 3}, formatted("kg {}2/s", name_of(result.units))};

  void add(const std::vector<EnergySample>& sums) {
    step.append_each(sums, &EnergySample::step);
    time.append_each(sums, [&](const EnergySample& sum) { return result.time_of(sum.step); });
    asleep.append_each(sums, [](const EnergySample& sum) { return std::uint64_t{sum.totals.asleep}; });
    kinetic.append_each(sums, [](const EnergySample& sum) { return sum.totals.kinetic_energy; });
    potential.append_each(sums, [](const EnergySample& sum) { return sum.totals.potential_energy; });
    momentum.append_each(sums, [](const EnergySample& sum) { return sum.totals.momentum; });
    angular.append_each(sums, [](const EnergySample& sum) { return sum.totals.angular_momentum; });
  }
};

struct StepsGroup {
  HighFive::Group group;
  std::size_t steps;
  StreamedSet<float> ms{group, "ms", {steps}, "ms"};
  StreamedSet<std::uint32_t> pairs{group, "pairs", {steps}, "1"}, contacts{group, "contacts", {steps}, "1"};

  void add(const std::vector<StepReport>& reports) {
    ms.append_each(reports, [](const StepReport& report) { return float(report.ms); });
    pairs.append_each(reports, &StepReport::pairs);
    contacts.append_each(reports, &StepReport::contacts);
  }
};

void write_names_group(HighFive::Group group, const Result& result) {
  std::map<std::string, BodyRange> named = result.fills;
  for (const auto& [name, body] : result.bodies) named[name] = {body.index, 1};
  std::vector<std::string> names;
  std::vector<std::uint32_t> firsts, counts;
  for (const auto& [name, range] : named) {
    names.push_back(name);
    firsts.push_back(range.first);
    counts.push_back(range.count);
  }
  group.createDataSet("name", names);
  write_quantity(group, "first", firsts, "1");
  write_quantity(group, "count", counts, "1");
}

}  // namespace

void write_result_h5(const Result& result, const HistorySource& history, const std::string& scene_text,
                     const std::filesystem::path& file) {
  write_archive(file, {"simulate", result.digest, scene_text}, [&](HighFive::File& h5) {
    h5.createAttribute("units", std::string(name_of(result.units)));
    write_names_group(h5.createGroup("names"), result);
    TrajectoryGroup trajectory{result, h5.createGroup("trajectory")};
    write_quantity(trajectory.group, "body", result.record.bodies, "1");
    EnergyGroup energy{result, h5.createGroup("energy")};
    StepsGroup steps{h5.createGroup("steps"), result.steps};
    history([&](const History& stretch) {
      trajectory.add(stretch);
      energy.add(stretch.energy);
      steps.add(stretch.steps);
    });
  });
}

}  // namespace fulgor::dynamics
