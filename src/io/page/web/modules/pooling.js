// Fitting a map to the screen. A plot drops cells that are narrower than a screen pixel, and a hot spot with them.

/** For each axis, how many cells of the map must be joined to fill a pixel of the plot as it is zoomed. */
export function binsFor(axes, plot) {
  const area = plot.querySelector(".nsewdrag");
  const pixels = ["width", "height"].map((side) => Math.max(Number(area.getAttribute(side)), 1));
  return axes.map(({ from, to, cells }, i) => {
    const [low, high] = plot.layout[`${"xy"[i]}axis`].range;
    return Math.min(Math.ceil((cells * Math.abs(high - low)) / (to - from) / pixels[i]) || 1, cells);
  });
}

/** The edges of the joined cells, and for each the number of its brightest. */
export function pooled(axes, values, bins) {
  const [width, height] = axes.map(({ cells }) => cells);
  const counts = axes.map(({ cells }, i) => Math.floor(cells / bins[i]));
  const [x, y] = axes.map(({ from, to }, i) =>
    Array.from({ length: counts[i] + 1 }, (_, edge) => from + ((to - from) * edge) / counts[i]),
  );
  const rows = Array.from({ length: counts[1] }, () => new Array(counts[0]).fill(-1));
  values.forEach((value, cell) => {
    const row = rows[Math.floor((Math.floor(cell / width) * counts[1]) / height)];
    const column = Math.floor(((cell % width) * counts[0]) / width);
    if (row[column] < 0 || value > values[row[column]]) row[column] = cell;
  });
  return { x, y, rows };
}
