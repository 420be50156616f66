// A job that runs without the GIL, while another thread of Python watches it.
#pragma once

#include <atomic>

#include "fulgor/job.hpp"
#include "fulgor/run_options.hpp"
#include "fulgor/shape.hpp"
#include "values.hpp"

namespace fulgor::python {

/// Lends a job a GPU that an earlier job left open, since opening one takes far longer than a small job.
class Loan {
 public:
  explicit Loan(RunOptions& options);
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan();

  /// The device has done the job, so it is fit for another.
  void keep_open();

 private:
  RunOptions& options_;
};

struct Job {
  RunOptions options;
  std::atomic<double> share_done = 0;
  std::atomic<bool> must_stop = false;

  /// What `work` gives for the options, with the GIL released.
  template <class Work>
  auto run(Work work) {
    const nb::gil_scoped_release unlocked;
    options.progress = [this](double share) { share_done = share; };
    options.interrupted = [this] { return must_stop.load(); };
    Loan loan(options);
    auto outcome = work(std::as_const(options));
    loan.keep_open();
    return outcome;
  }
};

inline const char* unit_word(LengthUnit unit) { return std::array{"mm", "m", "cm", "um", "in"}.at(std::size_t(unit)); }

/// The fields of fulgor.Result that a result has under the same names.
template <class Result>
Record job_record(const Result& result, const std::string& text, const std::string& json) {
  const Seconds& seconds = result.seconds;
  Record times;
  times("compile", seconds.compile)("solve", seconds.solve)("total", seconds.total)("draft", seconds.draft);
  Record record;
  record("ending", std::array{"finished", "target-error", "time-limit", "interrupted"}.at(std::size_t(result.ending)))(
      "device", result.device)("device_choice", result.device_choice);
  record("digest", result.digest)("seconds", times("tables", seconds.tables).as("fulgor._jobs", "Seconds"));
  return record("warnings", list_of(result.warnings, to_text))("notes", list_of(result.notes, to_text))("_text", text)(
      "_json", json);
}

}  // namespace fulgor::python
