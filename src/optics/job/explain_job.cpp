// `explain`: the job's rays are traced again for the spot, for its paths, and for their images.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/require.hpp"
#include "fulgor/optics.hpp"
#include "optics/analysis/contributions.hpp"
#include "optics/analysis/estimates.hpp"
#include "optics/analysis/hot_spot.hpp"
#include "optics/analysis/path_results.hpp"
#include "optics/analysis/peak.hpp"
#include "optics/analysis/results.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/inquiry.hpp"
#include "optics/limits.hpp"

namespace fulgor::optics {
namespace {

/// For each trace, unless more rays are asked for. They take about a minute on two cores, and seconds on a GPU.
constexpr double kMaxCpuSegments = 5e8;
constexpr double kMaxGpuSegments = 5e10;

constexpr std::size_t kMaxPathImageCells = 1 << 25;

/// The pixels that a window touches, with one to spare for rounding.
PathImages pixels_in(const DetectorLayout& layout) {
  const auto pixel = [](double at, std::int64_t count) { return int(std::clamp(std::floor(at), 0.0, double(count))); };
  const auto [columns, rows] = layout.settings.pixels;
  Window<double> window = layout.window;
  if (window.left > window.right) window = {0, window.bottom, double(columns), window.top};
  PathImages pixels{.first_column = pixel(window.left - 1, columns), .first_row = pixel(window.bottom - 1, rows)};
  pixels.columns = pixel(window.right + 2, columns) - pixels.first_column;
  pixels.rows = pixel(window.top + 2, rows) - pixels.first_row;
  return pixels;
}

class Explainer {
 public:
  Explainer(Checkpoint job, const Question& question, const RunOptions& options)
      : job_(std::move(job)),
        question_(question),
        focus_{.detector = question.detector, .region = question.region, .filter = question.filter},
        model_(make_model(job_.scene, focus_)),  // So that a fault in the question is found before any tracing.
        inquiry_(options, question.region ? 2 : 3),
        rays_(rays_to_replay()) {}

  Explanation explain() {
    answer_.detector = model_.detectors[0].name;
    answer_.units = job_.scene.units;
    if (job_.physics != kOpticsPhysics)
      notes_.emplace_back(
          "The job was traced by an earlier release, whose physics has been corrected since. This explains "
          "the corrected scene, so it may differ from the job's result.");
    if (!focus_.region) find_spot();
    answer_.region = *focus_.region;
    answer_.filter = focus_.filter;
    focus_.keeps_path_table = true;
    model_ = make_model(job_.scene, focus_);
    const std::unique_ptr<Tracer> tracer = inquiry_.tracer_for(model_);
    inquiry_.trace(*tracer, rays_);
    Result& replay = answer_.replay = collect_result(model_, tracer->tallies(), rays_);
    PathSnapshot snapshot;
    tracer->tallies().paths().save(snapshot);
    add_path_rays(model_, snapshot, replay);
    answer_.faces = rank_faces(model_, snapshot, rays_);
    DetectorResult& detector = replay.detectors.at(answer_.detector);
    answer_.power = detector.power;
    answer_.error = detector.error;
    portray(*tracer, ranked_rows(model_, snapshot)[0], *detector.paths);

    replay.rays_planned = replay.rays;
    replay.units = answer_.units;
    replay.notes.insert(replay.notes.end(), notes_.begin(), notes_.end());
    inquiry_.describe(replay);
    return std::move(answer_);
  }

 private:
  RayRange rays_to_replay() {
    const RayRange done = job_.done;
    if (question_.rays) return {done.first, done.first + u64(*question_.rays)};
    const double share =
        (inquiry_.is_on_gpu() ? kMaxGpuSegments : kMaxCpuSegments) / double(job_.tallies.counts.segments);
    const u64 count = max(u64(min(share, 1.0) * double(done.count())), min(done.count(), u64(kBatches)));
    if (count < done.count())
      notes_.push_back(formatted("Only the first {} of the job's {} rays were traced again. {} asks for more.", count,
                                 done.count(), option("rays")));
    return {done.first, done.first + count};
  }

  bool find_spot_with(const std::string& filter) {
    Focus focus = focus_;
    focus.filter = filter;
    const Model model = make_model(job_.scene, focus);
    const std::unique_ptr<Tracer> tracer = inquiry_.tracer_for(model);
    inquiry_.trace(*tracer, rays_);
    const DetectorResult found = collect_result(model, tracer->tallies(), rays_).detectors.at(answer_.detector);
    answer_.region_was_found = found.power > 0;
    focus_.region = found.power > 0 ? brightest_spot(model.detectors[0], found) : model.detectors[0].extent();
    if (found.power > 0) focus_.filter = filter;
    return found.power > 0;
  }

  void find_spot() {
    if (find_spot_with(focus_.filter.empty() ? "stray" : formatted("stray and ({})", focus_.filter))) return;
    focus_.region.reset();
    if (find_spot_with(focus_.filter))
      notes_.emplace_back("No stray light arrived, so this is the brightest spot of the direct light.");
  }

