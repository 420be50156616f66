#include "optics/job/inquiry.hpp"

#include "optics/analysis/results.hpp"

namespace fulgor::optics {

Inquiry::Inquiry(const RunOptions& options, int traces)
    : open_(open_device(options)),
      slicing_{.slice_ms = slice_ms_for(options, *open_.device)},
      pacer_(options, is_on_gpu()),
      planned_traces_(traces) {}

std::unique_ptr<Tracer> Inquiry::tracer_for(const Model& model) {
  const Stopwatch setup;
  auto tracer = std::make_unique<Tracer>(*open_.device, model, slicing_);
  if (is_on_gpu()) seconds_.compile += setup.seconds();
  return tracer;
}

void Inquiry::trace(Tracer& tracer, RayRange rays) {
  const Stopwatch watch;
  const auto share_done = [&] {
    return (traces_ + accounted_rays(tracer.tallies()) / double(rays.count())) / planned_traces_;
  };
  if (!tracer.run_afresh(rays, [&](double ms) { return pacer_.after_launch(ms, share_done); })) throw Stopped{};
  traces_ += 1;
  segments_ += tracer.tallies().counts().segments;
  seconds_.solve += watch.seconds();
  longest_launch_ms_ = max(longest_launch_ms_, tracer.longest_launch_ms());
}

void Inquiry::describe(Result& result) const {
  result.device = open_.device->name();
  result.device_choice = open_.choice;
  result.longest_launch_ms = longest_launch_ms_;
  result.seconds = seconds_;
  result.seconds.total = total_.seconds();
}

}  // namespace fulgor::optics
