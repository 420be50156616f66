// A job that runs without the GIL, while another thread of Python watches it.
#pragma once

#include <atomic>

#include "fulgor/run_options.hpp"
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

}  // namespace fulgor::python
