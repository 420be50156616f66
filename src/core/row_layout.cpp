#include "core/row_layout.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "core/format.hpp"

namespace fulgor::described {
namespace {

static_assert(std::endian::native == std::endian::little, "Stored numbers are little-endian.");
static_assert(std::numeric_limits<long double>::digits >= 64, "Conversions pass through it, and must be exact.");

constexpr std::size_t kMaxRowBytes = 1 << 24;

template <class T>
long double load_number(const std::byte* from) {
  T number{};
  std::memcpy(&number, from, sizeof number);
  return number;
}

/// Returns whether T holds `value` exactly.
template <class T>
bool store_number(long double value, std::byte* to) {
  using Limits = std::numeric_limits<T>;
  if (Limits::is_integer && !(value >= Limits::lowest() && value <= Limits::max())) return false;
  const auto number = T(value);
  std::memcpy(to, &number, sizeof number);
  return number == value || std::isnan(value);
}

struct Codec {
  std::string_view name;
  NumberType type;
  long double (*load)(const std::byte*) = nullptr;  ///< Null for a type that is never converted.
  bool (*store)(long double, std::byte*) = nullptr;
};

template <class T>
constexpr Codec codec(std::string_view name) {
  return {name, {name[0], sizeof(T)}, load_number<T>, store_number<T>};
}

constexpr std::array kCodecs{codec<std::uint8_t>("u8"),   codec<std::uint16_t>("u16"), codec<std::uint32_t>("u32"),
                             codec<std::uint64_t>("u64"), Codec{"u128", {'u', 16}},    codec<std::int8_t>("i8"),
                             codec<std::int16_t>("i16"),  codec<std::int32_t>("i32"),  codec<std::int64_t>("i64"),
                             codec<float>("f32"),         codec<double>("f64")};

const Codec& codec_of(NumberType type) { return *std::ranges::find(kCodecs, type, &Codec::type); }

std::string text_of_field(const Field& field) {
  return formatted("{}:{}{}", field.name, codec_of(field.type).name,
                   field.count == 1 ? "" : formatted("[{}]", field.count));
}

Field parse_field(std::string_view word) {
  const std::size_t colon = word.find(':');
  const std::string_view type = word.substr(colon + 1);
  const std::size_t bracket = type.find('[');
  const auto* const found = std::ranges::find(kCodecs, type.substr(0, bracket), &Codec::name);
  if (found != kCodecs.end()) {
    Field field{std::string(word.substr(0, colon)), found->type};
    if (bracket != std::string_view::npos)
      std::from_chars(type.data() + bracket + 1, type.data() + type.size(), field.count);
    if (field.count <= kMaxRowBytes && text_of_field(field) == word) return field;
  }
  throw std::runtime_error("the description of a field cannot be read");
}

[[noreturn]] void refuse_conversion(const Field& from, const Field& to) {
  throw std::runtime_error(formatted("its field {} does not fit in {}", text_of_field(from), text_of_field(to)));
}

void convert_field(const Field& from, const std::byte* from_row, const Field& to, std::byte* to_row) {
  const auto load = codec_of(from.type).load;
  const auto store = codec_of(to.type).store;
  for (std::size_t i = 0; i < std::max(from.count, to.count); ++i) {
    const long double value = i < from.count ? load(from_row + from.offset + i * from.type.bytes) : 0;
    if (!(i < to.count ? store(value, to_row + to.offset + i * to.type.bytes) : value == 0))
      refuse_conversion(from, to);
  }
}

}  // namespace

RowLayout RowLayout::parse(std::string_view text) {
  RowLayout layout;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    Field& field = layout.fields.emplace_back(parse_field(word));
    field.offset = layout.row_bytes;
    layout.row_bytes += field.bytes();
  }
  if (layout.row_bytes == 0 || layout.row_bytes > kMaxRowBytes)
    throw std::runtime_error(formatted("a row has {} bytes, and must have 1 to {}", layout.row_bytes, kMaxRowBytes));
  return layout;
}

std::string RowLayout::text() const {
  std::string words;
  for (const Field& field : fields) words.append(words.empty() ? "" : " ").append(text_of_field(field));
  return words;
}

void Fields::add(std::string_view name, NumberType type, std::size_t count, const void* first) {
  const std::size_t offset = std::bit_cast<std::uintptr_t>(first) - std::bit_cast<std::uintptr_t>(row_);
  fields_.push_back({prefix_ + std::string(name), type, count, offset});
}

RowCopier::RowCopier(const RowLayout& from, const RowLayout& to)
    : from_bytes_(from.row_bytes), to_bytes_(to.row_bytes) {
  for (const Field& target : to.fields) {
    const auto source = std::ranges::find(from.fields, target.name, &Field::name);
    if (source == from.fields.end()) continue;
    if (source->type != target.type || source->count != target.count) {
      if ((source->count != target.count && !target.is_capacity) || codec_of(source->type).load == nullptr ||
          codec_of(target.type).store == nullptr)
        refuse_conversion(*source, target);
      conversions_.push_back({*source, target});
    } else if (!runs_.empty() && runs_.back().from + runs_.back().bytes == source->offset &&
               runs_.back().to + runs_.back().bytes == target.offset) {
      runs_.back().bytes += target.bytes();
    } else {
      runs_.push_back({source->offset, target.offset, target.bytes()});
    }
  }
}

bool RowCopier::is_identity() const {
  return runs_.size() == 1 && runs_[0].bytes == from_bytes_ && runs_[0].bytes == to_bytes_;
}

void RowCopier::copy(const std::byte* from, std::byte* to, std::size_t rows) const {
  for (std::size_t row = 0; row < rows; ++row, from += from_bytes_, to += to_bytes_) {
    for (const Run& run : runs_) std::memcpy(to + run.to, from + run.from, run.bytes);
    for (const auto& [source, target] : conversions_) convert_field(source, from, target, to);
  }
}

}  // namespace fulgor::described
