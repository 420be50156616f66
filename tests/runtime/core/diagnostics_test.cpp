#include "core/diagnostics.hpp"

#include <gtest/gtest.h>

namespace fulgor {
namespace {

TEST(Diagnostics, RepeatsAreDroppedAndManyOfAKindAreFolded) {
  Diagnostics diagnostics;
  for (const char* name : {"a", "b", "a", "c", "d"})
    diagnostics.warn("scene.toml:3", std::string(name) + " is unused.", "Remove it.");
  for (const char* name : {"a", "b"}) diagnostics.note("", std::string(name) + " is black.");
  EXPECT_EQ(diagnostics.lines(Severity::warning),
            std::vector<std::string>{"scene.toml:3: a is unused. Remove it. (And 3 more like it.)"});
  EXPECT_EQ(diagnostics.lines(Severity::note), (std::vector<std::string>{"a is black.", "b is black."}));
}

}  // namespace
}  // namespace fulgor
