#pragma once

#include <string_view>

namespace fulgor {

/// The files of report/page/ and plotly as one page, without its data. cmake/embed_page.cmake defines it.
std::string_view page_template();

}  // namespace fulgor
