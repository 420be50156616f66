// Values as the bytes of a message. They lie as in memory, since both ends are one build, and nothing of it is stored.
#pragma once

#include <cstdint>
#include <cstring>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fulgor {

template <class Value>
  requires std::is_trivially_copyable_v<Value>
void pack(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// A vector, a span or a string, after its length.
void pack_list(std::string& bytes, const auto& values) {
  pack(bytes, std::uint64_t(std::size(values)));
  bytes.append(reinterpret_cast<const char*>(std::data(values)), std::span(values).size_bytes());
}

class Unpacker {
 public:
  /// The bytes must outlive it.
  explicit Unpacker(std::string_view bytes) : left_(bytes) {}

  [[nodiscard]] bool has_more() const { return !left_.empty(); }

  template <class Value>
  Value next() {
    Value value{};
    copy_to(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  template <class List>
  List list() {
    const auto count = next<std::uint64_t>();
    expect(count <= left_.size());
    List values;
    values.resize(count);
    copy_to(std::as_writable_bytes(std::span(values)));
    return values;
  }

  /// For a list whose length is known.
  template <class Value>
  void list_into(std::span<Value> values) {
    expect(next<std::uint64_t>() == values.size());
    copy_to(std::as_writable_bytes(values));
  }

  static void expect(bool fits) {
    if (!fits) throw std::runtime_error("A message between ranks does not fit the job. Run one build on all ranks.");
  }

 private:
  std::string_view take(std::size_t count) {
    expect(count <= left_.size());
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }

  void copy_to(std::span<std::byte> bytes) {
    if (!bytes.empty()) std::memcpy(bytes.data(), take(bytes.size()).data(), bytes.size());
  }

  std::string_view left_;
};

}  // namespace fulgor
