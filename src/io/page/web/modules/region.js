// What a box on a map holds, as far as the coarse maps of the paths can tell.
import { decoded } from "page/numbers.js";

/** For each of `side` cells along an axis, the share of it that lies between two ends. */
function covered({ from, to }, side, low, high) {
  const step = (to - from) / side;
  return Array.from(
    { length: side },
    (_, i) => Math.max(Math.min(high, from + (i + 1) * step) - Math.max(low, from + i * step), 0) / step,
  );
}

/** In W, for each path of the detector. */
export function powersIn(detector, box) {
  const { paths, map_side: side, steps_per_decade: steps } = detector.table;
  const columns = covered(detector.axes[0], side, box.x0, box.x1);
  const rows = covered(detector.axes[1], side, box.y0, box.y1);
  return paths.map((path) => {
    let cell = 0;
    let power = 0;
    for (const code of path.map) {
      if (code > 0) power += decoded(code, path.power, steps) * columns[cell % side] * rows[Math.floor(cell / side)];
      cell += code > 0 ? 1 : -code;
    }
    return power;
  });
}

export function explainCommand(start, detector, { x0, y0, x1, y1 }) {
  return `${start} ${detector.flag} --region ${[x0, y0, x1, y1].join(",")}`;
}
