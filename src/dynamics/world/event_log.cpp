#include "dynamics/world/event_log.hpp"

#include <algorithm>

#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

std::pair<u32, u32> in_order(BodyIndex a, BodyIndex b) { return {min(a, b).get(), max(a, b).get()}; }

}  // namespace

void EventLog::recall(std::span<const Manifold> manifolds, const BodyTable& body_table) {
  const auto last_id = [&](u32 index) {
    return BodyId{index, body_table.id_of(index).generation - u32(body_table.slots()[index].role == Role::absent)};
  };
  for (const Manifold& manifold : manifolds) {
    const ContactConstraint& touch = manifold.touch;
    if (touch.is_touching == 0) continue;
    const Touching pair{last_id(touch.a.get()), last_id(touch.b.get()), touch.watch == Watch::trigger};
    ++touching_.try_emplace(in_order(touch.a, touch.b), pair).first->second.colliders;
  }
}

void EventLog::add(std::vector<ContactNotice> notes, u64 step, const BodyTable& body_table) {
  const auto bodies_of = [](const ContactNotice& note) { return in_order(note.a, note.b); };
  std::ranges::sort(notes, {}, [&](const ContactNotice& note) {
    return std::tuple(bodies_of(note), note.owner, note.other, note.begins);
  });
  for (auto first = notes.begin(); first != notes.end();) {
    const auto bodies = bodies_of(*first);
    const auto end =
        std::find_if(first, notes.end(), [&](const ContactNotice& note) { return bodies_of(note) != bodies; });
    Touching& pair = touching_[bodies];
    const bool was_touching = pair.colliders > 0;
    const ContactNotice* hardest = nullptr;
    double impulse = 0;
    for (const ContactNotice& note : std::span(first, end)) {
      pair.colliders += note.begins != 0 ? 1 : -1;
      impulse += note.impulse;
      if (note.begins != 0 && (!hardest || note.impulse > hardest->impulse)) hardest = &note;
    }
    const bool goes_on =
        was_touching && pair.colliders > 0 && body_table.contains(pair.a) && body_table.contains(pair.b);
    if (was_touching && !goes_on)
      events.push_back({pair.is_trigger ? EventKind::leave : EventKind::part, step, pair.a, pair.b});
    if (hardest && !goes_on) {
      pair = {body_table.id_of(hardest->a), body_table.id_of(hardest->b), hardest->watch == Watch::trigger,
              pair.colliders};
      events.push_back({pair.is_trigger ? EventKind::enter : EventKind::touch, step, pair.a, pair.b,
                        to_vector(widened(hardest->point)), to_vector(widened(hardest->normal)), impulse});
    }
    if (pair.colliders == 0) touching_.erase(bodies);
    first = end;
  }
}

}  // namespace fulgor::dynamics
