// The system, cut by a plane, with rays projected onto it.
import { alongRays, LOOKS, RAY_COLOR } from "page/bodies.js";
import { loopsOf, segmentsOf } from "page/cut.js";
import { card, choice, element, fill, note } from "page/dom.js";
import { plain, unitText } from "page/numbers.js";
import { axis, draw, label } from "page/plot.js";

const PLANES = {
  yz: { normal: 0, across: 2, up: 1 },
  xz: { normal: 1, across: 2, up: 0 },
  xy: { normal: 2, across: 0, up: 1 },
};

/** The faces that the plane cuts, and an SVG path around what it cuts of solids. */
function cutBodies(bodies, plane, gap) {
  const faces = [];
  let solids = "";
  for (const body of bodies) {
    const rims = new Map();
    for (const face of body.faces) {
      const segments = segmentsOf(body.points, face.triangles, plane);
      if (segments.length === 0) continue;
      faces.push({ name: `${body.object}.${face.name}`, look: face.look, segments });
      for (const solid of face.solids) rims.set(solid, [...(rims.get(solid) ?? []), segments]);
    }
    for (const rim of rims.values()) for (const loop of loopsOf(rim.flat(), gap)) solids += `M${loop.join("L")}Z`;
  }
  return { faces, solids };
}

function outline(faces, name, line) {
  const trace = { type: "scatter", mode: "lines", name, line, x: [], y: [], text: [], hoverinfo: "text" };
  for (const face of faces) {
    const text = label(face.name);
    for (const [a, b] of face.segments) {
      // Plotly names a line only near its points.
      trace.x.push(a[0], (a[0] + b[0]) / 2, b[0], null);
      trace.y.push(a[1], (a[1] + b[1]) / 2, b[1], null);
      trace.text.push(text, text, text, "");
    }
  }
  return trace;
}

/** `marks` are groups of named points, and `notes` say what was simplified. */
export function sectionView(bodies, extent, marks, units, span, notes) {
  let cut;
  let shown = { rays: [], faces: new Set() };
  const plot = element("div", { class: "plot", id: "section-plot" });
  const caption = element("p", { id: "caption" });
  const hint = note();
  const planeNames = Object.keys(PLANES).map((name) => [name, name]);
  const which = choice("plane", "Plane", planeNames, () => turn());
  const normalName = element("span");
  const offset = element("input", { type: "number", step: "any", id: "offset", change: () => recut() });

  function redraw() {
    const { across, up } = PLANES[which.value];
    const traces = Object.entries(LOOKS).map(([look, { name, color }]) => {
      const faces = cut.faces.filter((face) => face.look === look);
      return outline(faces, name, { color, width: look === "clear" ? 1.2 : 2, simplify: false });
    });
    const met = cut.faces.filter(({ name }) => shown.faces.has(name));
    traces.push(outline(met, "turns the path", { color: "#c2185b", width: 3.5, simplify: false }), {
      type: "scatter",
      mode: "lines",
      name: "rays",
      x: alongRays(shown.rays, across),
      y: alongRays(shown.rays, up),
      line: { color: RAY_COLOR, width: 1 },
      opacity: shown.rays.length > 16 ? 0.55 : 0.9,
      hoverinfo: "skip",
    });
    for (const { name, symbol, color, points } of marks) {
      const [x, y] = [across, up].map((each) => points.map(({ at }) => at[each]));
      const text = points.map((point) => label(point.text));
      traces.push({
        type: "scatter",
        mode: "markers",
        name,
        x,
        y,
        text,
        hoverinfo: "text",
        marker: { symbol, color, size: 9 },
      });
    }
    const along = (each, more) => axis(`${"xyz"[each]} (${unitText(units)})`, { range: [...extent[each]], ...more });
    const solids = { type: "path", path: cut.solids, fillcolor: "#dcecf9", line: { width: 0 }, layer: "below" };
    const layout = {
      xaxis: along(across),
      yaxis: along(up, { scaleanchor: "x" }),
      shapes: cut.solids ? [solids] : [],
      showlegend: true,
      hovermode: "closest",
      uirevision: which.value,
    };
    const drawn = traces.filter(({ x }) => x.length > 0);
    return draw(plot, drawn, layout, { modeBarButtonsToRemove: ["lasso2d", "select2d", "autoScale2d"] });
  }

  function recut() {
    const size = Math.max(...extent.map(([low, high]) => high - low));
    cut = cutBodies(bodies, { ...PLANES[which.value], at: offset.valueAsNumber }, 2e-6 * size);
    hint.textContent =
      cut.faces.length > 0
        ? "Rays and marks are projected onto the plane. Point at a face for its name."
        : "The plane cuts nothing.";
    return redraw();
  }

  function turn() {
    const { normal } = PLANES[which.value];
    const [low, high] = extent[normal];
    normalName.textContent = `at ${"xyz"[normal]} = `;
    offset.value = low < 0 && high > 0 && normal !== 2 ? 0 : plain((low + high) / 2, 4);
    return recut();
  }

  /** `faces` are the names of those to mark. */
  function show(rays, faces, ...words) {
    shown = { rays, faces };
    fill(caption, words);
    return cut && redraw();
  }

  const controls = [which, element("label", {}, normalName, offset)];
  return {
    card: card("section", "Section", span, controls, caption, plot, hint, note(notes.join(" "))),
    start: turn,
    show,
  };
}
