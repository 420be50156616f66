// A detector's power by last scattering face and by order.
import { card, element, fill, note, table, titled } from "page/dom.js";
import { percent, scientific } from "page/numbers.js";

const HIGHEST_ORDER = 15;

export function breakdown() {
  const columns = element("div", { class: "columns" });
  const made = card("breakdown", "Where the detector's light comes from", 12, [], columns);

  function show(detector) {
    made.style.display = detector.table ? "" : "none";
    if (!detector.table) return;
    const list = (title, heading, estimates) => {
      const rows = estimates
        .filter(({ power }) => power > 0)
        .map(({ name, power, error }) => [
          name,
          scientific(power, 4),
          scientific(error, 2),
          percent(power, detector.all.power),
        ]);
      return titled(title, rows.length > 0 ? table([heading, "Power (W)", "±", "Share"], rows) : note("None."));
    };
    const orders = (estimates) =>
      estimates.map((each, i) => ({ ...each, name: i < HIGHEST_ORDER ? i : `${i} or more` }));
    const faces = detector.table.by_last_scatter.map((each) => ({ ...each, name: each.face }));
    faces.sort((a, b) => b.power - a.power);
    fill(
      columns,
      list("By last scattering face", "Face", faces),
      list("By ghost order", "Order", orders(detector.table.by_ghost_order)),
      list("By scatter order", "Order", orders(detector.table.by_scatter_order)),
    );
  }

  return { card: made, show };
}
