// report.html of a rigid-body job.
import { card, choice, diagnosticCards, element, header, note, table } from "page/dom.js";
import { count, figure, plain, unitText } from "page/numbers.js";
import { axis, draw, label } from "page/plot.js";

const TIME = "time (s)";

function curve(name, x, y, more = {}) {
  return { type: "scatter", mode: x.length > 20 ? "lines" : "lines+markers", name: label(name), x, y, ...more };
}

function column(rows, key) {
  return rows.map((row) => row[key]);
}

function energyCard({ sums }) {
  const plot = element("div", { class: "plot", id: "energy-plot" });
  const time = column(sums, "time");
  const total = sums.map(({ kinetic, potential }) => kinetic + potential);
  const traces = [
    curve("total", time, total),
    ...["kinetic", "potential"].map((key) => curve(key, time, column(sums, key))),
  ];
  const hint = note("Of the dynamic bodies. Potential energy is 0 at the world's origin.");
  return {
    card: card("energy", "Energy", 6, [], plot, hint),
    start: () => draw(plot, traces, { xaxis: axis(TIME), yaxis: axis("energy (J)"), showlegend: true }),
  };
}

function stepsCard({ step_bins: bins, steps_of_bin: stepsOfBin, step_ms: ms }) {
  const plot = element("div", { class: "plot", id: "step-plot" });
  const time = column(bins, "time");
  const traces = [
    curve("step time", time, column(bins, "mean")),
    curve("contacts", time, column(bins, "contacts"), { yaxis: "y2", line: { color: "#8a96a3" } }),
    stepsOfBin > 1 && curve("worst step", time, column(bins, "worst")),
  ];
  const layout = {
    xaxis: axis(TIME),
    yaxis: axis("step time (ms)", { rangemode: "tozero" }),
    yaxis2: axis("contacts", {
      overlaying: "y",
      side: "right",
      showgrid: false,
      rangemode: "tozero",
      tickmode: "auto",
    }),
    showlegend: true,
  };
  const hint = note(
    `On the device: median ${figure(ms.median, 3)} ms, 99 % within ${figure(ms.p99, 3)} ms, `,
    `worst ${figure(ms.worst, 3)} ms.`,
    stepsOfBin > 1 && ` A point is ${count(stepsOfBin)} steps: their mean and worst time, and their most contacts.`,
  );
  return {
    card: card("steps", "Steps", 6, [], plot, hint),
    start: () => draw(plot, traces.filter(Boolean), layout),
  };
}

function tracksCard({ tracks, track_times: times, tracks_left_out: leftOut, units }) {
  const plot = element("div", { class: "plot", id: "track-plot" });
  const views = ["ty", "tx", "tz", "xy", "zy", "xz"].map((pair) => [
    pair,
    `${pair[1]} against ${pair[0] === "t" ? "time" : pair[0]}`,
  ]);
  const view = choice("view", "View", views, () => redraw());

  function redraw() {
    const [across, up] = view.value;
    const values = (track, key) => (key === "t" ? times : column(track.positions, "xyz".indexOf(key)));
    const title = (key) => (key === "t" ? TIME : `${key} (${unitText(units)})`);
    const traces = tracks.map((track) => curve(track.name, values(track, across), values(track, up)));
    const inProportion = across === "t" ? {} : { scaleanchor: "x" };
    return draw(plot, traces, { xaxis: axis(title(across)), yaxis: axis(title(up), inProportion), showlegend: true });
  }

  const hint = leftOut > 0 && note(`result.h5 has the tracks of ${count(leftOut)} more named bodies.`);
  return { card: card("tracks", "Tracks", 12, [view], plot, hint), start: redraw };
}

function bodiesCard({ bodies, bodies_left_out: leftOut, units, time }) {
  if (bodies.length === 0) return null;
  const vector = (values) => values.map((value) => figure(value)).join(", ");
  const unit = unitText(units);
  const rows = bodies.map(({ name, position, velocity, spin, asleep }) => [
    name,
    ...[position, velocity, spin].map(vector),
    asleep ? "yes" : "no",
  ]);
  const headings = ["Body", `Position (${unit})`, `Velocity (${unit}/s)`, "Spin (rad/s)", "Asleep"];
  const hint = leftOut > 0 && note(`summary.json has ${count(leftOut)} more.`);
  return card("bodies", `Named bodies at ${plain(time)} s`, 12, [], table(headings, rows), hint);
}

function jobCard(data) {
  const { counts, record, seconds } = data;
  const listed = (keys, text) => keys.map((key) => `${key} ${text(key)}`).join(", ");
  const facts = [
    ["Device", `${data.device}. ${data.device_choice}`],
    ["Digest", data.digest],
    ["Bodies", listed(["dynamic", "kinematic", "static", "asleep"], (key) => count(counts[key]))],
    ["Last step", listed(["pairs", "contacts"], (key) => count(counts[key]))],
    ["Replayed steps", count(data.replayed_steps)],
    ["Recorded", listed(["bodies", "frames", "every", "energy_every"], (key) => count(record[key]))],
    ["Seconds", listed(["compile", "solve", "total"], (key) => seconds[key].toFixed(2))],
  ];
  return card("job", "Job", 12, [], table(["Fact", "Value"], facts, 2));
}

export function dynamicsPage(data) {
  const plots = [energyCard(data), stepsCard(data), data.tracks.length > 0 && tracksCard(data)].filter(Boolean);
  const steps = data.ending === "finished" ? "" : `Unfinished: ${count(data.steps)} of `;
  const facts = [
    `${count(data.counts.bodies)} ${data.counts.bodies === 1 ? "body" : "bodies"}`,
    `${steps}${count(data.steps_planned)} steps, to ${plain(data.time)} s`,
    `${figure(data.seconds.solve, 3)} s on ${data.device}`,
    `digest ${data.digest.slice(0, 12)}`,
    data.warnings.length > 0 && element("a", { href: "#warnings" }, `Warnings: ${data.warnings.length}`),
  ];
  return {
    header: header(data.title, facts.filter(Boolean)),
    cards: [column(plots, "card"), bodiesCard(data), diagnosticCards(data), jobCard(data)],
    start: () => Promise.all(plots.map((plot) => plot.start())),
  };
}
