#include "io/stored/disk_cache.hpp"

#include <thread>

#include "fulgor/error.hpp"
#include "support/files.hpp"

namespace fulgor {
namespace {

DiskCache cache_in(std::optional<std::filesystem::path> folder, std::uintmax_t max_bytes = 256 << 20) {
  return {std::move(folder), ".kernel", max_bytes};
}

TEST(DiskCache, GivesAnotherProcessTheSameBytes) {
  const Scratch scratch;
  const std::string image("line\n\0\xff", 7);
  cache_in(scratch / "new/folder").keep("key", image);
  EXPECT_EQ(cache_in(scratch / "new/folder").find("key"), image);
  EXPECT_FALSE(cache_in(scratch / "new/folder").find("other"));
}

TEST(DiskCache, GivesBackATableThatIsLargerThanAnyTextFile) {
  const Scratch scratch;
  const std::string image(std::size_t(17) << 20, 'x');
  cache_in(scratch.path()).keep("key", image);
  EXPECT_TRUE(cache_in(scratch.path()).find("key") == image);
}

TEST(DiskCache, PassesOverDamagedEntriesAndMendsThem) {
  const Scratch scratch;
  DiskCache cache = cache_in(scratch.path());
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

TEST(DiskCache, WorksWithoutAPlaceToWrite) {
  const Scratch scratch;
  for (DiskCache cache : {cache_in(std::nullopt), cache_in(scratch.write("a file", "") / "kernels")}) {
    cache.keep("key", "image");
    EXPECT_FALSE(cache.find("key"));
  }
}

TEST(DiskCache, DropsWhatWasUsedLongestAgo) {
  const Scratch scratch;
  DiskCache cache = cache_in(scratch.path(), 2500);
  const std::string image(1000, 'x');
  scratch.write("not an entry", image);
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
  EXPECT_EQ(contents(scratch / "not an entry"), image);
}

TEST(DiskCache, KeepsFilesUnlessTheyWouldEvictMostOthers) {
  const Scratch scratch;
  const DiskCache cache = cache_in(scratch / "cache", 20);
  cache.keep_file("small", scratch.write("a", "0123456789"));
  cache.keep_file("large", scratch.write("b", "0123456789x"));
  EXPECT_TRUE(cache.find_file("small", [](const auto& file) { EXPECT_EQ(contents(file), "0123456789"); }));
  EXPECT_FALSE(cache.find_file("small", [](const auto& file) { throw InputError(file.string(), "damaged", ""); }));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "cache"), {}), 1);
}

TEST(DiskCache, NeverShowsHalfOfWhatAnotherWriterKeeps) {
  const Scratch scratch;
  std::vector<std::jthread> writers;
  for (const char message : {'a', 'b', 'c'}) {
    writers.emplace_back([&, message] {
      DiskCache cache = cache_in(scratch.path());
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
