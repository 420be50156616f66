#include "core/described_tables.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/messages.hpp"

namespace fulgor {
namespace {

struct alignas(16) EarlyRow {
  std::uint8_t count = 0;
  Vec3<float> position;
  std::int16_t dropped = 0;
  std::array<u32, 4> events{};
  Range range;
};

void list_fields(described::Fields& field, const EarlyRow& row) {
  field("count", row.count);
  field("position", row.position);
  field("dropped", row.dropped);
  field.padded("events", row.events);
  field("range", row.range);
}

/// EarlyRow after a rewrite: other orders, types and capacities, one field fewer and one more.
template <std::size_t kEvents>
struct LaterRow {
  Range range;
  float added = 7;
  std::array<u32, kEvents> events{};
  Vec3<double> position;
  std::int64_t count = 0;
};

template <std::size_t kEvents>
void list_fields(described::Fields& field, const LaterRow<kEvents>& row) {
  field("range", row.range);
  field("added", row.added);
  field.padded("events", row.events);
  field("position", row.position);
  field("count", row.count);
}

std::string bytes_of(const described::Writer& writer) {
  std::string bytes;
  writer.write([&](std::span<const std::byte> more) {
    for (const std::byte byte : more) bytes.push_back(char(byte));
  });
  EXPECT_EQ(bytes.size(), writer.size());
  return bytes;
}

template <class Row>
std::string stored_as_rows(const std::vector<Row>& rows) {
  described::Writer writer;
  const std::array unknown{1.5, 2.5};
  writer.add("unknown", unknown);
  writer.add("rows", rows);
  return bytes_of(writer);
}

void read_all(described::Reader& reader, std::string_view bytes) {
  reader.read([&](std::span<std::byte> to) {
    if (to.size() > bytes.size()) throw std::runtime_error("it is too short");
    std::ranges::copy(std::as_bytes(std::span(bytes)).first(to.size()), to.begin());
    bytes.remove_prefix(to.size());
  });
}

template <class Row>
std::vector<Row> read_as(std::string_view bytes) {
  std::vector<Row> rows;
  described::Reader reader;
  reader.add("rows", rows, 100'000);
  read_all(reader, bytes);
  return rows;
}

template <class Row>
std::string refusal_as(std::string_view bytes) {
  return refusal<std::runtime_error>([&] { read_as<Row>(bytes); });
}

TEST(DescribedTables, HoldTheirDirectoryAndThenTheirFieldsWithNoPadding) {
  const std::vector<EarlyRow> rows{{5, {}, 0x0102, {}, {3, 4}}};
  described::Writer writer;
  writer.add("rows", rows);
  const std::string directory =
      "1 rows count:u8 position:f32[3] dropped:i16 events:u32[4] range.first:i32 range.end:i32\n";
  const auto zeros = [](std::size_t count) { return std::string(count, 0); };
  EXPECT_EQ(bytes_of(writer), char(directory.size()) + zeros(7) + directory + "\5" + zeros(12) + "\2\1" + zeros(16) +
                                  "\3" + zeros(3) + "\4" + zeros(3));
}

TEST(DescribedTables, AreReadIntoAStructThatHasBeenRewritten) {
  std::vector<EarlyRow> early;
  early.reserve(10'000);
  for (int i = 0; i < 10'000; ++i) early.push_back({std::uint8_t(i), {0.1F, float(i), -2}, 9, {1, u32(i)}, {-i, i}});
  const std::string bytes = stored_as_rows(early);
  const auto shorter = read_as<LaterRow<2>>(bytes);
  const auto longer = read_as<LaterRow<5>>(bytes);
  ASSERT_EQ(shorter.size(), early.size());
  for (int i = 0; i < 10'000; ++i) {
    const LaterRow<2>& row = shorter[i];
    ASSERT_EQ(std::tuple(row.range.first, row.range.end, row.added, row.count), std::tuple(-i, i, 7, i % 256));
    ASSERT_EQ(std::tuple(row.position.x, row.position.y, row.position.z), std::tuple(0.1F, i, -2));
    ASSERT_EQ(row.events, (std::array{1U, u32(i)}));
    ASSERT_EQ(longer.at(i).events, (std::array{1U, u32(i), 0U, 0U, 0U}));
  }
}

TEST(DescribedTables, OneTableFillsSeveralTargets) {
  std::vector<EarlyRow> early;
  std::array<LaterRow<4>, 1> later;
  described::Reader reader;
  reader.add("rows", early, 1);
  reader.add("rows", std::span<LaterRow<4>>(later));
  read_all(reader, stored_as_rows<EarlyRow>({{.count = 3, .dropped = -4}}));
  EXPECT_EQ(early.at(0).dropped, -4);
  EXPECT_EQ(later[0].count, 3);
}

TEST(DescribedTables, RefuseToChangeOrDropAValue) {
  EXPECT_TRUE(mentions(refusal_as<LaterRow<2>>(stored_as_rows<EarlyRow>({{.events{1, 2, 3}}})), {"events:u32[4]"}));
  for (const int count : {-1, 256})
    EXPECT_TRUE(mentions(refusal_as<EarlyRow>(stored_as_rows<LaterRow<4>>({{.count = count}})), {"count:i64", "u8"}));
  EXPECT_TRUE(mentions(refusal_as<EarlyRow>(stored_as_rows<LaterRow<4>>({{.position{0.1}}})), {"position:f64[3]"}));
  EXPECT_TRUE(mentions(refusal_as<Vec3<float>>(stored_as_rows<std::array<float, 4>>({{}})), {"f32[4]", "f32[3]"}));
  EXPECT_TRUE(mentions(refusal_as<u64>(stored_as_rows<Tally>({{}})), {"u128", "u64"}));
  EXPECT_TRUE(mentions(refusal_as<char>(stored_as_rows(std::vector<char>(100'001))), {"100001 rows"}));

  std::array<float, 2> needed{};
  described::Reader reader;
  reader.add("needed", std::span<float>(needed));
  EXPECT_TRUE(mentions(refusal<std::runtime_error>([&] { read_all(reader, stored_as_rows<float>({})); }),
                       {"lacks the table needed"}));
}

TEST(DescribedTables, ADamagedDirectoryIsRefusedOrReadWithinItsBytes) {
  const std::string whole = stored_as_rows(std::vector<EarlyRow>(3));
  std::mt19937 random(3);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string bytes = whole;
    bytes[8 + random() % (whole.rfind('\n') - 8)] = std::string_view("09 :[]\n-u")[random() % 9];
    refused += int(refusal_as<LaterRow<4>>(bytes) != "(accepted)");
  }
  EXPECT_GT(refused, 400);  // Over half of the directory is types and separators, and the rest is names.
}

}  // namespace
}  // namespace fulgor
