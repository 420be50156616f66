// Casts, overlaps, contacts, events and pictures of a live world.
#include <limits>

#include "fulgor/scene_document.hpp"
#include "live_world.hpp"

namespace fulgor::python::of_dynamics {
namespace {

using namespace dynamics;
using LayerNames = std::optional<std::vector<std::string>>;

template <std::size_t kCount>
std::array<double, kCount> part_of(const double* row, std::size_t first) {
  std::array<double, kCount> part{};
  std::copy_n(row + first, kCount, part.begin());
  return part;
}

/// What `make` gives for each row.
template <class Make>
auto from_rows(const auto& rows, Make make) {
  std::vector<decltype(make(rows.data()))> made(rows.shape(0));
  for (std::size_t i = 0; i < made.size(); ++i) made[i] = make(&rows(i, 0));
  return made;
}

nb::object first_hits(const std::vector<std::optional<Hit>>& hits) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  constexpr Hit kMiss{{~0U, ~0U}, std::numeric_limits<double>::infinity(), {kNan, kNan, kNan}, {kNan, kNan, kNan}};
  const auto column = [&](auto field) {
    return array_of(hits, [&](const std::optional<Hit>& hit) { return field(hit.value_or(kMiss)); });
  };
  Record record;
  record("body", column([](const Hit& hit) { return number_of(hit.body); }));
  record("distance", column([](const Hit& hit) { return hit.distance; }));
  record("point", column([](const Hit& hit) { return hit.point; }));
  return record("normal", column([](const Hit& hit) { return hit.normal; })).as("Hits");
}

/// Contacts and events both have two bodies and a normal.
template <class Pair>
Record pair_record(const std::vector<Pair>& pairs) {
  const auto bodies = [](const Pair& pair) { return std::array{number_of(pair.a), number_of(pair.b)}; };
  return Record()("bodies", array_of(pairs, bodies))("normal", array_of(pairs, &Pair::normal));
}

void bind_casts(nb::class_<LiveWorld>& type) {
  type.def("add_shape", [](LiveWorld& live, SceneDocument& document) {
    return live.with([&](World& /*world*/) { return live.scene().body_of(document.read<Scene>().bodies.at(0)); })
        .shape.index;
  });
  type.def(
      "cast_rays",
      [](LiveWorld& live, const Rows<double, 7>& rows, const LayerNames& layers) {
        const std::uint32_t mask = live.scene().mask_of(layers);
        const auto ray = [&](const double* row) { return Ray{part_of<3>(row, 0), part_of<3>(row, 3), row[6], mask}; };
        return first_hits(live.with([&](World& world) { return world.cast(from_rows(rows, ray)); }));
      },
      nb::arg(), nb::arg().none());
  type.def(
      "cast_shape",
      [](LiveWorld& live, std::uint32_t shape, const Rows<double, 11>& rows, const LayerNames& layers) {
        const std::uint32_t mask = live.scene().mask_of(layers);
        const auto cast = [&](const double* row) {
          return Cast{{{shape}, part_of<3>(row, 0), part_of<4>(row, 3), mask}, part_of<3>(row, 7), row[10]};
        };
        return first_hits(live.with([&](World& world) { return world.cast(from_rows(rows, cast)); }));
      },
      nb::arg(), nb::arg(), nb::arg().none());
  type.def(
      "overlaps",
      [](LiveWorld& live, std::uint32_t shape, const Rows<double, 7>& rows, const LayerNames& layers) {
        const std::uint32_t mask = live.scene().mask_of(layers);
        const auto probe = [&](const double* row) {
          return Probe{{shape}, part_of<3>(row, 0), part_of<4>(row, 3), mask};
        };
        return list_of(live.with([&](World& world) { return world.overlaps(from_rows(rows, probe)); }),
                       [](const std::vector<BodyId>& bodies) { return array_of(bodies, number_of<BodyId>); });
      },
      nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace

void bind_world_queries(nb::class_<LiveWorld>& type) {
  bind_casts(type);
  type.def("contacts", [](LiveWorld& live) {
    const std::vector<Contact> contacts = live.with(std::mem_fn(&World::contacts));
    Record record = pair_record(contacts);
    record("gap", array_of(contacts, &Contact::gap))("force", array_of(contacts, &Contact::force));
    return record.as("Contacts");
  });
  type.def("take_events", [](LiveWorld& live) {
    const std::vector<Event> events = live.with(std::mem_fn(&World::take_events));
    const auto kind = [](const Event& event) {
      return std::array{"touch", "part", "enter", "leave"}.at(std::size_t(event.kind));
    };
    Record record = pair_record(events);
    record("kind", list_of(events, kind))("step", array_of(events, &Event::step));
    record("point", array_of(events, &Event::point))("impulse", array_of(events, &Event::impulse));
    return record.as("Events");
  });
  type.def("picture", [](LiveWorld& live, const Vector& position, const Vector& look_at, const Vector& up, double fov,
                         std::int64_t width, std::int64_t height) {
    const Camera camera{position, look_at, up, fov, width, height};
    return array_of(live.with([&](World& world) { return world.picture(camera); }));
  });
}

}  // namespace fulgor::python::of_dynamics
