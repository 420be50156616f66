#include "io/results/archive.hpp"

#include <highfive/H5Utility.hpp>
#include <mutex>

namespace fulgor {
namespace {

/// HDF5 keeps small writes until their dataset is closed, when a failure can no longer be told.
struct UnbufferedWrites {
  static void apply(hid_t properties) {
    H5Pset_sieve_buf_size(properties, 0);
    // The folder is locked already. A child process would inherit a lock of the file, and keep it from being reopened.
    H5Pset_file_locking(properties, false, true);
  }
};

/// HDF5 cannot close a file on a full disk. Its own clean-up at exit would try again and again, and then complain.
class Hdf5Library {
 public:
  Hdf5Library() {
    H5dont_atexit();
    HighFive::register_logging_callback([](auto&&... /*unused*/) {});
  }
  Hdf5Library(const Hdf5Library&) = delete;
  Hdf5Library& operator=(const Hdf5Library&) = delete;
  ~Hdf5Library() {
    if (unfinished_files == 0) H5close();
  }

  std::mutex mutex;
  int unfinished_files = 0;
};

void write_in_turn(const std::filesystem::path& file, HighFive::File::AccessMode mode,
                   const std::function<void(HighFive::File&)>& write) {
  static Hdf5Library library;
  const std::scoped_lock lock(library.mutex);
  library.unfinished_files += 1;
  const HighFive::SilenceHDF5 quiet;
  HighFive::FileAccessProps access;
  access.add(UnbufferedWrites());
  HighFive::File h5(file.string(), mode, access);
  write(h5);
  h5.flush();
  library.unfinished_files -= 1;
}

}  // namespace

void write_archive(const std::filesystem::path& file, const ArchiveHead& head,
                   const std::function<void(HighFive::File&)>& fill) {
  write_in_turn(file, HighFive::File::Truncate, [&](HighFive::File& h5) {
    h5.createAttribute("format", kResultFormat);
    h5.createAttribute("command", head.command);
    h5.createAttribute("digest", head.digest);
    h5.createDataSet("scene", head.scene);
    fill(h5);
  });
}

void add_summary_to_archive(const std::filesystem::path& file, const std::string& summary) {
  write_in_turn(file, HighFive::File::ReadWrite, [&](HighFive::File& h5) { h5.createDataSet("summary", summary); });
}

}  // namespace fulgor
