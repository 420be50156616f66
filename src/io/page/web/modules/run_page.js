// report.html of a run.
import { breakdown } from "page/breakdown.js";
import { detectorMap } from "page/detector_map.js";
import { card, diagnosticCards, element, header, note } from "page/dom.js";
import { ledgerCard } from "page/ledger.js";
import { count, figure } from "page/numbers.js";
import { pathTable } from "page/path_table.js";
import { pathWords } from "page/path_words.js";
import { systemViews } from "page/system.js";

function showPath(system, { table }, row) {
  if (row === null) return system.show([], new Set(), table?.paths.length > 0 && "Pick a path to draw its rays.");
  const path = table.paths[row];
  const turns = path.events.map((each) => table.events[each]).filter(({ kind }) => kind !== "transmit");
  const none = path.rays.length === 0 && note("This path has no rays here: only the strongest paths keep some.");
  const faces = new Set(turns.map(({ face }) => face));
  return system.show(path.rays, faces, element("b", {}, `Path ${row + 1}: `), pathWords(table, path), none);
}

function planCard(plan) {
  const hint = note('What allocate = "auto" chose. To keep or change a line, pass it to --set or put it in the scene.');
  return plan.length > 0 && card("plan", "Plan", 12, [], hint, element("pre", {}, plan.join("\n")));
}

export function runPage(data) {
  const hasMaps = data.detectors.length > 0;
  const system = systemViews(data, hasMaps ? 4 : 5);
  const origins = breakdown();
  const paths = pathTable(
    data.explain,
    (detector, row) => showPath(system, detector, row),
    () => map.clearBox(),
  );
  const map = detectorMap(data.detectors, (detector, box) => {
    paths.show(detector, box);
    origins.show(detector);
  });
  const facts = [
    data.is_whole ? `${count(data.rays)} rays` : `Unfinished: ${count(data.rays)} of ${count(data.rays_planned)} rays`,
    `${figure(data.segments, 3)} segments`,
    `${figure(data.seconds, 3)} s on ${data.device}`,
    `digest ${data.digest.slice(0, 12)}`,
    data.warnings.length > 0 && element("a", { href: "#warnings" }, `Warnings: ${data.warnings.length}`),
  ];
  const top = hasMaps
    ? [map.card, system.section, paths.card, system.space, origins.card]
    : [system.section, system.space];
  return {
    header: header(data.title, facts.filter(Boolean)),
    cards: [top, diagnosticCards(data), planCard(data.plan), ledgerCard(data)],
    start: async () => {
      if (hasMaps) await map.start();
      await system.start();
    },
  };
}
