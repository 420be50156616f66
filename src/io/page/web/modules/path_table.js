// The paths to one detector, or to a box on it, which can be sorted and picked.
import { card, element, fill, note } from "page/dom.js";
import { count, figure, percent, scientific, unitText } from "page/numbers.js";
import { pathWords } from "page/path_words.js";
import { explainCommand, powersIn } from "page/region.js";

const ROWS_AT_ONCE = 100;

function columnsOf(detector, inBox) {
  const { paths } = detector.table;
  const hasSources = paths.some(({ source }) => source !== paths[0].source);
  const watts = (value) => scientific(value, 4);
  const whole = inBox ? inBox.reduce((a, b) => a + b, 0) : detector.all.power;
  const share = (value) => percent(value, whole);
  const rough = (value) => scientific(value, 2);
  return [
    { key: "rank", title: "#", of: (i) => i + 1, rises: true },
    inBox && { key: "box", title: "In box (W)", of: (i) => inBox[i], text: rough },
    inBox && { key: "share", title: "Of box", of: (i) => inBox[i], text: share },
    { key: "power", title: "Power (W)", of: (i) => paths[i].power, text: watts },
    { key: "error", title: "±", of: (i) => paths[i].error, text: rough },
    !inBox && { key: "share", title: "Share", of: (i) => paths[i].power, text: share },
    paths.some((path) => "peak" in path) && {
      key: "peak",
      title: `Peak (${unitText(detector.unit)})`,
      of: (i) => paths[i].peak ?? null,
      text: watts,
    },
    { key: "ghost", title: "Ghost", of: (i) => paths[i].ghost_order },
    { key: "scatter", title: "Scatter", of: (i) => paths[i].scatter_order },
    {
      key: "path",
      title: "Path",
      of: (i) => paths[i].events.length,
      text: (_, i) => pathWords(detector.table, paths[i], hasSources),
      class: "line",
      rises: true,
    },
  ].filter(Boolean);
}

function remainderText({ table, all }) {
  const { other, left_off: leftOff } = table;
  return [
    `Other, in no listed path: ${figure(other.power)} ± ${figure(other.error, 2)} W (${percent(other.power, all.power)}).`,
    leftOff.count > 0 &&
      ` The weakest ${count(leftOff.count)} paths, with ${figure(leftOff.power)} W, are left off this page.`,
  ];
}

/** `explain` starts the command. `onPick` is given the detector and the row of a path, or null. */
export function pathTable(explain, onPick, clearBox) {
  let detector, inBox, picked, order, most;
  const region = element("div", { class: "stack", id: "region" });
  const rows = element("div", { class: "scroll" });
  const remainder = element("p", { class: "note", id: "other" });
  const search = element("input", {
    id: "search",
    type: "search",
    placeholder: "Face or source",
    "aria-label": "Show the paths by this face or from this source",
    input: () => detector.table && redraw(),
  });

  function pick(row) {
    picked = row === picked ? null : row;
    for (const each of rows.querySelectorAll("tr[data-row]"))
      each.setAttribute("aria-selected", Number(each.dataset.row) === picked);
    onPick(detector, picked);
  }

  function heading(column) {
    const isSorted = column.key === order.key;
    const click = () => {
      order = { key: column.key, rises: isSorted ? !order.rises : Boolean(column.rises) };
      redraw();
    };
    const sort = isSorted ? (order.rises ? "ascending" : "descending") : undefined;
    const button = element("button", { type: "button", click, "data-key": column.key }, column.title);
    return element("th", { class: column.class, "aria-sort": sort }, button);
  }

  function rowOf(i, columns) {
    const keydown = (event) => event.key === "Enter" && pick(i);
    return element(
      "tr",
      { tabindex: 0, "data-row": i, "aria-selected": i === picked, click: () => pick(i), keydown },
      columns.map((column) => element("td", { class: column.class }, (column.text ?? String)(column.of(i), i))),
    );
  }

  function redraw(scrollTop = 0) {
    const { paths, events } = detector.table;
    const columns = columnsOf(detector, inBox);
    const isSought = events.map(({ face }) => face.includes(search.value));
    const isListed = (path, i) =>
      (!inBox || inBox[i] > 0) && (path.source.includes(search.value) || path.events.some((row) => isSought[row]));
    const { of } = columns.find(({ key }) => key === order.key);
    const listed = paths.flatMap((path, i) => (isListed(path, i) ? [i] : []));
    listed.sort((a, b) => (order.rises ? of(a) - of(b) : of(b) - of(a)));
    const click = () => {
      most *= 4;
      redraw(rows.scrollTop);
    };
    const head = element("thead", {}, element("tr", {}, columns.map(heading)));
    const body = listed.slice(0, most).map((i) => rowOf(i, columns));
    fill(
      rows,
      element("table", {}, head, element("tbody", {}, body)),
      listed.length === 0 && note("No listed path has light here."),
      listed.length > most && element("button", { id: "more", click }, `Show more of ${count(listed.length)}`),
    );
    rows.scrollTop = scrollTop;
  }

  function showRegion(box) {
    const side = detector.table?.map_side;
    const coarse = `This is coarse: each path is known on ${side} × ${side} cells of the detector, taken as evenly lit, and "other" is left out. `;
    fill(
      region,
      box && [
        note(side && coarse, "For the exact paths to this box, run:"),
        element("pre", { id: "command" }, explainCommand(explain, detector, box)),
      ],
    );
    clear.hidden = !box;
  }

  function show(chosen, box) {
    if (chosen !== detector) {
      picked = null;
      onPick(chosen, null);
    }
    detector = chosen;
    showRegion(box);
    fill(remainder, detector.table && remainderText(detector));
    if (!detector.table) return fill(rows, note("This run kept no paths. To keep them, set trace.paths = true."));
    inBox = box && powersIn(detector, box);
    order = { key: box ? "box" : "power", rises: false };
    most = ROWS_AT_ONCE;
    redraw();
  }

  const clear = element("button", { type: "button", id: "clear", click: clearBox }, "Clear the box");
  const key = note(
    element("span", { class: "reflect" }, "R"),
    " reflected, ",
    element("span", { class: "scatter" }, "S"),
    " scattered, ",
    element("span", { class: "diffract" }, "D"),
    " diffracted; grey faces are passed through. Ghost and Scatter are orders. Click a path to draw its rays.",
  );
  return { card: card("paths", "Paths", 8, [clear, search], region, rows, remainder, key), show };
}
