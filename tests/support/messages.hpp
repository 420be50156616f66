// Expectations about what an error or a warning says.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/error.hpp"

namespace fulgor {

testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string_view> parts);
testing::AssertionResult any_mentions(const std::vector<std::string>& texts,
                                      std::initializer_list<std::string_view> parts);

testing::AssertionResult any_mentions(const Diagnostics& diagnostics, std::initializer_list<std::string_view> parts);

/// The message of the error that `action` throws.
template <class Error = InputError, class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace fulgor
