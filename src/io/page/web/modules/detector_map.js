// The map of one detector, on which a box can be dragged.
import { card, choice, element, fill } from "page/dom.js";
import { heatmap } from "page/heatmap.js";
import { decoded, figure, plain, unitText } from "page/numbers.js";
import { axis, draw } from "page/plot.js";
import { binsFor, pooled } from "page/pooling.js";

const MOST_PROPORTION = 8;

function valuesOf(map) {
  return map.codes.map((code) => decoded(code, map.peak, map.steps_per_decade));
}

function layoutOf(detector, box) {
  const [x, y] = detector.axes;
  const proportion = (x.to - x.from) / (y.to - y.from);
  const isTrue = detector.layout === "flat" && Math.max(proportion, 1 / proportion) <= MOST_PROPORTION;
  const along = ({ name, unit, from, to }, more) =>
    axis(`${name.replace("_", " ")} (${unitText(unit)})`, {
      range: [from, to],
      showgrid: false,
      constrain: "domain",
      ...more,
    });
  return {
    xaxis: along(x),
    yaxis: along(y, isTrue ? { scaleanchor: "x" } : {}),
    plot_bgcolor: "#000",
    dragmode: "select",
    selectdirection: "any",
    uirevision: detector.name,
    selections: [],
    shapes: box ? [{ type: "rect", ...box, line: { color: "#4fe3ff", width: 1.5 } }] : [],
    newselection: { line: { color: "#4fe3ff" } },
  };
}

/** The part of a dragged range that is on the detector, to a tenth of a pixel or better. */
function boxWithin(detector, range) {
  const [[x0, x1], [y0, y1]] = [range.x, range.y].map((ends, i) => {
    const { from, to, pixels } = detector.axes[i];
    const digits = Math.min(Math.max(Math.ceil(-Math.log10((to - from) / Math.max(pixels, 100) / 10)), 0), 20);
    const tidy = (end) => Math.min(Math.max(Number(end.toFixed(digits)), from), to);
    return [tidy(Math.min(...ends)), tidy(Math.max(...ends))];
  });
  return x0 < x1 && y0 < y1 ? { x0, x1, y0, y1 } : null;
}

function binningNote(detector) {
  const [x, y] = detector.axes;
  const size = `${x.pixels} × ${y.pixels} pixels`;
  if (x.cells === x.pixels && y.cells === y.pixels) return `${size}.`;
  return `${size}, shown as ${x.cells} × ${y.cells} cells with the brightest pixel of each. result.h5 has them all.`;
}

/** `onChange` is given the detector and the box, which may be null. */
export function detectorMap(detectors, onChange) {
  let detector, box, values, errors, bins, brightest;
  const plot = element("div", { class: "plot", id: "map-plot" });
  const totals = element("p", { id: "totals" });
  const readout = element("p", { class: "note readout", id: "readout" });
  const binning = element("p", { class: "note" });
  const names = detectors.map(({ name }, i) => [i, name]);
  const which = choice("detector", "Detector", names, () => showDetector());
  const light = choice("light", "Light", Object.entries({ all: "all light", ghosts: "ghosts" }), () => redraw());
  const kinds = { values: "values", errors: "errors", relative: "relative errors" };
  const kind = choice("kind", "Quantity", Object.entries(kinds), () => redraw());
  const scale = choice("scale", "Scale", Object.entries({ log: "log", linear: "linear" }), () => redraw());

  async function redraw() {
    const image = detector[light.value];
    values = valuesOf(image.values);
    errors = valuesOf(image.errors);
    const unit = unitText(detector.unit);
    const [shown, title] = {
      values: [values, `${detector.quantity} (${unit})`],
      errors: [errors, `standard error (${unit})`],
      relative: [errors.map((error, i) => (values[i] > 0 ? error / values[i] : 0)), "standard error / value"],
    }[kind.value];
    fill(
      totals,
      element("b", {}, `${figure(image.power, 5)} ± ${figure(image.error, 2)} W`),
      ` · peak ${figure(image.values.peak)} ${unit}`,
      detector.ghosts && ` · ghost / direct ${figure(detector.ghosts.ratio, 3)}`,
    );
    // Plotly offers a box only if some trace has points to select.
    const selectable = { type: "scatter", mode: "markers", x: [null], y: [null], hoverinfo: "skip" };
    const { x, y, rows } = pooled(detector.axes, shown, bins);
    brightest = rows;
    const map = { x, y, ...heatmap(shown, rows, scale.value === "log", title) };
    await draw(plot, [map, selectable], layoutOf(detector, box));
    await fitToScreen();
  }

  function fitToScreen() {
    const wanted = binsFor(detector.axes, plot);
    if (String(wanted) === String(bins)) return;
    bins = wanted;
    return redraw();
  }

  function showHint() {
    readout.textContent = "Drag a box to see what lit it.";
  }

  function showPixel({ points: [point] }) {
    const cell = brightest[point.pointIndex[0]][point.pointIndex[1]];
    const value = `${figure(values[cell], 3)} ± ${figure(errors[cell], 2)} ${unitText(detector.unit)}`;
    readout.textContent = `At ${plain(point.x, 4)}, ${plain(point.y, 4)}: ${value}`;
  }

  function setBox(chosen) {
    box = chosen;
    onChange(detector, box);
    return redraw();
  }

  function showDetector() {
    detector = detectors[which.value];
    light.hidden = !detector.ghosts;
    if (light.hidden) light.value = "all";
    bins = detector.axes.map(({ cells }) => Math.ceil(cells / 300));
    binning.textContent = binningNote(detector);
    showHint();
    return setBox(null);
  }

  async function start() {
    await showDetector();
    plot.on("plotly_selected", (event) => event?.range && setBox(boxWithin(detector, event.range)));
    plot.on("plotly_relayout", fitToScreen);
    plot.on("plotly_hover", showPixel);
    plot.on("plotly_unhover", showHint);
  }

  const made = card(
    "map",
    "Detector",
    5,
    [which, light, kind, scale],
    totals,
    plot,
    element("div", {}, readout, binning),
  );
  return { card: made, start, clearBox: () => setBox(null) };
}
