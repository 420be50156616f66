// result.h5, which is written from a result's fields.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "fulgor/fields.hpp"

namespace fulgor {

using FieldSink = std::function<void(const FieldTable&)>;

/// `stretches` gives its sink, in order, the rest of the arrays that have `total_rows`. Threads take turns.
/// Throws std::exception.
void write_archive(const std::filesystem::path& file, const std::string& scene_text, const FieldTable& result,
                   const std::function<void(const FieldSink&)>& stretches = {});

/// The summary is added last, since it holds the time that saving took.
void add_summary_to_archive(const std::filesystem::path& file, const std::string& summary);

}  // namespace fulgor
