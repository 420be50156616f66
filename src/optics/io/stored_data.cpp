#include "optics/io/stored_data.hpp"

#include <stdexcept>

#include "io/stored/stored_file.hpp"

namespace fulgor::optics {
namespace {

constexpr StoredKind kStoredRays{"rays"};
constexpr StoredKind kStoredImage{"image"};

StoredContent content_of(const RaySet& rays) {
  StoredContent content(kStoredRays);
  content.set("flux", rays.flux);
  content.set("is_luminous", rays.is_luminous);
  content.add("rays", rays.rays);
  content.add("spectrum", rays.spectrum);
  return content;
}

StoredContent content_of(const Picture& picture) {
  StoredContent content(kStoredImage);
  content.set("columns", picture.columns);
  content.set("rows", picture.rows);
  content.add("values", picture.values);
  return content;
}

void read_content(StoredReader& reader, RaySet& rays) {
  rays.flux = reader.number("flux");
  rays.is_luminous = reader.flag("is_luminous");
  reader.read("rays", kMostStoredRays, rays.rays);
  reader.read("spectrum", kMostStoredRays, rays.spectrum);
}

void read_content(StoredReader& reader, Picture& picture) {
  picture.columns = reader.integer("columns");
  picture.rows = reader.integer("rows");
  reader.read("values", kMostPicturePixels, picture.values);
  if (picture.columns < 0 || double(picture.columns) * double(picture.rows) != double(picture.values.size()))
    throw std::runtime_error("its pixels do not fill its rows");
}

}  // namespace

std::string stored_name(const RaySet& rays) { return content_of(rays).name(); }
std::string stored_name(const Picture& picture) { return content_of(picture).name(); }

void write_stored(const RaySet& rays, const std::filesystem::path& file) { content_of(rays).write(file); }
void write_stored(const Picture& picture, const std::filesystem::path& file) { content_of(picture).write(file); }

void read_stored(const std::filesystem::path& file, std::string_view named_at, RaySet& rays) {
  read_stored_file(file, kStoredRays, named_at, [&](StoredReader& reader) { read_content(reader, rays); });
}

void read_stored(const std::filesystem::path& file, std::string_view named_at, Picture& picture) {
  read_stored_file(file, kStoredImage, named_at, [&](StoredReader& reader) { read_content(reader, picture); });
}

}  // namespace fulgor::optics
