// The copies of each form, placed in the scene, and how each kind of face is drawn.

export const LOOKS = {
  clear: { name: "transmitting", color: "#3d8fd1", opacity: 0.3 },
  mirror: { name: "mirror", color: "#0f8f8f", opacity: 1 },
  grating: { name: "grating", color: "#7a3fa8", opacity: 1 },
  scattering: { name: "scattering", color: "#8a7a66", opacity: 0.16 },
  black: { name: "black", color: "#2b333c", opacity: 0.12 },
  detector: { name: "detector", color: "#2e9e4f", opacity: 0.55 },
};

export const RAY_COLOR = "#e8590c";

/** Each body has its `object`, its `faces`, its form's `vertices`, and `points`: three arrays, of x, y and z. */
export function bodiesOf(geometry) {
  const bodies = [];
  for (const { object, vertices, poses, faces } of geometry.forms) {
    for (let at = 0; at < poses.length; at += 12) {
      const points = [0, 1, 2].map((axis) => {
        const [x, y, z, origin] = [0, 3, 6, 9].map((row) => poses[at + row + axis]);
        const along = new Array(vertices.length / 3);
        for (let i = 0; i < along.length; i++)
          along[i] = origin + x * vertices[3 * i] + y * vertices[3 * i + 1] + z * vertices[3 * i + 2];
        return along;
      });
      bodies.push({ object, faces, vertices, points });
    }
  }
  return bodies;
}

/** For each axis, the ends of what is shown: all bodies, and those of `extras` that are not far from them. */
export function extentOf(bodies, extras) {
  const ends = [0, 1, 2].map(() => [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]);
  const include = (axis, value) => {
    ends[axis][0] = Math.min(ends[axis][0], value);
    ends[axis][1] = Math.max(ends[axis][1], value);
  };
  const size = () => Math.max(...ends.map(([low, high]) => high - low), 0);
  for (const { points } of bodies) for (const axis of [0, 1, 2]) for (const value of points[axis]) include(axis, value);
  const reach = 2 * size();
  const isNear = (point) => point.every((value, i) => value > ends[i][0] - reach && value < ends[i][1] + reach);
  const kept = bodies.length > 0 ? extras.filter(isNear) : [[0, 0, 0], ...extras];
  for (const point of kept) for (const axis of [0, 1, 2]) include(axis, point[axis]);
  const margin = 0.05 * (size() || 1);
  return ends.map(([low, high]) => [low - margin, high + margin]);
}

/** One coordinate of all rays, with a break after each. */
export function alongRays(rays, axis) {
  return rays.flatMap((ray) => [...ray.filter((_, i) => i % 3 === axis), null]);
}
