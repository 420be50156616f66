// A key whose list of numbers is written as bulk data if it is long.
#pragma once

#include <memory>
#include <variant>

#include "schema/key.hpp"

namespace fulgor::radiance {

struct NumberList {
  std::vector<double> values;
};

template <class Table>
void describe_numbers(Table& table, std::string_view key, std::vector<double>& values, AboutKey about) {
  constexpr std::size_t kLongestWrittenList = 4096;
  about.python = "Numbers | File";
  bool is_bulk = Table::kWrites && values.size() > kLongestWrittenList;
  if constexpr (Table::kReads) is_bulk = table.names_stored_file(key);
  if (!is_bulk) return table.rare(key, values, about);
  auto list = std::make_shared<const NumberList>(values);
  table.bulk(key, list, std::monostate{}, about);
  values = list->values;
}

}  // namespace fulgor::radiance
