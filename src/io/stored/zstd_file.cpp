#include "io/stored/zstd_file.hpp"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <thread>

namespace fulgor {
namespace {

std::size_t checked(std::size_t status) {
  if (ZSTD_isError(status) != 0) throw std::runtime_error(ZSTD_getErrorName(status));
  return status;
}

}  // namespace

void write_zstd_file(const std::filesystem::path& file,
                     const std::function<void(const std::function<void(std::span<const std::byte>)>&)>& produce) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  // Speed comes before size, since a user who has pressed Ctrl-C is waiting.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_nbWorkers, std::clamp(int(std::thread::hardware_concurrency()), 1, 8));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::ofstream stream(file, std::ios::binary);
  std::vector<char> compressed(ZSTD_CStreamOutSize());
  const auto pump = [&](ZSTD_inBuffer& input, ZSTD_EndDirective directive) {
    ZSTD_outBuffer output{compressed.data(), compressed.size(), 0};
    const std::size_t unflushed = checked(ZSTD_compressStream2(context.get(), &output, &input, directive));
    if (!stream.write(compressed.data(), std::streamsize(output.pos)).flush())
      throw std::system_error(errno, std::generic_category());
    return unflushed;
  };
  produce([&](std::span<const std::byte> piece) {
    for (ZSTD_inBuffer input{piece.data(), piece.size(), 0}; input.pos < input.size;) pump(input, ZSTD_e_continue);
  });
  for (ZSTD_inBuffer nothing{}; pump(nothing, ZSTD_e_end) != 0;) {
  }
}

void write_zstd_file(const std::filesystem::path& file, const std::vector<std::span<const std::byte>>& pieces) {
  write_zstd_file(file, [&](const auto& write) { std::ranges::for_each(pieces, write); });
}

ZstdReader::ZstdReader(const std::filesystem::path& file) : stream_(file, std::ios::binary) {
  if (!stream_) throw std::system_error(errno, std::generic_category());
}

void ZstdReader::pump(ZSTD_outBuffer& output) {
  if (input_.pos == input_.size)
    input_ = {compressed_.data(), std::size_t(stream_.read(compressed_.data(), std::ssize(compressed_)).gcount()), 0};
  const std::size_t before = output.pos;
  ended_ = checked(ZSTD_decompressStream(context_.get(), &output, &input_)) == 0;
  if (!ended_ && input_.size == 0 && output.pos == before) throw std::runtime_error("it is cut off");
}

void ZstdReader::read(std::span<std::byte> bytes) {
  for (ZSTD_outBuffer output{bytes.data(), bytes.size(), 0}; output.pos < output.size;) {
    if (ended_) throw std::runtime_error("it is too short");
    pump(output);
  }
}

void ZstdReader::skip_rest() {
  for (std::vector<char> skipped(ZSTD_DStreamOutSize()); !ended_;) {
    ZSTD_outBuffer output{skipped.data(), skipped.size(), 0};
    pump(output);
  }
}

bool is_intact_zstd_file(const std::filesystem::path& file) try {
  ZstdReader(file).skip_rest();
  return true;
} catch (const std::runtime_error&) {
  return false;
}

void ZstdReader::finish() {
  std::byte spare{};
  ZSTD_outBuffer output{&spare, 1, 0};
  while (!ended_ && output.pos == 0) pump(output);
  if (output.pos != 0) throw std::runtime_error("it is too long");
}

}  // namespace fulgor
