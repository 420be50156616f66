// Ray casts, shape casts and overlaps, in batches on the device.
#include <algorithm>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/sort_distinct.hpp"
#include "dynamics/kernel/queries.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

/// The most queries of one launch, which keeps it short and its memory small.
constexpr std::size_t kMaxQueries = 1 << 18;

/// A probe is a query for each of its pieces.
struct QueryBatch {
  std::vector<Query> all;
  std::vector<std::size_t> owners;

  static Query path_of(const Vector& direction, double reach, const Origin& at) {
    require_direction(at, "direction", direction);
    require_between(at, "length", reach, 0, 4 * kMaxLength);
    return {.direction = narrowed(normalized(to_point(direction))), .length = float(reach)};
  }

  void add(std::size_t owner, const Probe& probe, Query query, const ShapeTable& shapes, const Origin& at) {
    check(BodyState{probe.position, probe.orientation}, Motion::fixed, at);
    if (probe.shape.index >= shapes.rows.size() || shapes.rows[probe.shape.index].solid.size() == 0)
      throw InputError(at.place, "the probe has no solid shape of this world", "Give it one that could be dynamic");
    const Rotation<double> turn = to_rotation(probe.orientation);
    const Range pieces = shapes.rows[probe.shape.index].solid;
    for (int i = pieces.first; i < pieces.end; ++i) {
      query.turn = narrowed(turn * widened(shapes.pieces[i].turn));
      query.origin = narrowed(to_point(probe.position) + turn(widened(shapes.pieces[i].centre)));
      query.piece = PieceIndex(i);
      query.layers = probe.layers;
      all.push_back(query);
      owners.push_back(owner);
    }
  }
};

template <class Visit>
void for_each_batch(std::vector<Query>& queries, Visit visit) {
  for (std::size_t first = 0; first < queries.size(); first += kMaxQueries)
    visit(first, std::span(queries).subspan(first, min(kMaxQueries, queries.size() - first)));
}

template <bool kIsRay>
std::vector<std::optional<Hit>> first_hits(DeviceWorld& device_world, const BodyTable& body_table, QueryBatch& queries,
                                           std::size_t count) {
  std::vector<std::optional<Hit>> hits(count);
  for_each_batch(queries.all, [&](std::size_t first, std::span<Query> batch) {
    Store& store = device_world.store();
    std::vector<QueryHit> answers(batch.size());
    const FindFirstHits<kIsRay> work{{device_world.view_for_queries(), store.asked(batch)}, store.room_for(answers)};
    device_world.run(work_name("queries", formatted("FindFirstHits<{}>", kIsRay)), work, batch.size());
    store.fetch(answers);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const QueryHit& answer = answers[i];
      std::optional<Hit>& hit = hits[queries.owners[first + i]];
      if (answer.body && (!hit || answer.distance < hit->distance))
        hit = {body_table.id_of(answer.body), answer.distance, to_vector(widened(answer.point)),
               to_vector(widened(answer.normal))};
    }
  });
  return hits;
}

}  // namespace

std::vector<std::optional<Hit>> World::cast(std::span<const Ray> rays) {
  QueryBatch queries;
  check_each(rays.size(), {}, [&](std::size_t i, const Origin& at) {
    for (const double coordinate : rays[i].origin) require_between(at, "origin", coordinate, -kMaxLength, kMaxLength);
    Query& query = queries.all.emplace_back(QueryBatch::path_of(rays[i].direction, rays[i].length, at));
    query.origin = narrowed(to_point(rays[i].origin));
    query.layers = rays[i].layers;
    queries.owners.push_back(i);
  });
  return first_hits<true>(inside_->ready_for_queries().device_world, inside_->body_table, queries, rays.size());
}

std::vector<std::optional<Hit>> World::cast(std::span<const Cast> casts) {
  QueryBatch queries;
  check_each(casts.size(), {}, [&](std::size_t i, const Origin& at) {
    queries.add(i, casts[i].probe, QueryBatch::path_of(casts[i].direction, casts[i].length, at), inside_->shapes, at);
  });
  return first_hits<false>(inside_->ready_for_queries().device_world, inside_->body_table, queries, casts.size());
}

std::vector<std::vector<BodyId>> World::overlaps(std::span<const Probe> probes) {
  Inside& in = inside_->ready_for_queries();
  QueryBatch queries;
  check_each(probes.size(), {}, [&](std::size_t i, const Origin& at) { queries.add(i, probes[i], {}, in.shapes, at); });
  std::vector<std::vector<BodyId>> found(probes.size());
  for_each_batch(queries.all, [&](std::size_t first, std::span<Query> batch) {
    Store& store = in.device_world.store();
    std::vector<u32> words(batch.size());  // The counts, and then the bodies.
    const auto look = [&](bool lists) {
      u32* const counts = store.room_for(words);
      const FindOverlaps work{
          {in.device_world.view_for_queries(), store.asked(batch)}, counts, lists ? counts : nullptr};
      in.device_world.run(work_name("queries", "FindOverlaps"), work, batch.size());
      store.fetch(words);
    };
    look(false);
    std::size_t end = batch.size();
    for (std::size_t i = 0; i < batch.size(); end += words[i++]) batch[i].first_answer = u32(end);
    if (end > kMaxCount) throw InputError("", formatted("the probes overlap {} parts", end), "Ask about fewer at once");
    words.resize(end);
    look(true);
    for (std::size_t i = 0; i < batch.size(); ++i)
      for (const u32 body : std::span(words).subspan(batch[i].first_answer, words[i]))
        found[queries.owners[first + i]].push_back(in.body_table.id_of(body));
  });
  for (std::vector<BodyId>& bodies : found) sort_distinct(bodies);
  return found;
}

}  // namespace fulgor::dynamics
