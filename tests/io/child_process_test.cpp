#include "io/child_process.hpp"

#include <unistd.h>

#include "support/files.hpp"

namespace fulgor {
namespace {

TEST(ChildProcess, GivesItsOutputAndHowItEnded) {
  const ProcessResult failed = run_program("sh", {"-c", "cat; echo \"$0\"; echo err >&2; exit 234", "$(a) 'b'"});
  EXPECT_EQ(failed.output, "$(a) 'b'\nerr\n");
  EXPECT_EQ(failed.failure(), "failed with status 234");
  EXPECT_EQ(run_program("sh", {"-c", "kill -TERM $$"}).failure(), "crashed with signal 15");
  EXPECT_THROW(run_program("fulgor-no-such-program", {}), std::system_error);
}

TEST(ChildProcess, TakesMoreThanAPipeHoldsAndMayStopReading) {
  const std::vector<std::byte> bytes(1 << 20, std::byte{'x'});
  ChildProcess echoes("cat", {}, false);
  EXPECT_TRUE(echoes.write(bytes));
  EXPECT_TRUE(echoes.finish().output == std::string(1 << 16, 'x'));
  EXPECT_FALSE(echoes.write(bytes));
  EXPECT_FALSE(ChildProcess("true", {}, false).write(bytes));
}

TEST(ChildProcess, LeavesTheGroupThatCtrlCReachesOnlyIfAsked) {
  for (const bool outlives_interrupt : {true, false}) {
    ChildProcess child("cut", {"-d", " ", "-f", "5", "/proc/self/stat"}, outlives_interrupt);
    EXPECT_EQ(std::stoi(child.finish().output) != getpgrp(), outlives_interrupt);
  }
}

}  // namespace
}  // namespace fulgor