  /// Gives the most powerful paths their peaks, and the answer its table and its image.
  void portray(Tracer& tracer, const std::vector<const PathRow*>& rows, PathTable& all) {
    const std::size_t count = min(rows.size(), std::size_t(question_.top));
    const PathImages pixels = pixels_in(model_.detectors[0]);
    const std::size_t cells = std::size_t(pixels.columns) * pixels.rows;
    const std::size_t at_once = max(kMaxPathImageCells / cells, std::size_t{1});
    std::vector<std::size_t> order;
    std::map<std::size_t, std::vector<double>> images;
    for (std::size_t first = 0; first < count; first += at_once) {
      std::map<u64, std::size_t> by_key;
      for (std::size_t i = first; i < min(first + at_once, count); ++i) by_key[rows[i]->key] = order.emplace_back(i);
      std::vector<u64> keys(by_key.size());
      std::ranges::transform(by_key, keys.begin(), [](const auto& entry) { return entry.first; });
      // With these scales the squares of a path's arrivals are at most 1, however faint it is.
      const double watts = model_.power / double(rays_.count());
      std::vector<float> scales(by_key.size());
      std::ranges::transform(by_key, scales.begin(),
                             [&](const auto& entry) { return float(watts / all.paths[entry.second].power); });
      tracer.tallies().start_path_images(keys, scales, pixels);
      inquiry_.trace(tracer, rays_);
      const std::vector<Tally> sums = tracer.tallies().study_cells();
      const auto place_of = [&](std::size_t i) { return std::ranges::lower_bound(keys, rows[i]->key) - keys.begin(); };
      const auto image_of = [&](std::size_t i) { return irradiance(pixels, &sums[2 * cells * place_of(i)]); };
      for (const auto& [key, i] : by_key) {
        const Peak peak = peak_in(pixels, &sums[2 * cells * place_of(i)], scales[place_of(i)]);
        all.paths[i].peak_irradiance = peak.value;
        all.paths[i].peak_error = peak.error;
      }
      if (question_.ranking == Ranking::peak_irradiance)
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return all.paths[i].peak_irradiance; });
      // Only a path that is still early enough in the list can end up at the place that was asked for.
      for (std::size_t place = 0; place < min(order.size(), std::size_t(question_.path)); ++place)
        if (order[place] >= first && (question_.ranking != Ranking::power || place + 1 == std::size_t(question_.path)))
          images[order[place]] = image_of(order[place]);
    }
    list(all, order);
    if (question_.ranking == Ranking::peak_irradiance && count < rows.size())
      notes_.push_back(formatted("Only the {} most powerful of {} paths were ranked by their peaks. {} takes more.",
                                 count, rows.size(), option("top")));
    if (std::cmp_less_equal(question_.path, count)) {
      answer_.imaged_path = std::size_t(question_.path) - 1;
      answer_.image = on_whole_detector(pixels, images.at(order[answer_.imaged_path]));
    } else if (count > 0) {
      notes_.push_back(formatted("There is no image of path {}, since there are only {}.", question_.path, count));
    }
  }

  void list(const PathTable& all, const std::vector<std::size_t>& order) {
    PathTable& table = answer_.table = all;
    table.paths.clear();
    for (const std::size_t i : order) table.paths.push_back(all.paths[i]);
    for (const LightPath& path : std::span(all.paths).subspan(order.size()))
      table.other = independent_sum(table.other, path);
  }

  [[nodiscard]] u32 pixel_of(const PathImages& pixels, int cell) const {
    return (pixels.first_row + cell / pixels.columns) * u32(model_.detectors[0].settings.pixels[0]) +
           pixels.first_column + cell % pixels.columns;
  }

  [[nodiscard]] std::vector<double> irradiance(const PathImages& pixels, const Tally* sums) const {
    std::vector<double> values(std::size_t(pixels.columns) * pixels.rows);
    for (int cell = 0; cell < std::ssize(values); ++cell)
      if (!sums[2 * cell].empty())
        values[cell] = value_of<double>(sums[2 * cell]) * model_.power / double(rays_.count()) /
                       model_.detectors[0].pixel_area(pixel_of(pixels, cell));
    return values;
  }

  /// The variance of a sum over n independent rays is the sum of their squares, less the square of the sum over n.
  [[nodiscard]] Peak peak_in(const PathImages& pixels, const Tally* sums, double scale) const {
    const auto rays = double(rays_.count());
    const double watts = model_.power / rays;
    return peak_of(pixels.columns, pixels.rows, [&](int cell) {
      const auto sum = value_of<double>(sums[2 * cell]);
      const double variance = max(value_of<double>(sums[2 * cell + 1]) / square(scale) - square(sum) / rays, 0.0);
      return PixelSum{sum * watts, variance * square(watts), model_.detectors[0].pixel_area(pixel_of(pixels, cell))};
    });
  }

  [[nodiscard]] std::vector<double> on_whole_detector(const PathImages& pixels,
                                                      const std::vector<double>& values) const {
    std::vector<double> whole(model_.detectors[0].pixel_count());
    for (int cell = 0; cell < std::ssize(values); ++cell) whole[pixel_of(pixels, cell)] = values[cell];
    return whole;
  }

  Checkpoint job_;
  const Question& question_;
  Focus focus_;
  Model model_;
  Inquiry inquiry_;
  std::vector<std::string> notes_;
  RayRange rays_;
  Explanation answer_;
};

}  // namespace

std::optional<Explanation> explain(const std::filesystem::path& folder, const Question& question,
                                   const RunOptions& options) {
  require_count({}, option("top"), question.top, 1, kKeptPaths);
  require_count({}, option("path"), question.path, 1, question.top);
  require_count({}, option("rays"), question.rays.value_or(1), 1, kMaxRays);
  Checkpoint job = read_checkpoint_head(checkpoint_in(folder));
  if (job.done.count() == 0)
    throw InputError(folder.string(), "the job has finished no rays yet", "Go on with it: " + resume_command(folder));
  try {
    return Explainer(std::move(job), question, options).explain();
  } catch (const Inquiry::Stopped&) {
    return std::nullopt;
  }
}

}  // namespace fulgor::optics
