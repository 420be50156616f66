// Reads the series of numbers that io/page/coded_series.hpp writes.

const UNITS_PER_DECADE = 1e5;
const LEAST_DECADE = -324;

/** Gives a function that reads, of the series of `length` values that are in `text`, the one at `place`. */
export function seriesReader(digits) {
  const worth = [];
  for (let i = 0; i < digits.length; i++) worth[digits.charCodeAt(i)] = i;
  const steps = digits.length ** 2 - 2;
  return (text, length, place = 0) => {
    let at = place * (8 + 2 * length);
    const next = (count) => (count > 1 ? next(count - 1) * digits.length : 0) + worth[text.charCodeAt(at++)];
    const top = next(4) / UNITS_PER_DECADE + LEAST_DECADE;
    const decades = next(4) / UNITS_PER_DECADE;
    return Array.from({ length }, () => {
      const code = next(2);
      return code === 0 ? 0 : 10 ** (top - (decades * (code - 1)) / steps);
    });
  };
}
