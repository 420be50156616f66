// Where bodies meet a plane.

/** The segments of a face, as pairs of points [across, up]. A corner in the plane counts as above it. */
export function segmentsOf(points, triangles, { normal, across, up, at }) {
  const height = points[normal];
  const segments = [];
  for (let first = 0; first < triangles.length; first += 3) {
    const ends = [];
    for (let k = 0; k < 3; k++) {
      const [a, b] = [triangles[first + k], triangles[first + ((k + 1) % 3)]];
      if (height[a] < at === height[b] < at) continue;
      const share = (at - height[a]) / (height[b] - height[a]);
      ends.push([across, up].map((axis) => points[axis][a] + share * (points[axis][b] - points[axis][a])));
    }
    if (ends.length === 2 && (ends[0][0] !== ends[1][0] || ends[0][1] !== ends[1][1])) segments.push(ends);
  }
  return segments;
}

/** The closed loops that segments form, if ends within about `gap` of one another are joined. */
export function loopsOf(segments, gap) {
  const nodes = new Map();
  const nodeAt = (point) => {
    const [x, y] = point.map((value) => Math.round(value / gap));
    for (const i of [0, -1, 1])
      for (const j of [0, -1, 1]) if (nodes.has(`${x + i} ${y + j}`)) return nodes.get(`${x + i} ${y + j}`);
    return nodes.set(`${x} ${y}`, { point, next: new Set() }).get(`${x} ${y}`);
  };
  for (const [a, b] of segments.map((ends) => ends.map(nodeAt))) {
    if (a === b) continue;
    a.next.add(b);
    b.next.add(a);
  }
  const loops = [];
  for (const start of nodes.values()) {
    const loop = [];
    let node = start;
    while (node.next.size > 0) {
      const [next] = node.next;
      node.next.delete(next);
      next.next.delete(node);
      loop.push(node.point);
      node = next;
    }
    if (node === start && loop.length > 2) loops.push(loop);
  }
  return loops;
}
