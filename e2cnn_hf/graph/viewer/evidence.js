// The evidence of a row: the link to it, and the panel with its documents, pages and sentences.

/** The rows on screen that have evidence, by the table or chart that shows them. */
const citable = new Map();

/** The places that a row names itself. A change has one on each side. */
function placesOf(row) {
  const placeOn = (side) => Object.fromEntries(data.evidence.map((column) => [column, row.get(column + side)]));
  return ["", "_before", "_after"].map(placeOn).filter((place) => place.document);
}

/** Its facts, and the places of which this file has no fact. */
function quotesOf(row) {
  const isQuoted = ({ document, sentence }) =>
    row.facts.some((fact) => fact.document === document && (!sentence || fact.sentence === sentence));
  return [...placesOf(row).filter((place) => !isQuoted(place)), ...row.facts];
}

/** A digest of what the row says, so that an old address never opens another row's evidence. */
function digestOf(row) {
  const values = row instanceof Fact ? [row.subject, row.predicate, row.object] : Object.values(row.values);
  // Nothing translated may enter it, and no id: the reader may have another language, and a later graph.
  const said = values.map((value) => (value instanceof Object ? value.name : value));
  const [{ document, page, sentence } = {}] = row.facts;
  const text = [...said, document, page, sentence].join("\n");
  let [first, second] = [0x811c9dc5, 0];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = (second * 31 + text.charCodeAt(at)) % 46649;
  }
  return (first >>> 0).toString(36) + second.toString(36);
}

/** The attributes of a link that opens it. The row must be among `citable`'s of that scope. */
function citation(scope, row) {
  const key = `${scope}.${digestOf(row)}`;
  return { href: addressWith({ evidence: key }), "data-evidence": key, "data-key": key };
}

const pageLabel = (page) => (page === null ? say("Source") : say("p. {page}", { page }));

function evidenceLink(scope, row) {
  const quotes = quotesOf(row);
  if (!quotes.length) return null;
  const first = (!row.get("document") && row.facts[0]) || quotes[0];
  const more = row.facts.length > 1 && html("small", {}, ` +${row.facts.length - 1}`);
  const isFromTable = !first.source || sourceKind(first.source) === "table";
  const title = [first.document, first.year].filter(Boolean).join(" · ");
  return [
    !isFromTable && html("span", { class: "state" }, term(first.source)),
    html("a", { ...citation(scope, row), class: "cite", title }, pageLabel(first.page), more),
  ];
}

function markedSentence(sentence, spans) {
  // The offsets count characters, where a JavaScript string counts UTF-16 units.
  const characters = Array.from(sentence);
  const known = spans.map(([start, end], side) => ({ start, end, side })).filter(({ start }) => start !== null);
  const cuts = distinct([0, characters.length, ...known.flatMap(({ start, end }) => [start, end])]);
  cuts.sort((a, b) => a - b);
  // Of a name within another, the inner one shows.
  known.sort((a, b) => a.end - a.start - (b.end - b.start));
  return cuts.slice(1).map((end, at) => {
    const text = characters.slice(cuts[at], end).join("");
    const span = known.find((each) => each.start <= cuts[at] && end <= each.end);
    return span ? html("mark", { class: span.side ? "object" : "subject" }, text) : text;
  });
}

/** For a sentence that comes without offsets. */
function spansOfNames(sentence, row) {
  const named = Object.values(row.values).filter((value) => value instanceof Party);
  return named.map(({ name, aliases }) => {
    const written = [name, ...aliases].find((each) => sentence.includes(each));
    const start = written ? Array.from(sentence.slice(0, sentence.indexOf(written))).length : null;
    return [start, written ? start + Array.from(written).length : null];
  });
}

function claimOf(fact) {
  const end = (side) => html("span", { class: side }, partyLink(fact[side], fact.year));
  const predicate = html("span", { class: "predicate" }, glossed(fact.predicate));
  return html("p", { class: "claim" }, end("subject"), predicate, end("object"));
}

function originOf({ source, score }) {
  if (source === "model") return say("From prose, read by the model (score {score})", { score: score.toFixed(2) });
  return source === "correction" ? say("Added by a correction") : say("Table: {part}", { part: term(source) });
}

function quotation(quote, row) {
  const { document, year, page, sentence, source } = quote;
  const isFact = quote instanceof Fact;
  const spans = sentence && (isFact ? quote.spans : spansOfNames(sentence, row));
  const implies = isFact && source !== "correction" && spans.some(([start]) => start === null);
  const place = [
    html("strong", {}, document),
    page !== null && html("strong", {}, pageLabel(page)),
    year && say("report of {year}", { year }),
    source && originOf(quote),
    implies && say("the unmarked party is implied by the report"),
  ];
  const words = sentence && html("blockquote", { lang: "zh" }, markedSentence(sentence, spans));
  const caption = html("figcaption", {}, separated(place.filter(Boolean), " · "));
  return html("figure", {}, isFact && claimOf(quote), words, caption);
}

function evidencePanel(key) {
  const [, scope, digest] = key.match(/^(.*)\.(.*)$/s) ?? [];
  const row = citable.get(scope)?.find((each) => digestOf(each) === digest);
  const quotes = row ? quotesOf(row).sort((a, b) => (b.year ?? 0) - (a.year ?? 0)) : [];
  const count = quotes.length > 1 && html("span", { class: "count" }, quotes.length);
  const close = html("a", { href: addressWith({}), class: "button" }, say("Close"), " ", html("kbd", {}, "Esc"));
  return [
    html("div", { class: "bar" }, html("h2", {}, heading("evidence"), count), close),
    quotes.map((quote) => quotation(quote, row)),
    !row && remark(say("This view has no such evidence. The graph may have changed since the address was made.")),
  ];
}
