// view.html: a scene before it is traced.
import { card, diagnosticCards, element, header, note, table } from "page/dom.js";
import { count } from "page/numbers.js";
import { systemViews } from "page/system.js";

function overlapsCard({ overlaps, search_limits: limits, search_complete: isComplete }) {
  const items = overlaps.map(({ text }) => element("li", {}, text));
  const found = overlaps.length > 0 ? element("ul", {}, items) : element("p", {}, "None was found.");
  const stopped = !isComplete && element("p", {}, "The search stopped before it had examined all objects.");
  const made = card("overlaps", "Overlaps", 12, [], found, stopped, note(limits));
  made.classList.toggle("warning", overlaps.length > 0 || !isComplete);
  return made;
}

function objectsCard(objects) {
  const rows = Object.entries(objects).map(([name, { faces, copies }]) => [name, faces.join(", "), count(copies)]);
  const hint = note("Use these names as in [face.OBJECT.FACE].");
  return card("objects", "Objects and their faces", 12, [], table(["Object", "Faces", "Copies"], rows, 2), hint);
}

export function viewPage(data) {
  const system = systemViews(data);
  system.show(data.rays, new Set(), `One branch of each of the first ${data.rays.length} source rays.`);
  return {
    header: header(data.title, [`Objects: ${count(Object.keys(data.objects).length)}`, "Not traced"]),
    cards: [overlapsCard(data), system.section, system.space, objectsCard(data.objects), diagnosticCards(data)],
    start: system.start,
  };
}
