// What every result.h5 has in common.
#pragma once

#include <filesystem>
#include <functional>
#include <highfive/H5File.hpp>
#include <string>

#include "io/results/result_folder.hpp"

namespace fulgor {

struct ArchiveHead {
  std::string command, digest, scene;
};

/// `fill` adds what is the solver's own. Threads take turns.
void write_archive(const std::filesystem::path& file, const ArchiveHead& head,
                   const std::function<void(HighFive::File&)>& fill);

/// The summary is added last, since it holds the time that saving took.
void add_summary_to_archive(const std::filesystem::path& file, const std::string& summary);

void write_quantity(HighFive::Group& group, const std::string& name, const auto& value, const std::string& unit) {
  group.createDataSet(name, value).createAttribute("units", unit);
}

/// Straight from `values`, which are as many as `shape` holds.
template <class Number>
HighFive::DataSet write_array(HighFive::Group& group, const std::string& name, const Number* values,
                              const std::vector<std::size_t>& shape, const std::string& unit) {
  HighFive::DataSet set = group.createDataSet<Number>(name, HighFive::DataSpace(shape));
  set.write_raw(values);
  set.createAttribute("units", unit);
  return set;
}

}  // namespace fulgor
