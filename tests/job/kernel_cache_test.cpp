#include "job/scheduler/kernel_cache.hpp"

#include <thread>

#include "support/files.hpp"

namespace fulgor {
namespace {

TEST(KernelCache, GivesAnotherProcessTheSameBytes) {
  const Scratch scratch;
  const std::string image("line\n\0\xff", 7);
  KernelCache(scratch / "new/folder").keep("key", image);
  EXPECT_EQ(KernelCache(scratch / "new/folder").find("key"), image);
  EXPECT_FALSE(KernelCache(scratch / "new/folder").find("other"));
}

TEST(KernelCache, GivesBackATableThatIsLargerThanAnyTextFile) {
  const Scratch scratch;
  const std::string image(std::size_t(17) << 20, 'x');
  KernelCache(scratch.path()).keep("key", image);
  EXPECT_TRUE(KernelCache(scratch.path()).find("key") == image);
}

TEST(KernelCache, PassesOverDamagedEntriesAndMendsThem) {
  const Scratch scratch;
  KernelCache cache(scratch.path());
  cache.keep("key", "the image");
  const std::string entry = contents(scratch / "key.kernel");
  for (const std::string& damaged :
       {std::string(), entry.substr(0, 20), entry.substr(0, entry.size() - 1), replaced(entry, "image", "imagf")}) {
    scratch.write("key.kernel", damaged);
    EXPECT_FALSE(cache.find("key"));
  }
  cache.keep("key", "the image");
  EXPECT_EQ(cache.find("key"), "the image");
}

TEST(KernelCache, WorksWithoutAPlaceToWrite) {
  const Scratch scratch;
  for (KernelCache cache : {KernelCache(std::nullopt), KernelCache(scratch.write("a file", "") / "kernels")}) {
    cache.keep("key", "image");
    EXPECT_FALSE(cache.find("key"));
  }
}

TEST(KernelCache, DropsWhatWasUsedLongestAgo) {
  const Scratch scratch;
  KernelCache cache(scratch.path(), 2500);
  const std::string image(1000, 'x');
  int hours = 9;
  for (const std::string key : {"used", "unused"}) {
    cache.keep(key, image);
    std::filesystem::last_write_time(scratch / (key + ".kernel"),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours--));
  }
  EXPECT_TRUE(cache.find("used"));
  cache.keep("new", image);
  EXPECT_FALSE(cache.find("unused"));
  EXPECT_TRUE(cache.find("used"));
  EXPECT_TRUE(cache.find("new"));
}

TEST(KernelCache, NeverShowsHalfOfWhatAnotherWriterKeeps) {
  const Scratch scratch;
  std::vector<std::jthread> writers;
  for (const char message : {'a', 'b', 'c'}) {
    writers.emplace_back([&, message] {
      KernelCache cache(scratch.path());
      for (int i = 0; i < 20; ++i) {
        cache.keep("key", std::string(100'000, message));
        const std::string image = cache.find("key").value_or("missing");
        EXPECT_EQ(image, std::string(100'000, image[0]));
      }
    });
  }
}

}  // namespace
}  // namespace fulgor
