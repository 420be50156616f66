#include "core/hash.hpp"

#define XXH_INLINE_ALL  // So that the runtime links no library.
#include <xxhash.h>

#include <cstdint>

#include "core/format.hpp"

namespace fulgor {

struct Hash::State : XXH3_state_t {};

Hash::Hash() : state_(std::make_shared<State>()) { XXH3_128bits_reset(state_.get()); }

Hash& Hash::add_bytes(std::span<const std::byte> bytes) {
  const std::uint64_t size = bytes.size();
  XXH3_128bits_update(state_.get(), &size, sizeof size);
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

std::string Hash::hex() const {
  const XXH128_hash_t value = XXH3_128bits_digest(state_.get());
  return formatted("{:016x}{:016x}", value.high64, value.low64);
}

}  // namespace fulgor
