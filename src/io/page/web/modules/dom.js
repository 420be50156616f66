// Building the page. Strings only ever become text nodes, so no name is read as HTML.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  fill(made, children);
  return made;
}

/** Children may be nested lists. Those that are false, null or undefined are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Number.POSITIVE_INFINITY)) if (child || child === 0) parent.append(child);
}

/** `span` is its width in twelfths. */
export function card(id, title, span, controls, ...children) {
  const bar = element("div", { class: "bar" }, element("h2", {}, title), controls);
  return element("section", { id, style: `--span: ${span}` }, bar, children);
}

export function note(...children) {
  return element("p", { class: "note" }, children);
}

/** `options` are pairs of a value and a label. */
export function choice(id, label, options, change) {
  const rows = options.map(([value, text]) => element("option", { value }, text));
  return element("select", { id, "aria-label": label, title: label, change }, rows);
}

/** The first `textColumns` hold words, and the others numbers. */
export function table(headings, rows, textColumns = 1) {
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell, i) => element(tag, { class: i < textColumns ? "text" : undefined }, cell)),
    );
  const body = rows.map((cells) => row("td", cells));
  const whole = element("table", {}, element("thead", {}, row("th", headings)), element("tbody", {}, body));
  return element("div", { class: "scroll" }, whole);
}

export function titled(title, ...children) {
  return element("div", {}, element("h3", {}, title), children);
}

export function header(title, facts) {
  document.title = `${title} · fulgor`;
  return element(
    "header",
    {},
    element("h1", {}, `fulgor · ${title}`),
    facts.map((fact) => element("span", {}, fact)),
  );
}

/** One card for the warnings of a result, and one for its notes. */
export function diagnosticCards({ warnings, notes }) {
  const listCard = (id, title, lines) => {
    if (lines.length === 0) return null;
    const items = lines.map((line) => element("li", {}, line));
    return card(id, title, 12, [], element("ul", {}, items));
  };
  const warningsCard = listCard("warnings", "Warnings", warnings);
  warningsCard?.classList.add("warning");
  return [warningsCard, listCard("notes", "Notes and assumptions", notes)];
}
