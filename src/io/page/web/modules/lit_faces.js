// The faces of detectors in the 3D view, coloured by their irradiance.
import { colorScale } from "page/heatmap.js";
import { decoded, figure, unitText } from "page/numbers.js";
import { label } from "page/plot.js";
import { pooled } from "page/pooling.js";

const MOST_CELLS = 30000;
const MOST_CELLS_OF_SIDE = 96;
const MOST_DECADES = 6;

/** The rows of a detector's map with at most `side` cells each way. Each has its brightest pixel. */
function coarseMap({ axes, all: { values } }, side) {
  const irradiance = values.codes.map((code) => decoded(code, values.peak, values.steps_per_decade));
  const bins = axes.map(({ cells }) => Math.ceil(cells / side));
  return pooled(axes, irradiance, bins).rows.map((row) => row.map((cell) => irradiance[cell]));
}

/** The corners of a triangle as shares of the map's width and height. On a cylinder they do not wrap. */
function onMap({ origin, axes, center, size, is_round }, corners) {
  const own = corners.map((point) =>
    axes.map((axis) => axis.reduce((sum, a, i) => sum + a * (point[i] - origin[i]), 0)),
  );
  const share = (value, i) => (value - center[i]) / size[i] + 0.5;
  if (!is_round) return own.map(([x, y]) => [share(x, 0), share(y, 1)]);
  const [mx, my] = [0, 1].map((axis) => own[0][axis] + own[1][axis] + own[2][axis]);
  const turns = (x, y) => (Math.atan2(my, mx) + Math.atan2(mx * y - my * x, mx * x + my * y)) / (2 * Math.PI);
  return own.map(([x, y, z]) => [turns(x, y), share(z, 1)]);
}

/** The part of a convex polygon where `sign` times its coordinate `axis` is beyond `limit`. */
function clipped(polygon, axis, limit, sign) {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [from, to].map((corner) => sign * (corner[axis] - limit));
    const crossing =
      here * there < 0 ? [from.map((value, k) => value + ((to[k] - value) * here) / (here - there))] : [];
    return here >= 0 ? [from, ...crossing] : crossing;
  });
}

/** Calls `visit` with the part of a polygon between each two whole values of one coordinate, and the lower value. */
function eachStrip(polygon, axis, visit) {
  const values = polygon.map((corner) => corner[axis]);
  const first = Math.floor(Math.min(...values));
  for (let strip = first; strip === first || strip < Math.max(...values); strip++) {
    const part = clipped(clipped(polygon, axis, strip, 1), axis, strip + 1, -1);
    if (part.length >= 3) visit(part, strip);
  }
}

function addPolygon(mesh, polygon, value, text) {
  const first = mesh.x.length;
  for (const corner of polygon) {
    for (const axis of [0, 1, 2]) mesh["xyz"[axis]].push(corner[axis]);
    mesh.text.push(text);
  }
  for (let corner = 2; corner < polygon.length; corner++) {
    mesh.i.push(first);
    mesh.j.push(first + corner - 1);
    mesh.k.push(first + corner);
    mesh.intensity.push(value);
  }
}

function addFace(mesh, { vertices, points }, { map, triangles }, rows, unit) {
  const [width, height] = [rows[0].length, rows.length];
  const within = (cell, count) => Math.min(Math.max(cell, 0), count - 1);
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = triangles.slice(at, at + 3);
    const shares = onMap(
      map,
      corners.map((vertex) => vertices.slice(3 * vertex, 3 * vertex + 3)),
    );
    const polygon = corners.map((vertex, i) => [
      ...points.map((along) => along[vertex]),
      shares[i][0] * width,
      shares[i][1] * height,
    ]);
    eachStrip(polygon, 4, (strip, row) =>
      eachStrip(strip, 3, (part, column) => {
        const value = rows[within(row, height)][map.is_round ? (column + 2 * width) % width : within(column, width)];
        addPolygon(mesh, part, value, label(`${map.detector}: ${figure(value, 3)} ${unit}`));
      }),
    );
  }
}

/** One Plotly mesh of all faces that have a map among `detectors`, or null if there are none. */
export function litFaces(bodies, detectors) {
  const byName = new Map(detectors.map((detector) => [detector.name, detector]));
  const lit = bodies.flatMap((body) =>
    body.faces.filter(({ map }) => byName.has(map?.detector)).map((face) => [body, face]),
  );
  if (lit.length === 0) return null;
  const shown = bodies.reduce(
    (sum, { faces }) => sum + new Set(faces.flatMap(({ map }) => map?.detector ?? [])).size,
    0,
  );
  const side = Math.min(Math.ceil(Math.sqrt(MOST_CELLS / shown)), MOST_CELLS_OF_SIDE);
  const unit = unitText(byName.get(lit[0][1].map.detector).unit);
  const mesh = { type: "mesh3d", name: "detector", x: [], y: [], z: [], i: [], j: [], k: [], text: [], intensity: [] };
  const maps = new Map();
  for (const [body, face] of lit) {
    const name = face.map.detector;
    if (!maps.has(name)) maps.set(name, coarseMap(byName.get(name), side));
    addFace(mesh, body, face, maps.get(name), unit);
  }
  const { least, most, colorscale, colorbar } = colorScale(mesh.intensity, true, `irradiance (${unit})`, MOST_DECADES);
  return {
    ...mesh,
    intensity: mesh.intensity.map((value) => Math.max(Math.log10(value), least)),
    intensitymode: "cell",
    cmin: least,
    cmax: most,
    colorscale,
    colorbar: { ...colorbar, len: 0.6, y: 0.35 },
    opacity: 0.9,
    lighting: { ambient: 1, diffuse: 0, specular: 0, fresnel: 0 },
    hoverinfo: "text",
    showlegend: true,
  };
}
