// A file that is one Zstandard frame with a checksum, read and written in pieces. Failures are std::runtime_errors.
#pragma once

#include <zstd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace fulgor {

/// `produce` passes the content, piece by piece, to the function that it is given.
void write_zstd_file(const std::filesystem::path& file,
                     const std::function<void(const std::function<void(std::span<const std::byte>)>&)>& produce);
void write_zstd_file(const std::filesystem::path& file, const std::vector<std::span<const std::byte>>& pieces);

/// Whether the file is there, whole, and agrees with its checksum.
bool is_intact_zstd_file(const std::filesystem::path& file);

class ZstdReader {
 public:
  explicit ZstdReader(const std::filesystem::path& file);

  void read(std::span<std::byte> bytes);
  /// Checks that nothing is left, and the checksum.
  void finish();
  /// Passes over what is left, and checks the checksum.
  void skip_rest();

 private:
  /// Fills what it can of `output`.
  void pump(ZSTD_outBuffer& output);

  std::ifstream stream_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::vector<char> compressed_ = std::vector<char>(ZSTD_DStreamInSize());
  ZSTD_inBuffer input_{};
  bool ended_ = false;
};

}  // namespace fulgor
