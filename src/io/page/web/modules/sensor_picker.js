// A camera's image, or a curve over rays or angles. A click picks one of them.
import { card, choice, element, fill, note } from "page/dom.js";
import { heatmap } from "page/heatmap.js";
import { count, figure, unitText } from "page/numbers.js";
import { axis, draw } from "page/plot.js";
import { binsFor, pooled } from "page/pooling.js";
import { withUnit } from "page/sensor_values.js";

const MOST_PROPORTION = 8;
const MOST_MARKED = 200;
const WORDS = {
  camera: { title: "Image", item: "a pixel", items: "pixels" },
  rays: { title: "Rays", item: "a ray", items: "rays" },
  intensity: { title: "Radiant intensity", item: "an angle", items: "angles" },
};

/** Pixels are centred on their numbers. */
function axesOf({ grid, cells }) {
  return grid.map((pixels, i) => ({ from: -0.5, to: pixels - 0.5, cells: cells[i] }));
}

function image(shown, layer, picked, isLog, bins) {
  const [columns, rows] = shown.sensor.grid;
  const binned = pooled(axesOf(shown.sensor), layer.values, bins);
  const map = {
    x: binned.x,
    y: binned.y,
    ...heatmap(layer.values, binned.rows, isLog, withUnit(layer.label, layer.unit)),
  };
  // No scene is near 0 K, and thin gas lets nearly all through, so these scales start at their least value.
  if (!isLog && ["K", "1"].includes(layer.unit)) {
    const least = layer.values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), map.zmax);
    if (least < 0.9999 * map.zmax) map.zmin = least;
  }
  const [x, y] = [shown.itemOf(picked) % columns, Math.floor(shown.itemOf(picked) / columns)];
  const ring = { xsizemode: "pixel", ysizemode: "pixel", xanchor: x, yanchor: y, x0: -7, x1: 7, y0: -7, y1: 7 };
  const along = (name, pixels, more) =>
    axis(name, { showgrid: false, constrain: "domain", ...(pixels < 12 && { dtick: 1 }), ...more });
  const isTrue = Math.max(columns / rows, rows / columns) <= MOST_PROPORTION;
  return {
    traces: [map],
    cellAt: ({ pointIndex: [row, column] }) => binned.rows[row][column],
    layout: {
      xaxis: along("column", columns, { range: [-0.5, columns - 0.5] }),
      yaxis: along("row", rows, { range: [rows - 0.5, -0.5], ...(isTrue && { scaleanchor: "x" }) }),
      plot_bgcolor: "#000",
      shapes: [{ type: "circle", ...ring, line: { color: "#4fe3ff", width: 2 } }],
    },
  };
}

function curve(shown, layer, picked, isLog) {
  const { angles } = shown.sensor;
  const place = (cell) => angles?.[cell] ?? shown.itemOf(cell);
  const order = [...layer.values.keys()].sort((a, b) => place(a) - place(b));
  const line = {
    type: "scatter",
    name: "curve",
    mode: order.length > MOST_MARKED ? "lines" : "lines+markers",
    x: order.map(place),
    y: order.map((cell) => layer.values[cell]),
    line: { color: "#1f5fa8", width: 1.5 },
    hoverinfo: "none",
  };
  const mark = { type: "line", x0: place(picked), x1: place(picked), yref: "paper", y0: 0, y1: 1 };
  const scaled = isLog ? { type: "log" } : { type: "linear", rangemode: layer.unit === "1" ? "normal" : "tozero" };
  return {
    traces: [line],
    cellAt: ({ pointIndex }) => order[pointIndex],
    layout: {
      xaxis: axis(angles ? "angle to the axis (°)" : "ray", !angles && order.length < 12 ? { dtick: 1 } : {}),
      yaxis: axis(withUnit(layer.label, layer.unit), { ...scaled, uirevision: `${layer.label} ${isLog}` }),
      hovermode: "x",
      hoverdistance: -1,
      shapes: [{ ...mark, line: { color: "#e0651a", width: 1.5 } }],
    },
  };
}

function poolingNote({ type, grid, cells, spectra }) {
  const size = ([columns, rows]) => (type === "camera" ? `${columns} × ${rows}` : count(columns));
  const parts = [`${size(grid)} ${WORDS[type].items}.`];
  if (String(cells) !== String(grid)) parts.push(`Shown as ${size(cells)} cells, with the brightest of each.`);
  if (spectra?.cells)
    parts.push(
      `The page has spectra for the brightest in each of ${size(spectra.blocks)} blocks, and a click picks that.`,
    );
  if (parts.length > 1) parts.push("result.h5 has them all.");
  return parts.join(" ");
}

/** `onPick` is given a cell. */
export function sensorPicker(shown, onPick) {
  const { sensor, layers } = shown;
  const words = WORDS[sensor.type];
  const isImage = sensor.type === "camera";
  let picked = shown.nearest(shown.brightest);
  let bins = sensor.cells.map((cells) => Math.ceil(cells / 300));
  let drawn;
  const plot = element("div", { class: "plot", id: "pick-plot", style: "flex-basis: 480px" });
  const readout = element("p", { class: "note readout", id: "readout" });
  const labels = layers.map(({ label }, i) => [i, label]);
  const layer = choice("layer", "Quantity", labels, () => redraw());
  const scale = choice("scale", "Scale", Object.entries({ linear: "linear", log: "log" }), () => redraw());

  async function redraw() {
    drawn = (isImage ? image : curve)(shown, layers[layer.value], picked, scale.value === "log", bins);
    await draw(plot, drawn.traces, { ...drawn.layout, uirevision: 1 });
    await fitToScreen();
  }

  function fitToScreen() {
    const wanted = isImage ? binsFor(axesOf(sensor), plot) : bins;
    if (String(wanted) === String(bins)) return;
    bins = wanted;
    return redraw();
  }

  function showHint() {
    fill(readout, `Click ${words.item} to see its ${sensor.spectra ? "spectrum" : "figures"}.`);
  }

  function showValue({ points: [point] }) {
    const { values, unit } = layers[layer.value];
    const cell = drawn.cellAt(point);
    fill(readout, `At ${shown.nameOf(cell)}: ${figure(values[cell])} ${unit === "1" ? "" : unitText(unit)}`);
  }

  async function pick(cell) {
    picked = shown.nearest(cell);
    await redraw();
    await onPick(picked);
  }

  async function start() {
    showHint();
    await pick(picked);
    plot.on("plotly_click", ({ points: [point] }) => pick(drawn.cellAt(point)));
    plot.on("plotly_relayout", fitToScreen);
    plot.on("plotly_hover", showValue);
    plot.on("plotly_unhover", showHint);
  }

  const notes = element("div", {}, readout, note(poolingNote(sensor)));
  return { card: card("pick", words.title, 5, [layer, scale], plot, notes), start };
}
