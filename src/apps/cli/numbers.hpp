// Numbers that a flag gives as text.
#pragma once

#include <array>
#include <cmath>
#include <ranges>

#include "fulgor/error.hpp"
#include "fulgor/text.hpp"

namespace fulgor::cli {

/// `form` is like "X0,Y0,X1,Y1". Brackets, as in a scene, and spaces do no harm.
template <std::size_t kCount>
std::array<double, kCount> numbers_in(const std::string& flag, const std::string& text, const std::string& form) {
  std::string bare = text;
  std::erase_if(bare, [](char c) { return c == '[' || c == ']'; });
  std::array<double, kCount> numbers{};
  std::size_t count = 0;
  bool is_sound = true;
  for (const auto piece : bare | std::views::split(',')) {
    std::string_view word(piece.begin(), piece.end());
    word.remove_prefix(std::min(word.find_first_not_of(" +"), word.size()));
    const auto number = number_in<double>(word.substr(0, word.find_last_not_of(' ') + 1));
    is_sound = is_sound && count < kCount && number && std::isfinite(*number);
    if (is_sound) numbers.at(count++) = *number;
  }
  if (!is_sound || count < kCount)
    throw InputError("", flag + " is " + in_quotes(text), "Give " + form + ", with decimal points");
  return numbers;
}

/// It may be written as 1e6.
inline std::int64_t count_in(const std::string& flag, const std::string& text) {
  const auto number = number_in<double>(text);
  if (!number || !(std::abs(*number) < 1e18) || *number != std::floor(*number))
    throw InputError("", flag + " is " + in_quotes(text), "Give a whole number, such as 1e6");
  return std::int64_t(*number);
}

}  // namespace fulgor::cli
