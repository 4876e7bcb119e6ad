// The side panel: a node's facts, or an edge's sentences.

const MOST_LISTED = 300;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const dot = (colour) => make("span", { class: "dot", style: `background: ${colour}` });

function describeNode(node, edges, onEdge) {
  const details = [node.type, node.stock_code, ...node.aliases].filter(Boolean).join(" · ");
  const facts = edges.slice(0, MOST_LISTED).map((edge) => {
    const isSubject = edge.source === node;
    const other = isSubject ? edge.target : edge.source;
    const words = isSubject ? [`${edge.predicate} `, dot(other.colour), other.name] : [dot(other.colour), `${other.name} ${edge.predicate} →`];
    return make("button", { class: "fact", onclick: () => onEdge(edge) }, words, " ", make("small", {}, edge.score.toFixed(2)));
  });
  const advice = edges.length ? "Click a fact to read the sentences that state it." : "No fact passes the filters.";
  return [make("h2", {}, node.name), make("small", {}, details), make("p", {}, advice), make("div", { lang: "zh" }, facts)];
}

function describeEdge(edge) {
  const quotes = edge.shown.map((evidence) => {
    const { document: name, year, page } = evidence.sentence;
    const place = [name, year, page && `page ${page}`, `score ${evidence.score.toFixed(2)}`].filter(Boolean).join(" · ");
    return make("blockquote", {}, make("p", { lang: "zh" }, highlighted(evidence, edge)), make("small", {}, place));
  });
  const heading = make("h2", { lang: "zh" }, `${edge.source.name} → ${edge.predicate} → ${edge.target.name}`);
  return [heading, make("small", {}, counted(quotes.length, "sentence")), make("div", {}, quotes)];
}

function highlighted({ sentence, subject, object }, edge) {
  // The offsets count characters, where a JavaScript string counts UTF-16 units.
  const characters = Array.from(sentence.text);
  // An implied issuer has no offsets.
  const spans = [[...subject, edge.source], [...object, edge.target]].filter(([first]) => first !== null).sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  const cuts = [...new Set([0, ...subject, ...object, characters.length])].filter((cut) => cut !== null).sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const text = characters.slice(cuts[index], end).join("");
    const span = spans.find(([first, last]) => first <= cuts[index] && end <= last);
    return span ? make("mark", { style: `background: color-mix(in srgb, ${span[2].colour} 28%, white)` }, text) : text;
  });
}
