// What the charts are drawn from. A label is cut to its own box, and boxes do not meet, so labels never overlap.

const LINE_HEIGHT = 17;
const NAME_SIZE = 13;
const TAG_SIZE = 12;
const KINDS = {
  issuer: "company with reports",
  company: "other organisation",
  person: "person",
  term: "place, business or product",
};
const ruler = document.createElement("canvas").getContext("2d");
const characterWidths = new Map();

function textWidth(text, size) {
  let width = 0;
  for (const character of text) {
    if (!characterWidths.has(character)) {
      ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
      characterWidths.set(character, ruler.measureText(character).width / 100);
    }
    width += characterWidths.get(character) * size;
  }
  return width;
}

/** At most `most` lines. The last ends in an ellipsis if the text goes on. */
function wrapped(text, width, most, size = NAME_SIZE) {
  const lines = [""];
  const fits = (line) => textWidth(line, size) <= width;
  const pieces = text.match(/[!-~]+|./gsu) ?? [];
  for (const piece of pieces.flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece.trim());
  }
  if (lines.length <= most) return lines;
  const last = [...(lines[most - 1] + lines[most])];
  while (last.length && !fits(`${last.join("")}…`)) last.pop();
  return [...lines.slice(0, most - 1), `${last.join("")}…`];
}

/** So that no line is left with one character. */
function evenlyWrapped(text, width, most) {
  const lines = wrapped(text, width, most);
  const narrower = Math.min(width, textWidth(text, NAME_SIZE) / lines.length + NAME_SIZE);
  const even = wrapped(text, narrower, Infinity);
  return even.length === lines.length ? even : lines;
}

function kindOf(party) {
  if (party.isIssuer) return "issuer";
  return party.id.startsWith("person:") ? "person" : party.id.startsWith("term:") ? "term" : "company";
}

function textBox(text, { x, y, width, height }, kind, link = {}) {
  const lines = evenlyWrapped(text, width - 16, Math.floor((height - 6) / LINE_HEIGHT));
  const top = y + height / 2 - ((lines.length - 1) * LINE_HEIGHT) / 2;
  return svg(
    link.href ? "a" : "g",
    { ...link, class: `box ${kind}` },
    svg("title", {}, text),
    svg("rect", { x, y, width, height, rx: 5 }),
    lines.map((line, at) => svg("text", { x: x + width / 2, y: top + at * LINE_HEIGHT }, line)),
  );
}

function partyBox(party, frame, { year, kind = "" } = {}) {
  const link = party.hasPage && kind !== "centre" ? { href: addressInYear(party, year) } : {};
  return textBox(party.name, frame, `${kindOf(party)} ${kind}`, link);
}

/** A few words on a line, centred on the point. */
function tag(text, x, y, room, attributes = {}) {
  const [words] = wrapped(text, room - 14, 1, TAG_SIZE);
  const width = textWidth(words, TAG_SIZE) + 14;
  return svg(
    attributes.href ? "a" : "g",
    { class: "tag", ...attributes },
    svg("title", {}, text),
    svg("rect", { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 }),
    svg("text", { x, y }, words),
  );
}

const wire = (path, kind = "") => svg("path", { d: path, class: `wire ${kind}` });
const arrowDown = (x, y) => svg("path", { d: `M${x} ${y}l-4 -7h8z`, class: "arrow" });

/** Charts are drawn to the page's width, not scaled, so their text keeps its size. */
function chartWidth() {
  const view = document.getElementById("view");
  const { paddingLeft, paddingRight } = getComputedStyle(view);
  return Math.max(260, view.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - 26);
}

function chart(label, width, height, ...layers) {
  const attributes = { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label };
  return svg("svg", attributes, layers);
}

function chartSection(name, title, ...content) {
  const bar = html("div", { class: "bar" }, html("h2", {}, title));
  return html("section", { class: "card", "data-section": name, "aria-label": title, tabindex: -1 }, bar, content);
}

function legend(boxes) {
  const kinds = distinct(boxes.filter(Boolean).map(kindOf)).sort();
  return html("p", { class: "legend" }, kinds.map((kind) => html("span", { class: kind }, term(KINDS[kind]))));
}
