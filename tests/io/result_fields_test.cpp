// One declaration of a result's fields gives summary.json and result.h5.
#include <highfive/H5File.hpp>

#include "io/results/archive.hpp"
#include "io/results/fields.hpp"
#include "io/results/summary_json.hpp"
#include "support/files.hpp"

namespace fulgor {
namespace {

struct Lamp {
  double power = 0;
  std::vector<float> map;
  std::optional<double> peak;
};

FieldTable lamp_fields(const Lamp& lamp) {
  FieldTable table;
  table.add("power", lamp.power, "W", "Power");
  table.add("map", view_field(lamp.map, {2, 2}), "W/mm2", "Map").not_in(kSummary);
  table.add("peak", optional_field(lamp.peak), "W/mm2", "Peak").named(kSummary, "hot/spot").named(kArchive, "map@peak");
  return table;
}

TEST(ResultFields, AppearInEachFormUnderTheirNamesThere) {
  const std::map<std::string, Lamp> lamps{{"a/b", {2, {1, 2, 3, 4}, 4}}, {"dim", {0.5, {0, 0, 0, 0}}}};
  FieldTable table;
  table.add("lamps", map_field(lamps, lamp_fields), "", "Lamps");
  table.add("powers", map_field(lamps, std::mem_fn(&Lamp::power)), "W", "Powers")
      .only_in(kSummary)
      .named(kSummary, "by/*/watts");
  EXPECT_EQ(json_of(table).dump(), R"({"lamps":{"a/b":{"power":2.0,"hot":{"spot":4.0}},"dim":{"power":0.5}},)"
                                   R"("by":{"a/b":{"watts":2.0},"dim":{"watts":0.5}}})");

  const Scratch scratch;
  write_archive(scratch / "result.h5", "", table);
  const HighFive::File file((scratch / "result.h5").string());
  const HighFive::DataSet map = file.getDataSet("lamps/a%2Fb/map");
  EXPECT_EQ(map.read<std::vector<std::vector<float>>>(), (std::vector<std::vector<float>>{{1, 2}, {3, 4}}));
  EXPECT_EQ(map.getAttribute("units").read<std::string>(), "W/mm2");
  EXPECT_EQ(map.getAttribute("peak").read<double>(), 4);
  EXPECT_EQ(file.getDataSet("lamps/dim/power").read<double>(), 0.5);
  EXPECT_FALSE(file.getDataSet("lamps/dim/map").hasAttribute("peak"));
  EXPECT_FALSE(file.exist("powers"));
}

TEST(ResultFields, AnArrayThatDoesNotFitItsShapeIsNotRead) {
  const Scratch scratch;
  const Lamp lamp{1, {1, 2, 3}};
  EXPECT_THROW(write_archive(scratch / "result.h5", "", lamp_fields(lamp)), std::length_error);
}

}  // namespace
}  // namespace fulgor
