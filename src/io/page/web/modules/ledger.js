// Where all the power went.
import { card, element, note, table, titled } from "page/dom.js";
import { count, figure, percent } from "page/numbers.js";

const MEANINGS = {
  emitted: "Emitted",
  absorbed: "Absorbed",
  escaped: "Escaped",
  cut: "Cut by a limit",
  lost: "Lost to a geometry fault",
  sampling: "Sampling, zero on average",
};

export function ledgerCard({ ledger, emitted, absorbed }) {
  const row = (name, power) => [name, figure(power, 6), percent(power, ledger.emitted)];
  const list = (heading, rows) => table([heading, "Power (W)", "Of emitted"], rows);
  const accounts = (heading, { largest, rest }) =>
    list(heading, [
      ...largest.map(({ name, power }) => row(name, power)),
      ...(rest.count > 0 ? [row(`${count(rest.count)} more`, rest.power)] : []),
    ]);
  const totals = Object.entries(MEANINGS).map(([key, meaning]) => row(meaning, ledger[key]));
  const gap = ledger.emitted - (ledger.absorbed + ledger.escaped + ledger.cut + ledger.lost + ledger.sampling);
  const columns = [
    titled("Totals", list("Account", totals), note(`Emitted, less all the others: ${figure(gap, 2)} W.`)),
    titled("Absorbed", accounts("Object", absorbed)),
    emitted.largest.length > 0 && titled("Emitted", accounts("Source", emitted)),
  ];
  return card("ledger", "Ledger", 12, [], element("div", { class: "columns" }, columns));
}
