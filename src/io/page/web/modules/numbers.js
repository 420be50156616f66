// Numbers as people read them, and as the page stores them.

export function figure(value, digits = 4) {
  if (value === null || value === undefined) return "–";
  if (value === 0) return "0";
  const size = Math.abs(value);
  return size >= 0.01 && size < 10 ** digits ? value.toPrecision(digits) : value.toExponential(digits - 1);
}

/** For a column that spans many decades. */
export function scientific(value, digits) {
  return value ? value.toExponential(digits - 1) : figure(value);
}

/** With no zeros at its end. */
export function plain(value, digits = 6) {
  return String(Number(value.toPrecision(digits)));
}

export function percent(part, whole) {
  if (!(whole > 0)) return "–";
  return `${figure((100 * part) / whole, 3)} %`;
}

export function count(value) {
  return value.toLocaleString("en-US");
}

export function unitText(unit) {
  return unit === "deg" ? "°" : unit.replace(/2\b/, "²").replace(/\bum/, "µm").replace("cm-1", "cm⁻¹");
}

/** A code is 0 for nothing, or else 1 and the steps below the peak. */
export function decoded(code, peak, stepsPerDecade) {
  return code === 0 ? 0 : peak * 10 ** ((1 - code) / stepsPerDecade);
}
