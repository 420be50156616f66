#include "radiance/kernels.hpp"

#include "core/format.hpp"
#include "device/item_runner.hpp"
#include "radiance/kernel/lines.hpp"
#include "radiance/kernel/sums.hpp"
#include "radiance/kernel/sweep.hpp"
#include "radiance/kernel/walk.hpp"

namespace fulgor::radiance {
namespace {

/// The GPU's counterpart of AnyMixture.
std::string compiled_mixture(Mixture has) {
  return formatted(R"(struct Compiled {{
  static constexpr int kSpecies = {}, kBands = {};
  static constexpr fulgor::radiance::Mixture has = {{{}, {}, {}, {}, {}, {}}};
  explicit Compiled(fulgor::radiance::Mixture) {{}}
}};)",
                   max(has.species, 1), max(has.bands, 1), has.species, has.terms, has.bands, has.corners, has.cells,
                   has.gradients);
}

template <class Single, class Double>
KernelSource in_precision(Precision precision, std::string_view header, std::string_view name,
                          const std::string& mixture = "") {
  const bool is_single = precision == Precision::float32;
  return (is_single ? item_kernel<Single> : item_kernel<Double>)(formatted("radiance/kernel/{}.hpp", header),
                                                                 formatted("fulgor::radiance::{}<{}{}>", name,
                                                                           is_single ? "float" : "double",
                                                                           mixture.empty() ? "" : ", Compiled"),
                                                                 mixture);
}

}  // namespace

KernelSource shape_lines_kernel(Precision precision) {
  return in_precision<ShapeLines<float>, ShapeLines<double>>(precision, "lines", "ShapeLines");
}

KernelSource sum_lines_kernel(Precision precision) {
  return in_precision<SumLines<float>, SumLines<double>>(precision, "lines", "SumLines");
}

KernelSource walk_kernel(Precision precision, Mixture mixture) {
  return in_precision<Walk<float, AnyMixture>, Walk<double, AnyMixture>>(precision, "walk", "Walk",
                                                                         compiled_mixture(mixture));
}

KernelSource sweep_kernel(Precision precision, Mixture mixture) {
  KernelSource source = in_precision<Sweep<float, AnyMixture>, Sweep<double, AnyMixture>>(precision, "sweep", "Sweep",
                                                                                          compiled_mixture(mixture));
  // Left to itself, the compiler saves registers by waiting for each term before it asks for the next.
  if (precision == Precision::float32 && mixture.bands == 0) source.least_blocks = 7;
  return source;
}

KernelSource sum_channels_kernel() {
  return item_kernel<SumChannels>("radiance/kernel/sums.hpp", "fulgor::radiance::SumChannels", "");
}

KernelSource sum_bundles_kernel() {
  return item_kernel<SumBundles>("radiance/kernel/sums.hpp", "fulgor::radiance::SumBundles", "");
}

}  // namespace fulgor::radiance
