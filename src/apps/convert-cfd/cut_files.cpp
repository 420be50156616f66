#include "apps/convert-cfd/cut_files.hpp"

#include <netcdf.h>

#include <cctype>
#include <cstring>
#include <fstream>
#include <vector>

#include "core/words.hpp"
#include "io/mesh/mesh_input.hpp"
#include "io/text/text_file.hpp"

namespace fulgor::convert {
namespace {

namespace fs = std::filesystem;

/// With nulls where the file is shorter.
std::string first_bytes(const fs::path& file) {
  std::string bytes(1024, 0);
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

double bytes_of_variable(int file, int variable) {
  nc_type type = NC_BYTE;
  int rank = 0;
  std::size_t size = 0;
  nc_inq_var(file, variable, nullptr, &type, &rank, nullptr, nullptr);
  nc_inq_type(file, type, nullptr, &size);
  std::vector<int> dimensions(rank);
  nc_inq_vardimid(file, variable, dimensions.data());
  auto bytes = double(size);
  for (const int dimension : dimensions) {
    nc_inq_dimlen(file, dimension, &size);
    bytes *= double(size);
  }
  return bytes;
}

}  // namespace

bool is_cut_netcdf(const fs::path& file) {
  int id = 0, count = 0;
  if (!first_bytes(file).starts_with("CDF") || nc_open(file.string().c_str(), NC_NOWRITE, &id) != NC_NOERR)
    return false;
  nc_inq_nvars(id, &count);
  double bytes = 0;
  for (int variable = 0; variable < count; ++variable) bytes += bytes_of_variable(id, variable);
  nc_close(id);
  return bytes > double(fs::file_size(file));
}

bool is_cut_adf(const fs::path& file) {
  constexpr std::size_t kByteOrderAt = 100, kEndAt = 146, kBlockSize = 4096;
  const std::string head = first_bytes(file);
  if (!head.substr(4).starts_with("ADF Database Version B") || head[kByteOrderAt] != 'L') return false;
  std::uint64_t block = 0;
  std::uint32_t offset = 0;
  std::memcpy(&block, &head[kEndAt], sizeof block);
  std::memcpy(&offset, &head[kEndAt + sizeof block], sizeof offset);
  return block * kBlockSize + offset > fs::file_size(file);
}

bool is_unended_legacy_text(const fs::path& file) {
  const std::string head = first_bytes(file);
  std::string_view rest = head;
  take_line(rest);  // The version.
  take_line(rest);  // The title.
  std::ifstream stream(file, std::ios::binary);
  return upper_case(trimmed(take_line(rest))) == "ASCII" && std::isspace(stream.seekg(-1, std::ios::end).get()) == 0;
}

}  // namespace fulgor::convert
