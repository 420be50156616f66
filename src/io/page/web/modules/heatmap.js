// A map in colours, with its legend.
import { label } from "page/plot.js";

const MOST_DECADES = 12;
const COLORS = ["#1b0c41", "#4a0c6b", "#781c6d", "#a52c60", "#cf4446", "#ed6925", "#fb9b06", "#f7d13d", "#fcffa4"];

/** The ends of a scale of colours for `values`, as logarithms if it `isLog`, and its legend. */
export function colorScale(values, isLog, unit, mostDecades = MOST_DECADES) {
  const peak = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  const least = values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), peak);
  const top = Math.log10(peak);
  const bottom = Math.min(Math.max(Math.log10(least), top - mostDecades), top - 1);
  const ticks = [];
  for (let decade = Math.floor(bottom); decade <= top; decade++)
    for (const digit of top - bottom < 3 ? [1, 2, 5] : [1]) ticks.push(`${digit}e${decade}`);
  return {
    least: isLog ? bottom : 0,
    most: isLog ? top : peak,
    colorscale: COLORS.map((color, i) => [i / (COLORS.length - 1), color]),
    colorbar: {
      title: { text: label(unit), side: "right" },
      thickness: 12,
      outlinewidth: 0,
      exponentformat: "e",
      ...(isLog && { tickvals: ticks.map((tick) => Math.log10(Number(tick))), ticktext: ticks }),
    },
  };
}

/** `rows` hold the numbers of the cells to show. */
export function heatmap(values, rows, isLog, unit) {
  const { least, most, ...colors } = colorScale(values, isLog, unit);
  const scaled = (value) => (isLog ? (value > 0 ? Math.log10(value) : null) : value);
  const z = rows.map((row) => row.map((cell) => scaled(values[cell])));
  return { type: "heatmap", z, zmin: least, zmax: most, hoverinfo: "none", ...colors };
}
