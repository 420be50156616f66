// Reflection and transmission at a smooth interface: ideal, bare, or under a stack of thin films.
// Complex indices are n + ik. The light arrives through a medium whose own k is neglected.
#pragma once

#include "optics/kernel/light.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

template <class Real>
struct Responses {
  Response<Real> reflected, transmitted;

  friend HOST_DEVICE Responses select(Mask<Real> condition, const Responses& yes, const Responses& no) {
    return {select(condition, yes.reflected, no.reflected), select(condition, yes.transmitted, no.transmitted)};
  }
};

/// An ideal interface: fixed fractions, with the phases of a perfect conductor and a perfect window. Light that cannot
/// be refracted is reflected.
template <class Real>
HOST_DEVICE Responses<Real> ideal_interface(Real reflect, Real transmit, Mask<Real> refracts) {
  const Real r = select(refracts, reflect, reflect + transmit);
  const Real t = select(refracts, transmit, 0);
  return {{r, r, {-r, 0}}, {t, t, {t, 0}}};
}

/// The Fresnel equations between clear media. eta = n_incident / n_transmitted, and `root` is |cos_t|.
/// Born and Wolf (1999), Principles of Optics, 7th edition, section 1.5.
template <class Real>
HOST_DEVICE Responses<Real> bare_interface(Real eta, Real cos_i, Real root, Mask<Real> refracts) {
  Responses<Real> total;
  if (!all_of(refracts)) {
    // cos_t = i root, so r = conj(z) / z for z_s = eta cos_i + i root and z_p = cos_i + i eta root.
    const Complex<Real> w = Complex<Real>{eta * cos_i, -root} * Complex<Real>{cos_i, eta * root};
    total = {{1, 1, w / w.conjugate()}, {}};
    if (!any_of(refracts)) return total;
  }
  const Real per_s = 1 / (eta * cos_i + root);
  const Real per_p = 1 / (cos_i + eta * root);
  const Real r_s = (eta * cos_i - root) * per_s;
  const Real r_p = (cos_i - eta * root) * per_p;
  const Real flux = 4 * eta * cos_i * root;
  const Responses<Real> partial{{r_s * r_s, r_p * r_p, {r_s * r_p, 0}},
                                {flux * per_s * per_s, flux * per_p * per_p, {flux * per_s * per_p, 0}}};
  return all_of(refracts) ? partial : select(refracts, partial, total);
}

/// A plane wave in one medium of a stack.
template <class Real>
struct Wave {
  Complex<Real> s;  ///< N cos(theta): the admittance for the s wave's electric field.
  Complex<Real> p;  ///< cos(theta) / N: the admittance for the p wave's magnetic field.
};

template <class Real>
HOST_DEVICE Wave<Real> wave_in(Real index, Real extinction, Real incident_index, Real cos_i) {
  const Complex<Real> permittivity{index * index - extinction * extinction, 2 * index * extinction};
  Complex<Real> normal_squared{(permittivity.re - square(incident_index)) + square(incident_index * cos_i),
                               permittivity.im};
  const Mask<Real> is_at_critical_angle = normal_squared.norm() < square(kEpsilon<Real>);
  normal_squared.re = select(is_at_critical_angle, kEpsilon<Real>, normal_squared.re);
  const Complex<Real> normal = upper_root(normal_squared);
  return {normal, normal / permittivity};
}

/// The amplitudes of one polarisation for all that lies below some depth in a stack.
template <class Real>
struct Amplitudes {
  Complex<Real> r{0, 0}, t{1, 0};

  /// Adds the interface between the admittances `upper` and `lower`, by Airy's sum of multiple reflections.
  HOST_DEVICE void add_interface(Complex<Real> upper, Complex<Real> lower) {
    const Complex<Real> sum = upper + lower;
    const Complex<Real> difference = upper - lower;
    const Complex<Real> echoes = sum + difference * r;
    t = t * (upper * 2) / echoes;
    r = (difference + sum * r) / echoes;
  }
  /// `passage` is exp(i delta), for one crossing of a film.
  HOST_DEVICE void add_film(Complex<Real> passage) {
    r = r * passage * passage;
    t = t * passage;
  }
};

template <class Real>
struct ThinFilm {
  Real index, extinction, thickness;
};

/// Thin films on a substrate that may be a metal. `wavelength` is in nm, like the thicknesses.
/// Summing from the substrate upwards meets only decaying exponentials, so thick or opaque films cannot overflow.
/// `film_at(i)` gives them in the order that the light meets them.
/// This is Rouard's recursion (1937, Ann. Phys. (Paris) 7, 291), which equals the characteristic matrices of Born and
/// Wolf (1999), Principles of Optics, 7th edition, section 1.6.
template <class Real, class FilmAt>
HOST_DEVICE Responses<Real> coated_interface(Real incident_index, Real cos_i, FilmAt film_at, int film_count,
                                             const Medium<Real>& substrate, Real wavelength) {
  const Wave<Real> incident{{incident_index * cos_i, 0}, {cos_i / incident_index, 0}};
  const Wave<Real> leaving = wave_in(substrate.index, substrate.extinction, incident_index, cos_i);
  Amplitudes<Real> s;
  Amplitudes<Real> p;
  Wave<Real> lower = leaving;
  for (int i = film_count - 1; i >= 0; --i) {
    const ThinFilm<Real> layer = film_at(i);
    const Wave<Real> film = wave_in(layer.index, layer.extinction, incident_index, cos_i);
    s.add_interface(film.s, lower.s);
    p.add_interface(film.p, lower.p);
    const Complex<Real> passage = exp_i_pi(film.s * (2 * layer.thickness / wavelength));
    s.add_film(passage);
    p.add_film(passage);
    lower = film;
  }
  s.add_interface(incident.s, lower.s);
  p.add_interface(incident.p, lower.p);
  const Real flux_s = leaving.s.re / incident.s.re;
  const Real flux_p = max(leaving.p.re, Real(0)) / incident.p.re;
  return {{s.r.norm(), p.r.norm(), s.r * p.r.conjugate()},
          {flux_s * s.t.norm(), flux_p * p.t.norm(), s.t * p.t.conjugate() * sqrt(flux_s * flux_p)}};
}

}  // namespace fulgor::optics
