#include "io/results/job_fields.hpp"

#include "core/units.hpp"

namespace fulgor {

FieldText ending_field(Ending ending) {
  static constexpr std::array<std::string_view, 4> kWords{"finished", "target-error", "time-limit", "interrupted"};
  return word_field(ending, kWords);
}

FieldTable seconds_fields(const Seconds& seconds) {
  FieldTable table{"Seconds", "The times of a job."};
  table.add("compile", seconds.compile, "s", "Loading or compiling kernels, and taking memory");
  table.add("solve", seconds.solve, "s", "From the first launch until the result is on the host");
  table.add("total", seconds.total, "s", "The whole job, with saving");
  table.add("draft", seconds.draft, "s", "In a trace, the part of `solve` that chose a plan");
  table.add("tables", seconds.tables, "s",
            "In a radiance job, making or loading cross-sections and choosing groups, which is not part of `solve`");
  return table;
}

void add_units(FieldTable& table, LengthUnit unit) {
  table.add("units", word_field(unit, kLengthUnitNames), "", "The scene's unit of length").named(kArchive, "units");
}

void add_files(FieldTable& table, const ResultFiles& files) {
  std::vector<std::string> all;
  for (const auto& [owner, names] : files) all.insert(all.end(), names.begin(), names.end());
  table.add("files", texts_field(std::move(all)), "", "All the files that the result was saved as");
}

}  // namespace fulgor
