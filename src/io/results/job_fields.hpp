// The fields that the results of all jobs have.
#pragma once

#include "io/results/fields.hpp"
#include "io/results/result_folder.hpp"

namespace fulgor {

FieldText ending_field(Ending ending);
FieldTable seconds_fields(const Seconds& seconds);
void add_units(FieldTable& table, LengthUnit unit);

/// The first fields of a result. `type` and `text` are as in a FieldTable.
template <class Result>
FieldTable job_head(std::string_view type, std::string_view text, const std::string& command, const Result& result) {
  FieldTable table{type, text, false};  // result.h5 holds the summary, so it need not repeat the job's own figures.
  table.add("format", kSummaryFormat, "", "Version of the summary's format").only_in(kSummary);
  table.add("", kResultFormat, "", "Version of the file's format").only_in(kArchive).named(kArchive, "@format");
  table.add("command", command, "", "The command that made it").not_in(kObject).named(kArchive, "command");
  table.add("device", result.device, "", "Where it ran");
  table.add("device_choice", result.device_choice, "", "Why that device was taken");
  table.add("digest", result.digest, "", "A hash of the exact result").named(kArchive, "digest");
  table.add("ending", ending_field(result.ending), "", "Why the job ended; only a trace can reach a target error");
  return table;
}

/// The last fields of a result.
template <class Result>
void add_job_tail(FieldTable& table, const Result& result, double longest_launch_ms) {
  table.add("longest_launch_ms", longest_launch_ms, "ms",
            "Time of the longest launch; in a simulation, of the worst step");
  table.add("seconds", seconds_fields(result.seconds), "", "Where the time went");
  table.add("warnings", texts_field(result.warnings), "", "What calls for action");
  table.add("notes", texts_field(result.notes), "", "What was assumed");
}

void add_files(FieldTable& table, const ResultFiles& files);

}  // namespace fulgor
