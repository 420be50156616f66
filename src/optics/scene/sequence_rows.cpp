#include "optics/scene/sequence_rows.hpp"

#include <algorithm>
#include <ranges>

#include "core/format.hpp"
#include "geometry/surface_rows.hpp"

namespace fulgor::optics {
namespace {

template <class Real>
class SequenceBuilder : SequenceContext<Real> {
 public:
  explicit SequenceBuilder(const SequenceContext<Real>& context) : SequenceContext<Real>(context) {}

  SequenceRows<Real> build() {
    for (const PlacedObject& object : assembly.objects)
      if (object.sequence) add_lens(object, *object.sequence);
    if (rows_.steps.empty()) return {};
    rows_.first_steps.resize(2 * this->label_count);
    for (const bool entrances_only : {true, false})
      for (u32 row = 1; row < rows_.steps.size(); ++row)
        if (u32& first = rows_.first_steps[rows_.steps[row].side];
            first == 0 && (rows_.steps[row].is_entrance || !entrances_only))
          first = row;
    return std::move(rows_);
  }

 private:
  using SequenceContext<Real>::assembly;

  struct Arrival {
    int part, face, side;
    std::vector<LooseAperture> apertures;  ///< In the frame of the prescription.
    bool refracts = false;
  };

  void add_lens(const PlacedObject& lens, const LensSequence& sequence) {
    if (rows_.steps.empty()) rows_.steps.emplace_back();
    const int part = lens.parts.first;
    std::vector<Arrival> forward, reverse;
    const std::vector<LooseAperture>* behind = &sequence.last_apertures;
    for (const DesignHit& hit : sequence.hits)
      forward.push_back({part, hit.face, hit.arrival_side, hit.apertures, !hit.reflects});
    for (const DesignHit& hit : sequence.hits | std::views::reverse) {
      Arrival& arrival = reverse.emplace_back(part, hit.face, hit.reflects ? hit.arrival_side : 1 - hit.arrival_side);
      arrival.refracts = !hit.reflects;
      const auto is_on_face = [](const LooseAperture& aperture) { return aperture.site == ApertureSite::on_face; };
      std::ranges::remove_copy_if(*behind, std::back_inserter(arrival.apertures), is_on_face);
      std::ranges::copy_if(hit.apertures, std::back_inserter(arrival.apertures), is_on_face);
      behind = &hit.apertures;
    }
    if (lens.image_part >= 0) forward.push_back({lens.image_part, 0, sequence.image_side, sequence.last_apertures});
    add_steps(lens, forward, true);
    add_steps(lens, reverse, true);
    if (lens.image_part >= 0) add_steps(lens, {{lens.image_part, 0, 1 - sequence.image_side}}, false);
  }

  void add_steps(const PlacedObject& lens, const std::vector<Arrival>& arrivals, bool has_entrance) {
    const Part& first_copy = assembly.parts[lens.parts.first];
    const Pose prescription = first_copy.pose * moved_by(-first_copy.form->body.center);
    bool follows_split = false;
    for (const Arrival& arrival : arrivals) {
      const int row = this->first_faces[arrival.part] + 2 * arrival.face + arrival.side;
      SequenceStep step{.side = 2 * this->labels[row / 2] + arrival.side,
                        .account = kFirstObject + first_copy.object,
                        .apertures{int(rows_.apertures.size()), int(rows_.apertures.size() + arrival.apertures.size())},
                        .is_entrance = has_entrance,
                        .is_last = &arrival == &arrivals.back(),
                        .is_optional = arrival.part != lens.image_part && has_rival(lens, arrival.face),
                        .follows_split = follows_split};
      for (const auto& [pose, outline, site] : arrival.apertures) {
        const Pose frame = assembly.parts[arrival.part].pose.inverse() * prescription * pose;
        rows_.apertures.push_back(
            {{rounded<Real>(frame.axes), rounded<Real>(frame.origin)}, outline_row<Real>(outline), site});
      }
      has_entrance = has_entrance && step.is_optional;
      follows_split = arrival.refracts && !this->finishes[this->faces[row].finish.get()].is_reflection_stray;
      rows_.steps.push_back(step);
    }
  }

  [[nodiscard]] bool has_rival(const PlacedObject& lens, int face) const {
    return std::ranges::any_of(std::views::iota(lens.parts.first, lens.parts.end),
                               [&](int part) { return !this->neighbours[part].faces[face].rivals.empty(); });
  }

  SequenceRows<Real> rows_;
};

}  // namespace

template <class Real>
SequenceRows<Real> make_sequences(const SequenceContext<Real>& context, const Origin& origin) {
  SequenceRows<Real> rows = SequenceBuilder<Real>(context).build();
  if (rows.steps.size() >= 1U << kStepBits)
    throw InputError(origin.place,
                     formatted("the prescriptions that no barrel closes have over {} faces", (1U << kStepBits) / 2),
                     "Make equal lenses copies of one object, with instances or an array");
  return rows;
}

template SequenceRows<float> make_sequences(const SequenceContext<float>&, const Origin&);
template SequenceRows<double> make_sequences(const SequenceContext<double>&, const Origin&);

}  // namespace fulgor::optics
