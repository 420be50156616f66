#include "core/kernel/id.hpp"

#include <gtest/gtest.h>

#include <array>

namespace fulgor {
namespace {

using SignedId = Id<struct SignedTag>;
using UnsignedId = Id<struct UnsignedTag, u32>;

static_assert(sizeof(SignedId) == sizeof(int) && std::is_trivially_copyable_v<SignedId>);
static_assert(!std::is_convertible_v<int, SignedId> && !std::is_convertible_v<SignedId, int>);
static_assert(!std::is_constructible_v<SignedId, Id<struct OtherTag>>);

TEST(Ids, AreNullByDefaultAndOtherwiseNameARow) {
  EXPECT_FALSE(SignedId() || SignedId(-1) || UnsignedId() || UnsignedId(~0U));
  EXPECT_TRUE(SignedId(0) && UnsignedId(0) && UnsignedId(1U << 31));
  std::array rows{4, 5, 6};
  const Indexed<UnsignedId, int> table{rows.data()};
  EXPECT_EQ(table[UnsignedId(2)], 6);
}

#if !defined(NDEBUG) && GTEST_HAS_DEATH_TEST
TEST(IdsDeathTest, ANullIdTripsAnAssertion) { EXPECT_DEATH(SignedId().get(), "Assertion"); }
#endif

}  // namespace
}  // namespace fulgor
