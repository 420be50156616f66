// The section and the 3D view, which show the same bodies and rays.
import { bodiesOf, extentOf } from "page/bodies.js";
import { sectionView } from "page/section_view.js";
import { spaceView } from "page/space_view.js";

export function systemViews({ geometry, units, overlaps = [], detectors = [] }, spaceSpan = 5) {
  const bodies = bodiesOf(geometry);
  const sources = geometry.sources.map(({ name, position }) => ({ text: name, at: position }));
  const extent = extentOf(
    bodies,
    sources.map(({ at }) => at),
  );
  const marks = [
    { name: "source", symbol: "star", color: "#e0a100", points: sources },
    {
      name: "overlap",
      symbol: "x",
      color: "#d0021b",
      points: overlaps.map(({ objects, at }) => ({ text: objects.join(" and "), at })),
    },
  ];
  const section = sectionView(bodies, extent, marks, units, 7, geometry.notes);
  const space = spaceView(bodies, extent, marks, units, spaceSpan, geometry.notes, detectors);
  return {
    section: section.card,
    space: space.card,
    start: () => Promise.all([section.start(), space.start()]),
    /** `faces` are the names of those to mark, and `words` make the caption. */
    show: (rays, faces, ...words) => Promise.all([section.show(rays, faces, words), space.show(rays)]),
  };
}
