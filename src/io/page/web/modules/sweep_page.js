// report.html of a sweep: its curves and its table.
import { card, choice, diagnosticCards, element, fill, header, note, table } from "page/dom.js";
import { count, figure } from "page/numbers.js";
import { axis, draw, label } from "page/plot.js";

const QUANTITIES = {
  pst: { title: "point-source transmittance", error: "pst_error" },
  of_emitted: { title: "power / emitted power", error: "of_emitted_error" },
  power: { title: "power (W)", error: "error" },
};
const CURVES_AT_FIRST = 8;

function curve(steps, name, key, isLog) {
  const values = steps.map((step) => step.detectors[name][key]);
  const errors = steps.map((step) => step.detectors[name][QUANTITIES[key].error]);
  // A log axis has no 0, so a bar that would reach it ends a decade below its point.
  const below = errors.map((error, i) => (isLog ? Math.min(error, 0.9 * values[i]) : error));
  return {
    type: "scatter",
    mode: "lines+markers",
    name: label(name),
    x: steps.map((step) => step.value),
    y: values.map((value) => (isLog && !(value > 0) ? null : value)),
    error_y: { type: "data", symmetric: false, array: errors, arrayminus: below, thickness: 1, width: 3 },
    text: values.map((value, i) => `${label(name)}<br>${figure(value)} ± ${figure(errors[i], 2)} at ${steps[i].value}`),
    hoverinfo: "text",
  };
}

function curvesCard({ steps, sweep }, names) {
  const having = (key) => names.filter((name) => key in steps[0].detectors[name]);
  const offered = Object.keys(QUANTITIES).filter((key) => having(key).length > 0);
  const titles = offered.map((key) => [key, QUANTITIES[key].title]);
  const quantity = choice("quantity", "Quantity", titles, () => redraw());
  const scale = choice("scale", "Scale", Object.entries({ log: "log", linear: "linear" }), () => redraw());
  const plot = element("div", { class: "plot", id: "sweep-plot", style: "flex-basis: 480px" });
  const hint = element("p", { class: "note", id: "hint" });

  function redraw() {
    const isLog = scale.value === "log";
    const traces = having(quantity.value).map((name, i) => ({
      ...curve(steps, name, quantity.value, isLog),
      visible: i < CURVES_AT_FIRST || "legendonly",
    }));
    const dark = traces.flatMap(({ y }) => y).filter((value) => value === null).length;
    fill(
      hint,
      "Bars are one standard error.",
      isLog && " On this scale they end at most a decade below their point.",
      dark > 0 && ` Points that no ray reached, which a log scale cannot show: ${dark}.`,
    );
    const scaled = isLog ? { type: "log", exponentformat: "power" } : { type: "linear", rangemode: "tozero" };
    const margin = 0.02 * (sweep.to - sweep.from);
    const range = [sweep.from - margin, sweep.to + margin].sort((a, b) => a - b);
    const layout = { xaxis: axis(sweep.key, { range }), yaxis: axis(QUANTITIES[quantity.value].title, scaled) };
    return draw(plot, traces, { ...layout, showlegend: true });
  }

  return { card: card("curves", "Curves", 12, [quantity, scale], plot, hint), start: redraw };
}

function stepsCard({ steps, sweep }, names) {
  const rows = element("div");
  const options = names.map((name, i) => [i, name]);
  const which = choice("detector", "Detector", options, () => redraw());

  function redraw() {
    const headings = [
      "Folder",
      sweep.key,
      "Power (W)",
      "±",
      "Of emitted",
      "PST",
      "±",
      "Rays",
      "Compile (s)",
      "Solve (s)",
    ];
    const cells = steps.map(({ folder, value, detectors, rays, seconds }) => {
      const found = detectors[names[which.value]];
      return [
        folder,
        value,
        figure(found.power, 5),
        figure(found.error, 2),
        figure(found.of_emitted, 5),
        figure(found.pst),
        figure(found.pst_error, 2),
        count(rays),
        seconds.compile.toFixed(2),
        seconds.solve.toFixed(2),
      ];
    });
    fill(rows, table(headings, cells));
  }

  redraw();
  const hint = note("Each folder is a job of its own. Run fulgor resume on one for its report, or fulgor explain.");
  return card("steps", "Steps", 12, [which], rows, hint);
}

export function sweepPage(data) {
  const names = Object.keys(data.steps[0].detectors);
  const curves = curvesCard(data, names);
  const facts = [
    `${data.ending === "finished" ? "" : "Unfinished: "}${data.steps.length} of ${data.sweep.steps} steps`,
    `${figure(data.seconds.total, 3)} s on ${data.device}`,
    `digest ${data.digest.slice(0, 12)}`,
  ];
  return {
    header: header(data.title, facts),
    cards: [curves.card, stepsCard(data, names), diagnosticCards(data)],
    start: curves.start,
  };
}
