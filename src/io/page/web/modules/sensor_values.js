// What the page knows of one sensor. Its items are pixels, rays or angles. A cell shows one of them, and a block of
// cells has the spectra of one.
import { unitText } from "page/numbers.js";

export function withUnit(text, unit) {
  return unit === "1" ? text : `${text} (${unitText(unit)})`;
}

/** The two values that a run of points keeps are drawn at its ends. */
function pointsOf({ count, run, kept, ends, values }) {
  if (values) return values;
  const index = (i) => (run === 1 ? i : Math.min(Math.floor(i / 2) * run + (i % 2) * (run - 1), count - 1));
  return Array.from({ length: kept }, (_, i) => ends[0] + ((ends[1] - ends[0]) * index(i)) / (count - 1));
}

/** The place in a coarser grid of one in a finer. */
function within(place, fine, coarse) {
  const row = Math.floor((Math.floor(place / fine[0]) * coarse[1]) / fine[1]);
  return row * coarse[0] + Math.floor(((place % fine[0]) * coarse[0]) / fine[0]);
}

export function sensorValues(sensor, read) {
  const { cells, grid, spectra } = sensor;
  const layers = sensor.layers.map((layer) => ({ ...layer, values: read(layer.codes, cells[0] * cells[1]) }));
  const curves = ({ points, series }, place) => {
    const x = pointsOf(points);
    return series.map(({ label, unit, codes }) => ({ label, unit, x, y: read(codes, points.kept, place) }));
  };
  const itemOf = (cell) => sensor.items?.[cell] ?? cell;
  const blockOf = (cell) => within(cell, cells, spectra.blocks);

  function nameOf(cell) {
    if (sensor.type === "intensity") return `${sensor.angles[cell]}°`;
    const item = itemOf(cell);
    return sensor.type === "camera" ? `column ${item % grid[0]}, row ${Math.floor(item / grid[0])}` : `ray ${item}`;
  }

  return {
    sensor,
    layers,
    itemOf,
    nameOf,
    mean: curves(sensor.mean, 0),
    brightest: layers[0].values.reduce((best, value, cell, all) => (value > all[best] ? cell : best), 0),
    /** The cell to show when this one is picked: the one that its block has spectra of. */
    nearest: (cell) => spectra?.cells?.[blockOf(cell)] ?? cell,
    spectraOf: (cell) => (spectra ? curves(spectra, blockOf(cell)) : []),
  };
}
