// Which finish and which detector each face of an object has.
#pragma once

#include <deque>

#include "optics/lens/solid_lens.hpp"
#include "optics/scene/form.hpp"

namespace fulgor::optics {

/// One of the scene's, or a built-in one. Throws InputError, at `place`, if there is none.
const Finish& finish_named(const Scene& scene, const std::string& name, const std::string& place);

bool is_black(const Finish& finish);
bool is_bare(const Finish& finish);
/// Whether it can pass a specular ray.
bool may_transmit(const Finish& finish);

/// Sets the looks of `form`, which has the body of `made` and its media. Finishes that the scene only implies are added
/// to `implied`. Throws InputError for a finish that does not exist, or a face that cannot be a detector.
void assign_finishes(const Scene& scene, const Object& object, const OpticalBody& made, Form& form,
                     std::deque<Finish>& implied);

}  // namespace fulgor::optics
