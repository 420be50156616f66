// The system in three dimensions.
import { alongRays, LOOKS, RAY_COLOR } from "page/bodies.js";
import { card, element, note } from "page/dom.js";
import { litFaces } from "page/lit_faces.js";
import { unitText } from "page/numbers.js";
import { draw, label } from "page/plot.js";

function meshOf(bodies, look) {
  const { name, color, opacity } = LOOKS[look];
  const mesh = { type: "mesh3d", name, color, opacity, x: [], y: [], z: [], i: [], j: [], k: [], text: [] };
  for (const { object, faces, points } of bodies) {
    for (const face of faces.filter((each) => each.look === look)) {
      const text = label(`${object}.${face.name}`);
      const rows = new Map();
      face.triangles.forEach((vertex, corner) => {
        if (!rows.has(vertex)) {
          rows.set(vertex, mesh.x.length);
          for (const axis of [0, 1, 2]) mesh["xyz"[axis]].push(points[axis][vertex]);
          mesh.text.push(text);
        }
        mesh["ijk"[corner % 3]].push(rows.get(vertex));
      });
    }
  }
  // Plotly takes a face whose normal is under these for one with no area, which would darken small parts.
  const lighting = { ambient: 0.65, diffuse: 0.6, specular: 0.1, facenormalsepsilon: 0, vertexnormalsepsilon: 0 };
  return { ...mesh, lighting, flatshading: true, hoverinfo: "text", showlegend: true };
}

function sceneOf(extent, units) {
  const sizes = extent.map(([low, high]) => high - low);
  const scale = 1.75 / Math.hypot(...sizes);
  const scene = {
    aspectmode: "manual",
    aspectratio: { x: sizes[0] * scale, y: sizes[1] * scale, z: sizes[2] * scale },
    camera: { up: { x: 0, y: 1, z: 0 }, eye: { x: -1.95, y: 0.75, z: -1 } },
    dragmode: "orbit",
  };
  extent.forEach((range, i) => {
    const title = { text: `${"xyz"[i]} (${unitText(units)})` };
    const tickfont = { size: 9, color: "#66727f" };
    scene[`${"xyz"[i]}axis`] = { title, range, tickfont, nticks: 5, showspikes: false, zeroline: false };
  });
  return scene;
}

function hasWebGl() {
  return document.createElement("canvas").getContext("webgl") !== null;
}

/** `marks` are groups of named points, `notes` say what was simplified, and `detectors` have their maps. */
export function spaceView(bodies, extent, marks, units, span, notes, detectors) {
  let isStarted = false;
  let rays = [];
  const plot = element("div", { class: "plot", id: "space-plot" });
  const rayLines = () => ({ x: alongRays(rays, 0), y: alongRays(rays, 1), z: alongRays(rays, 2) });
  const lit = litFaces(bodies, detectors);
  const fixed = Object.keys(LOOKS).map((look) => (look === "detector" && lit ? lit : meshOf(bodies, look)));
  for (const { name, color, points } of marks) {
    const [x, y, z] = [0, 1, 2].map((axis) => points.map(({ at }) => at[axis]));
    const text = points.map((point) => label(point.text));
    const marker = { color, size: 4 };
    fixed.push({
      type: "scatter3d",
      mode: "markers",
      name,
      x,
      y,
      z,
      text,
      marker,
      hoverinfo: "text",
      showlegend: false,
    });
  }

  async function start() {
    if (!hasWebGl()) return plot.replaceWith(note("This browser has no WebGL, which the 3D view needs."));
    const line = { color: RAY_COLOR, width: 2.5 };
    const lines = { type: "scatter3d", mode: "lines", name: "rays", line, hoverinfo: "skip", showlegend: false };
    const traces = [{ ...lines, ...rayLines() }, ...fixed.filter(({ x }) => x.length > 0)];
    const layout = { scene: sceneOf(extent, units), showlegend: true, margin: { l: 0, r: 0, t: 26, b: 0 } };
    await draw(plot, traces, layout);
    isStarted = true;
  }

  function show(chosen) {
    rays = chosen;
    const { x, y, z } = rayLines();
    return isStarted && Plotly.restyle(plot, { x: [x], y: [y], z: [z] }, [0]);
  }

  const hint = note("Drag to turn. Click a kind of face in the legend to hide it.");
  const simplified = note(notes.join(" "));
  return { card: card("space", "3D view", span, [], plot, hint, simplified), start, show };
}
