// Table indices with types of their own, after Celeritas's OpaqueId. An index of one table cannot be used in another,
// and it costs no more than the integer that it holds.
#pragma once

#include "core/kernel/portable.hpp"

namespace fulgor {

/// The index of a row in the tables that `Tag` stands for. By default it is null, and names no row.
template <class Tag, class Integer = int>
class Id {
 public:
  Id() = default;
  /// An index of -1 gives the null id.
  HOST_DEVICE constexpr explicit Id(Integer index) : index_(index) {}

  /// Whether it names a row.
  HOST_DEVICE constexpr explicit operator bool() const { return kNull < Integer(1) ? index_ > kNull : index_ != kNull; }

  HOST_DEVICE constexpr Integer get() const {
    FULGOR_ASSERT(bool(*this));
    return index_;
  }
  /// The index, or -1 if it is null.
  HOST_DEVICE constexpr Integer unchecked_get() const { return index_; }

  HOST_DEVICE constexpr bool operator==(Id other) const { return index_ == other.index_; }
  HOST_DEVICE constexpr bool operator<(Id other) const { return index_ < other.index_; }

 private:
  static constexpr Integer kNull = Integer(-1);

  Integer index_ = kNull;
};

/// A pointer to a table that takes only indices of the type `Index`.
template <class Index, class Row>
struct Indexed {
  Row* rows;

  HOST_DEVICE Row& operator[](Index index) const { return rows[index.get()]; }
};

}  // namespace fulgor
