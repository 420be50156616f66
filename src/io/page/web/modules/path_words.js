// A path in few words, as in "sun › lens.1–5 › R lens.6 › lens.5–2 › R lens.1".
import { element } from "page/dom.js";

const LONGEST_CYCLE = 6;
const LETTERS = { reflect: "R", scatter: "S", diffract: "D" };

/** Faces that the light passed in turn. Those of one object share its name, and runs of numbers have a dash. */
function passage(faces) {
  let text = "";
  const parts = faces.map((face) => face.match(/^([^.]*\.)(\d+)$/) ?? [face]);
  const follows = (i, step) =>
    parts[i]?.[1] && parts[i][1] === parts[i - 1][1] && parts[i][2] - parts[i - 1][2] === step;
  for (let i = 0; i < parts.length; i++) {
    const [face, object, number] = parts[i];
    if (i > 0 && object && object === parts[i - 1][1]) text += `,${number}`;
    else text += i > 0 ? ` › ${face}` : face;
    const step = [1, -1].find((each) => follows(i + 1, each));
    if (!step) continue;
    while (follows(i + 1, step)) i++;
    text += `–${parts[i][2]}`;
  }
  return text;
}

function wordsOf(events) {
  const words = [];
  for (let i = 0; i < events.length; i++) {
    const { face, kind, order, part } = events[i];
    if (kind === "transmit") {
      const faces = [face];
      while (events[i + 1]?.kind === "transmit") faces.push(events[++i].face);
      words.push({ kind, text: passage(faces) });
    } else {
      const place = part ? `${face} (${part})` : face;
      words.push({ kind, text: `${LETTERS[kind]}${kind === "diffract" ? `(${order})` : ""} ${place}` });
    }
  }
  return words;
}

/** The cycle from `first` on whose repeats save most words. */
function cycleAt(words, first) {
  let best = { length: 1, times: 1 };
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    let end = first + length;
    while (end < words.length && words[end].text === words[end - length].text) end++;
    const times = Math.floor((end - first) / length);
    if ((times - 1) * length > (best.times - 1) * best.length) best = { length, times };
  }
  return best;
}

/** Nodes for a path of `table`. */
export function pathWords(table, path, namesSource = true) {
  const words = wordsOf(path.events.map((row) => table.events[row]));
  const span = ({ kind, text }) => element("span", { class: kind }, text);
  const start = words.length > 0 ? path.source : `${path.source}, direct`;
  const nodes = namesSource || words.length === 0 ? [span({ kind: "source", text: start })] : [];
  for (let i = 0; i < words.length; ) {
    const { length, times } = cycleAt(words, i);
    const cycle = words.slice(i, i + length).map((word, j) => [j > 0 && " › ", span(word)]);
    nodes.push(nodes.length > 0 && " › ", times > 1 ? ["(", cycle, `) ×${times}`] : cycle);
    i += length * times;
  }
  return nodes;
}
