// The stretches of a ray that lie in elements, and which of them count where they overlap.
#pragma once

#include "radiance/kernel/steps.hpp"

namespace fulgor::radiance {

/// A distance along a ray, as a sum of two parts, so that a small flame far away keeps its size.
template <class Real>
struct Distance {
  Real coarse, fine;

  /// The error-free sum TwoSum: Knuth, The Art of Computer Programming, volume 2, section 4.2.2.
  HOST_DEVICE static Distance sum(Real a, Real b) {
    const Real total = a + b;
    const Real from_b = total - a;
    return {total, (a - (total - from_b)) + (b - from_b)};
  }
  HOST_DEVICE Distance operator+(Real more) const {
    const Distance rough = sum(coarse, more);
    return sum(rough.coarse, rough.fine + fine);
  }
  HOST_DEVICE Real operator-(Distance other) const { return (coarse - other.coarse) + (fine - other.fine); }
};

template <class Real>
struct alignas(16) Piece {
  Distance<Real> near;
  Real length;
  int element;
};

/// The pieces of one ray. It goes on counting when it is full, so that the host can learn how much room it needs.
template <class Real>
struct PieceList {
  Lists<Piece<Real>>::List pieces;
  int room;
  int count = 0;
  int most = 0;  ///< The most pieces that it has had to hold.

  HOST_DEVICE bool has_overflowed() const { return most > room; }

  /// Adds a piece, and keeps those from `first` on in order. A body's pieces come nearly in order, so few need move.
  HOST_DEVICE void add(Piece<Real> piece, int first) {
    most = max(most, ++count);
    if (!has_overflowed()) settle(piece, count - 1, first, 1);
  }

  /// Sorts by distance: Shell (1959), "A high-speed sorting procedure".
  HOST_DEVICE void sort() {
    for (int gap = count; gap > 1;) {
      gap = (gap + 1) / 3;
      for (int i = gap; i < count; ++i) settle(pieces[i], i, 0, gap);
    }
  }

  /// Calls `visit(piece, from, length)` for each stretch between the ray's origin and `end`, with the piece of the
  /// highest element there. `from` is counted from that piece's start. The list must be sorted, and is used up.
  template <class Visit>
  HOST_DEVICE void each_stretch(Distance<Real> end, Visit visit) {
    Distance<Real> at{};
    Range open;             // The pieces that have begun, and may not have ended.
    while (end - at > 0) {  // Each turn opens a piece or closes one.
      while (open.end < count && !(pieces[open.end].near - at > 0)) ++open.end;
      prefetch(&pieces[min(open.end + 2, room - 1)]);
      const int top = highest(open, at);
      if (top < 0) {
        if (open.end == count) return;
        at = pieces[open.end].near;
        continue;
      }
      const Piece<Real> piece = pieces[top];
      const Real from = at - piece.near;
      const int cutter = first_above(piece, open.end);
      Distance<Real> until = cutter < count ? pieces[cutter].near : piece.near + piece.length;
      if (cutter == count) {
        close(open, top);
        // The next cell starts where this one ends, but for the rounding of its length.
        if (open.end < count && fabs(pieces[open.end].near - until) <= 2 * kEpsilon<Real> * piece.length)
          until = pieces[open.end].near;
      }
      const Real length = lesser(until - at, end - at);
      at = until;
      if (length > 0) visit(piece, from, length);
    }
  }

 private:
  HOST_DEVICE void settle(Piece<Real> piece, int place, int first, int gap) {
    for (; place - gap >= first; place -= gap) {
      const Piece<Real> before = pieces[place - gap];
      if (!(before.near - piece.near > 0)) break;
      pieces[place] = before;
    }
    pieces[place] = piece;
  }

  HOST_DEVICE void close(Range& open, int place) {
    if (place != open.first) pieces[place] = pieces[open.first];
    ++open.first;
  }

  /// Closes the pieces that have ended. Returns the place of the open piece with the highest element, or -1.
  HOST_DEVICE int highest(Range& open, Distance<Real> at) {
    int top = -1;
    int element = -1;
    for (int i = open.first; i < open.end; ++i) {
      const Piece<Real> piece = pieces[i];
      if (!(at - piece.near < piece.length)) {
        if (top == open.first) top = i;
        close(open, i);
      } else if (piece.element > element) {
        top = i;
        element = piece.element;
      }
    }
    return top;
  }

  /// The first piece from `place` on that starts within `piece` and is of a higher element, or else `count`.
  HOST_DEVICE int first_above(Piece<Real> piece, int place) const {
    for (; place < count; ++place) {
      const Piece<Real> later = pieces[place];
      if (!(later.near - piece.near < piece.length)) break;
      if (later.element > piece.element) return place;
    }
    return count;
  }
};

}  // namespace fulgor::radiance
