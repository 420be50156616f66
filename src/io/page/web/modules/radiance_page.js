// report.html of a radiance job.
import { seriesReader } from "page/coded_series.js";
import { card, choice, diagnosticCards, element, fill, header } from "page/dom.js";
import { count, figure } from "page/numbers.js";
import { figuresCards, groupsCard, jobCard, sensorsCard, signedPercent } from "page/radiance_tables.js";
import { sensorPicker } from "page/sensor_picker.js";
import { sensorSpectra } from "page/sensor_spectra.js";
import { sensorValues } from "page/sensor_values.js";

function sensorViews(data) {
  const read = seriesReader(data.digits);
  const views = element("div", { id: "sensor-views", style: "display: contents" });
  const totals = element("span", { id: "totals" });
  const names = data.sensors.map(({ name }, i) => [i, name]);
  const which = choice("sensor", "Sensor", names, () => show());
  const firstCamera = data.sensors.findIndex(({ type }) => type === "camera");
  which.value = Math.max(firstCamera, 0);

  async function show() {
    const sensor = data.sensors[which.value];
    const shown = sensorValues(sensor, read);
    const spectra = sensorSpectra(shown);
    const figures = figuresCards(shown);
    const onPick = (cell) => {
      figures.show(cell);
      return spectra.show(cell);
    };
    const picker = sensor.type !== "ray" && sensorPicker(shown, onPick);
    fill(
      totals,
      `${sensor.type} · ${picker ? "mean " : ""}radiance `,
      element("b", {}, `${figure(sensor.radiance, 6)} W/(m² sr)`),
      sensor.group_error && ` · groups ${signedPercent(sensor.group_error.radiance)} against line-by-line`,
    );
    delete views.dataset.shown;
    for (const plot of views.querySelectorAll(".plot")) Plotly.purge(plot);
    fill(views, picker?.card, spectra.card, figures.cards);
    await (picker ? picker.start() : spectra.show());
    views.dataset.shown = sensor.name;
  }

  const bar = card("sensor-bar", "Sensor", 12, [which, totals]);
  bar.classList.add("leading");
  return { cards: [bar, views], start: show };
}

export function radiancePage(data) {
  const views = data.sensors.length > 0 ? sensorViews(data) : null;
  const isWhole = data.ending === "finished" && data.rays >= data.rays_planned;
  const some = (number, thing) => `${count(number)} ${thing}${number === 1 ? "" : "s"}`;
  const facts = [
    isWhole ? some(data.rays, "ray") : `Unfinished: ${count(data.rays)} of ${some(data.rays_planned, "ray")}`,
    some(data.points, "point") + (data.method === "groups" ? ` in ${some(data.groups, "group")}` : ", line-by-line"),
    `${figure(data.seconds.solve, 3)} s on ${data.device}`,
    `digest ${data.digest.slice(0, 12)}`,
    data.warnings.length > 0 && element("a", { href: "#warnings" }, `Warnings: ${data.warnings.length}`),
  ];
  return {
    header: header(data.title, facts.filter(Boolean)),
    cards: [views?.cards, sensorsCard(data), groupsCard(data), diagnosticCards(data), jobCard(data)],
    start: () => views?.start(),
  };
}
