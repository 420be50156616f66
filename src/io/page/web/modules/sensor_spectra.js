// The spectrum of what is picked and the mean one, over a second plot of transmittance or brightness temperature.
import { card, choice, element, fill, note } from "page/dom.js";
import { count } from "page/numbers.js";
import { axis, draw, label } from "page/plot.js";
import { withUnit } from "page/sensor_values.js";

const MOST_MARKED = 64;
const COLORS = { picked: "#e0651a", mean: "#1f5fa8" };

function poolingNote({ type, point_count, mean, spectra }) {
  const pooledIn = (name, { run }) =>
    run > 1 && `${name} has the least and the greatest of every ${count(run)} points.`;
  const parts = [
    pooledIn(type === "ray" ? "It" : "The mean", mean.points),
    spectra && pooledIn("A picked spectrum", spectra.points),
  ].filter(Boolean);
  return [
    `${count(point_count)} point${point_count === 1 ? "" : "s"}.`,
    ...parts,
    parts.length > 0 ? "result.h5 has them all." : "",
    !spectra && type !== "ray" ? "Only the mean was kept: see the sensor's cube key." : "",
  ].join(" ");
}

export function sensorSpectra(shown) {
  const { sensor } = shown;
  let picked = [];
  let pickedName;
  const plot = element("div", { class: "plot", id: "spectrum-plot", style: "flex-basis: 480px" });
  const caption = element("span", { id: "picked" });
  const below = shown.mean.slice(1).map((curve) => [curve.label, curve.label]);
  const lower = choice("lower", "Lower plot", below, () => redraw());
  const scale = choice("spectrum-scale", "Scale", Object.entries({ linear: "linear", log: "log" }), () => redraw());

  function tracesOf(quantity, yaxis) {
    const names = { picked: pickedName, mean: sensor.type === "ray" ? sensor.name : "mean" };
    return Object.entries({ picked, mean: shown.mean }).flatMap(([whose, curves]) =>
      curves
        .filter((curve) => curve.label === quantity)
        .map(({ x, y }) => ({
          type: "scatter",
          name: label(names[whose]),
          meta: `${whose} ${quantity}`,
          legendgroup: whose,
          mode: x.length > MOST_MARKED ? "lines" : "lines+markers",
          x,
          y,
          yaxis,
          line: { color: COLORS[whose], width: x.length > 1000 ? 1 : 1.5 },
          hovertemplate: "%{y:.3~g} at %{x:.8~g}<extra></extra>",
        })),
    );
  }

  function redraw() {
    const upper = picked.find((curve) => curve.label === "intensity") ?? shown.mean[0];
    const second = shown.mean.find((curve) => curve.label === lower.value);
    const scaled = scale.value === "log" ? { type: "log" } : { type: "linear", rangemode: "tozero" };
    const upperTitle = withUnit(`spectral ${upper.label}`, upper.unit);
    const traces = [...tracesOf(upper.label, "y"), ...tracesOf(second.label, "y2")];
    for (const trace of traces) trace.showlegend = trace === traces.find(({ name }) => name === trace.name);
    const autorangeoptions = { clipmin: -0.02, ...(second.unit === "1" && { clipmax: 1.02 }) };
    return draw(plot, traces, {
      xaxis: axis(withUnit(sensor.axis, sensor.unit), { anchor: "y2", exponentformat: "none" }),
      yaxis: axis(upperTitle, { domain: [0.38, 1], ...scaled, uirevision: scale.value }),
      yaxis2: axis(withUnit(second.label, second.unit), {
        domain: [0, 0.33],
        autorangeoptions,
        uirevision: lower.value,
      }),
      showlegend: sensor.type !== "ray",
      separators: ".",
      uirevision: 1,
    });
  }

  /** With no cell, it shows the means alone. */
  function show(cell) {
    if (sensor.spectra) {
      picked = shown.spectraOf(cell);
      pickedName = shown.nameOf(cell);
      fill(caption, pickedName);
    }
    return redraw();
  }

  const title = ["Spectrum", sensor.spectra && " at ", caption];
  const span = sensor.type === "ray" ? 12 : 7;
  return { card: card("spectrum", title, span, [scale, lower], plot, note(poolingNote(sensor))), show };
}
