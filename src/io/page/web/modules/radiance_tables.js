// The figures of a radiance job, as tables.
import { card, element, fill, note, table, titled } from "page/dom.js";
import { count, figure, percent, plain } from "page/numbers.js";
import { withUnit } from "page/sensor_values.js";

const BAND_HEADINGS = [withUnit("Radiance", "W/(m2 sr)"), "Transmittance", "Brightness temperature (K)"];

export function signedPercent(share) {
  return share === null || share === undefined ? "–" : `${share > 0 ? "+" : ""}${percent(share, 1)}`;
}

function bandCells(band) {
  return [figure(band.radiance, 6), figure(band.transmittance, 5), figure(band.brightness_temperature, 5)];
}

function meansTable({ bands, columns, group_error: error, ...whole }) {
  const row = (name, band, share) => [name, ...bandCells(band), ...(error ? [signedPercent(share)] : [])];
  const rows = [
    row("whole spectrum", whole, error?.radiance),
    ...Object.entries(bands).map(([name, band]) => row(name, band, error?.bands[name])),
  ];
  const amounts = Object.entries(columns).map(([species, column]) => [species, figure(column, 5)]);
  return element(
    "div",
    { class: "stack" },
    table(["Band", ...BAND_HEADINGS, ...(error ? ["Groups' error"] : [])], rows),
    amounts.length > 0 && table(["Species", withUnit("Column", "molecules/cm2")], amounts),
  );
}

/** Of one sensor: its means, and the values of the cell that is picked. */
export function figuresCards({ sensor, layers, nameOf }) {
  const isOne = sensor.type === "ray";
  const values = element("div");
  const caption = element("span");
  function show(cell) {
    const rows = layers.map((layer) => [withUnit(layer.label, layer.unit), figure(layer.values[cell])]);
    fill(caption, nameOf(cell));
    fill(values, table(["Quantity", "Value"], rows));
  }
  const picked = !isOne && card("values", ["At ", caption], 5, [], values);
  const means = card("means", isOne ? "Figures" : "Means over all rays", isOne ? 12 : 7, [], meansTable(sensor));
  return { cards: [picked, means], show };
}

export function sensorsCard({ sensors, sensors_left_off: leftOff }) {
  if (sensors.length === 1) return null;
  const rows = sensors.map((sensor) => [sensor.name, sensor.type, ...bandCells(sensor)]);
  return card(
    "sensors",
    "Sensors",
    12,
    [],
    rows.length > 0 ? table(["Sensor", "Type", ...BAND_HEADINGS], rows, 2) : note("None has all of its rays yet."),
    leftOff > 0 && note(`${count(leftOff)} more are in summary.json and result.h5.`),
  );
}

export function groupsCard({ method, groups, sensors }) {
  if (method !== "groups" || sensors.length === 0) return null;
  const rows = sensors.map(({ name, group_error: error }) => [
    name,
    count(error?.rays ?? 0),
    signedPercent(error?.radiance),
    signedPercent(error?.worst_ray),
    error ? percent(error.spectrum, 1) : "–",
  ]);
  return card(
    "groups",
    `Error of ${count(groups)} groups`,
    12,
    [],
    table(["Sensor", "Rays checked", "Mean radiance", "Worst ray", "Mean spectrum, rms"], rows),
    note(
      "Each is (groups − line-by-line) / line-by-line, on a sample of the sensor's rays. ",
      "The worst is among those with 1 % or more of the brightest one's radiance.",
    ),
  );
}

export function jobCard(data) {
  const { seconds } = data;
  const facts = [
    ["Device", `${data.device}. ${data.device_choice}`],
    ["Digest", data.digest],
    ["Crossings; steps", `${count(data.crossings)}; ${count(data.steps)}`],
    [
      "Seconds",
      ["compile", "tables", "solve", "total"].map((part) => `${part} ${seconds[part].toFixed(2)}`).join(", "),
    ],
  ];
  const rows = Object.entries(data.tables).map(([species, { lines, exact_states, nodes, error }]) => [
    species,
    count(lines),
    count(exact_states),
    nodes[0] > 0 ? nodes.join(" × ") : "–",
    nodes[0] > 0 ? percent(error, 1) : "–",
  ]);
  const tables =
    rows.length > 0 &&
    titled(
      "Cross-sections",
      table(["Species", "Lines", "Exact states", "Nodes (T × p × x)", "Error between nodes"], rows),
      note(`A line counts up to ${plain(data.wing)} cm⁻¹ from its centre.`),
    );
  const columns = element("div", { class: "columns" }, titled("Run", table(["Fact", "Value"], facts, 2)), tables);
  return card("job", "Job", 12, [], columns);
}
