#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/format.hpp"
#include "device/device.hpp"

namespace fulgor {

/// A large buffer that is `expected` to grow does so in place, where the driver has virtual memory.
enum class Growth : std::uint8_t { rare, expected };

/// An array of plain values on a device. New elements are zero.
template <class T>
class Buffer {
 public:
  /// `purpose` is a literal that names the buffer if memory runs out.
  Buffer(Device& device, std::size_t size, std::string_view purpose, Growth growth = Growth::rare)
      : memory_(nullptr, Release{&device}), purpose_(purpose), growth_(growth) {
    grow(size);
  }

  /// A copy of `values`.
  Buffer(Device& device, const std::vector<T>& values, std::string_view purpose)
      : Buffer(device, values.size(), purpose) {
    upload(values);
  }

  /// A device address. Growth may change it.
  [[nodiscard]] T* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Keeps the contents. If memory runs out, throws OutOfMemory and leaves the buffer as it was.
  void grow(std::size_t size) {
    if (size <= size_) return;
    if (extend(size)) {
      device().clear(data() + size_, (size - size_) * sizeof(T));
    } else {
      Memory larger = allocate(size, true);
      if (size_ > 0) device().copy(larger.get(), data(), size_ * sizeof(T));
      memory_ = std::move(larger);
    }
    size_ = size;
  }

  /// Makes room for `size` values of any content, without holding the old memory and the new at once.
  void make_room(std::size_t size) {
    if (size <= size_) return;
    if (!extend(size)) {
      memory_.reset();
      size_ = 0;
      memory_ = allocate(size, false);
    }
    size_ = size;
  }

  void upload(std::span<const T> values, std::size_t first = 0) {
    if (!values.empty()) device().upload(data() + first, values.data(), values.size_bytes());
  }

  void clear() { clear(size_); }

  /// Sets only the first `count` elements to zero.
  void clear(std::size_t count) {
    if (count > 0) device().clear(data(), count * sizeof(T));
  }

  void download(std::span<T> values, std::size_t first = 0) const {
    if (!values.empty()) device().download(values.data(), data() + first, values.size_bytes());
  }

  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(size_);
    download(values);
    return values;
  }

 private:
  struct Release {
    Device* device;
    void operator()(T* memory) const { device->release(memory); }
  };
  using Memory = std::unique_ptr<T, Release>;

  [[nodiscard]] Device& device() const { return *memory_.get_deleter().device; }

  bool extend(std::size_t size) { return memory_ && device().extend(data(), size * sizeof(T)); }

  [[nodiscard]] Memory allocate(std::size_t size, bool is_zeroed) const {
    if (void* memory = device().allocate({size * sizeof(T), is_zeroed, growth_ == Growth::expected}))
      return {static_cast<T*>(memory), memory_.get_deleter()};
    throw OutOfMemory(formatted("{} is out of memory: {} need {:.1f} MB, and {:.1f} MB are available.", device().name(),
                                purpose_, double(size * sizeof(T)) / 1e6, double(device().available_bytes()) / 1e6));
  }

  Memory memory_;
  std::size_t size_ = 0;
  std::string_view purpose_;
  Growth growth_;
};

}  // namespace fulgor
