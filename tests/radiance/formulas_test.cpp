// Planck's law, the Voigt function and the weights of a step, against values from other codes.
#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "radiance/kernel/voigt.hpp"
#include "support/gas.hpp"

namespace fulgor::radiance {
namespace {

FOR_EVERY_DEVICE(Formulas, OnGasDevice);

/// Runs the statement that it is given for each item, on a device. The text is what NVRTC compiles.
#define FORMULA(Name, statement)                                                \
  template <class Real>                                                         \
  struct Name {                                                                 \
    static constexpr const char* kText =                                        \
        "using namespace fulgor::radiance; template <class Real> struct Test {" \
        "Real* all; void operator()(unsigned item, unsigned) const {"           \
        "Real* x = all + 3 * item;" #statement "; } };";                        \
    Real* all;                                                                  \
    void operator()(u32 item, u32 /*lane*/) const {                             \
      Real* x = all + 3 * u64(item);                                            \
      statement;                                                                \
    }                                                                           \
  }

// The profile with a variance of a half is K / sqrt(pi), by whichever of its two ways applies.
FORMULA(VoigtFormula, x[2] = voigt_profile(x[0], x[1], Real(0.5)) * Real(1.7724538509055159));
FORMULA(WeightFormula, const auto gas = passage_through(x[0]); x[0] = gas.absorbed;
        x[1] = gas.absorbed - gas.exit_weight; x[2] = gas.exit_weight);

using Triples = std::vector<std::array<double, 3>>;

template <template <class> class Formula, class Real>
void expect_formula(const std::string& device, const Triples& given, const Triples& expected, double tolerance) {
  ItemRunner runner(device_named(device), 50);
  std::vector<Real> values;
  for (const auto& triple : given) values.insert(values.end(), triple.begin(), triple.end());
  const Buffer<Real> buffer(runner.device, values, "a test");
  const KernelSource source = item_kernel<Formula<Real>>(
      "radiance/kernel/lines.hpp", sizeof(Real) == 4 ? "Test<float>" : "Test<double>", Formula<Real>::kText);
  runner.run(runner.load(source), Formula<Real>{buffer.data()}, given.size());
  values = buffer.download();
  for (std::size_t i = 0; i < values.size(); ++i)
    EXPECT_TRUE(is_near(values[i], expected[i / 3].at(i % 3), tolerance)) << "row " << i / 3;
}

TEST_P(Formulas, VoigtFunction) {
  const Triples known{{0, 1, 0.4275835762},       {1, 1e-3, 0.3679650099}, {2.5, 0.1, 0.01469840683},
                      {5, 1e-6, 2.409433916e-8},  {5.5, 5, 0.05159731212}, {100, 0.5, 2.821300609e-5},
                      {1e4, 0.01, 5.64189592e-11}};
  Triples given = known;
  for (auto& triple : given) triple[2] = 0;
  expect_formula<VoigtFormula, double>(GetParam(), given, known, 1e-8);
  expect_formula<VoigtFormula, float>(GetParam(), given, known, 5e-6);
}

TEST(Voigt, AgreesWithItsIntegralOnBothSidesOfEachSwitch) {
  for (const double y : {0.05, 1.0, 4.1, 4.3, 6.2, 6.4, 39.0, 41.0}) {
    for (const double x : {-0.375, 0.0, 0.74, 0.75, 3.3, -7.0, 39.9, 40.1, 149.0, 151.0}) {
      double integral = 0;
      for (int i = -3500; i <= 3500; ++i) integral += std::exp(-square(i * 0.002)) / (square(x - i * 0.002) + y * y);
      const double expected = integral * 0.002 * y / std::pow(std::numbers::pi, 1.5);
      EXPECT_TRUE(is_near(voigt_profile(x, y, 0.5), expected, 1e-8)) << x << ", " << y;
      EXPECT_TRUE(is_near(voigt_profile(float(x), float(y), 0.5F), expected, 3e-6)) << x << ", " << y;
    }
  }
}

TEST_P(Formulas, WeightsOfAStep) {
  const Triples depths{{1e-8}, {0.01}, {1}, {50}, {0.19}, {0.21}};
  Triples known{{9.99999995e-9, 4.999999967e-9, 4.999999983e-9},
                {0.009950166251, 0.004966791334, 0.004983374917},
                {0.6321205588, 0.2642411177, 0.3678794412},
                {1, 0.02, 0.98}};
  for (const double t : {0.19, 0.21})
    known.push_back({-std::expm1(-t), -std::expm1(-t) * (1 + 1 / t) - 1, 1 + std::expm1(-t) / t});
  expect_formula<WeightFormula, double>(GetParam(), depths, known, 1e-9);
  expect_formula<WeightFormula, float>(GetParam(), depths, known, 1e-5);
}

TEST_P(Formulas, PlanckInEveryUnit) {
  const auto expect = [](const std::string& spectrum, double kelvin, double radiance) {
    SCOPED_TRACE(spectrum);
    const Scene scene =
        gas_scene(formatted("spectrum = {{ {} }}\nbackground.temperature = {}{}", spectrum, kelvin, kProbe));
    in_both_precisions(
        scene, 1e-6,
        [&](const SensorResult& seen, double tolerance) {
          EXPECT_TRUE(is_near(seen.radiance.mean, radiance, tolerance));
          EXPECT_TRUE(is_near(seen.brightness_temperature.mean, kelvin, tolerance));
          EXPECT_TRUE(is_near(seen.brightness_temperature.rays[0], kelvin, tolerance));
          EXPECT_TRUE(is_near(seen.brightness_temperature_spectrum.back(), kelvin, tolerance));
          EXPECT_TRUE(is_near(seen.transmittance.mean, 1, 1e-6));
        },
        3e-6);
  };
  expect("points = [2300]", 1500, 17.933911);
  expect("points = [4.3], unit = 'um'", 1500, 9754.2082);
  expect("range = [3, 5], step = 0.001, unit = 'um'", 1500, 24676.996);
  expect("range = [3000, 5000], step = 1, unit = 'nm'", 1500, 24676.996);
  expect("range = [2000, 3333.333333333], step = 0.5", 1500, 24676.996);
  expect("range = [8, 12], step = 0.002, unit = 'um'", 300, 38.500424);
  expect("points = [0.5]", 3000, black_body(0.5, 3000));
}

TEST_P(Formulas, SootOverTheWholeSpectrum) {
  const Scene scene = gas_scene("spectrum = { range = [1, 40001], step = 10 }" +
                                slab(0, 0.1, "temperature = 1800\nsoot = 1e-6") + std::string(kProbe));
  in_both_precisions(scene, 1e-6, [](const SensorResult& seen, double tolerance) {
    EXPECT_TRUE(is_near(seen.radiance.mean, 42556.304, tolerance));
    EXPECT_TRUE(
        is_near(seen.radiance.mean * std::numbers::pi / (5.670374419e-8 * std::pow(1800, 4)), 0.22460117, tolerance));
  });
}

}  // namespace
}  // namespace fulgor::radiance
