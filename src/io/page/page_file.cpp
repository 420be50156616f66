#include "io/page/page_file.hpp"

#include "io/page/page_template.hpp"

namespace fulgor {

std::string page_with(const char* kind, const std::string& title, PageJson data) {
  constexpr std::string_view kPlace = "<!-- data -->";
  data["format"] = kPageFormat;
  data["kind"] = kind;
  data["title"] = title;
  const std::string_view around = page_template();
  const std::size_t at = around.find(kPlace);
  std::string page(around.substr(0, at));
  page += R"(<script type="application/json" id="data">)";
  for (const char c : data.dump(-1, ' ', false, PageJson::error_handler_t::replace)) {
    if (c == '<')  // No name may end the tag, or open a comment in it.
      page += "\\u003c";
    else
      page += c;
  }
  return page.append("</script>").append(around.substr(at + kPlace.size()));
}

std::array<std::int64_t, 2> cells_for(std::array<std::int64_t, 2> pixels, std::int64_t most) {
  constexpr std::int64_t kMaxCellsOfSide = 2048;
  for (std::int64_t bin = 1;; ++bin) {
    const auto cells = [&](std::int64_t count) { return std::min((count + bin - 1) / bin, kMaxCellsOfSide); };
    if (cells(pixels[0]) * cells(pixels[1]) <= std::max(most, std::int64_t{1}))
      return {cells(pixels[0]), cells(pixels[1])};
  }
}

}  // namespace fulgor
