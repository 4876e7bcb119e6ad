// The whole graph, as far as it links companies: the companies on the left, the parties that they share on the right.

const FIRST_SHARED = 40;
const HIDDEN_AT_FIRST = "nominee";

let sharedParties;

const hiddenStrengths = () => (option("hide") || HIDDEN_AT_FIRST).split(",").filter((each) => each !== "none");

function strengthFilter(strength, count) {
  const hidden = hiddenStrengths();
  const toggled = hidden.includes(strength) ? hidden.filter((each) => each !== strength) : [...hidden, strength];
  const onchange = () => go(addressWith({ hide: toggled.join(",") || "none" }));
  const box = html("input", { type: "checkbox", checked: !hidden.includes(strength), "data-key": strength, onchange });
  const swatch = html("i", { "data-strength": strength });
  return html("label", { class: "check" }, box, swatch, `${capitalised(term(strength))} (${count})`);
}

/** Each shared party with its rows, if they still join two companies. */
function shownLinks(rows) {
  const hidden = hiddenStrengths();
  const byParty = grouped(rows.filter((row) => !hidden.includes(row.get("strength"))), (row) => row.get("name"));
  const isChosen = (party) => !option("company") || party.id === option("company");
  return [...byParty].filter(([party, own]) => {
    const ends = [...own.map((row) => row.get("issuer")), ...(party.isIssuer ? [party] : [])];
    return ends.length > 1 && ends.some(isChosen);
  });
}

/** Parties of the same companies come together, which keeps the lines short. */
function inDrawingOrder(links) {
  const waiting = new Set(links);
  const ordered = [];
  const issuersOf = ([, rows]) => rows.map((row) => row.get("issuer"));
  const linksOf = grouped(links.flatMap((link) => issuersOf(link).map((issuer) => [issuer, link])), ([each]) => each);
  for (const start of waiting) {
    // A set's loop also visits what is added to it meanwhile.
    const reached = new Set(issuersOf(start));
    for (const issuer of reached) {
      for (const [, link] of linksOf.get(issuer).filter(([, each]) => waiting.delete(each))) {
        ordered.push(link);
        issuersOf(link).forEach((each) => reached.add(each));
      }
    }
  }
  return ordered;
}

/** Each as near to its wanted height as the others and the chart's foot allow. */
function spread(wanted, step, height) {
  const placed = [...wanted].sort(([, a], [, b]) => a - b);
  let least = step / 2;
  return new Map(
    placed.map(([party, y], at) => {
      const place = Math.min(Math.max(y, least), height - (placed.length - at - 0.5) * step);
      least = place + step;
      return [party, place];
    }),
  );
}

function linksChart(links) {
  const width = chartWidth();
  const boxWidth = Math.min(300, 0.37 * width);
  const boxHeight = boxWidth < 200 ? 58 : 40;
  const rows = links.flatMap(([, own]) => own);
  const byIssuer = grouped(rows, (row) => row.get("issuer"));
  const height = Math.max(links.length, byIssuer.size) * (boxHeight + 10);
  const right = new Map(inDrawingOrder(links).map(([party], at) => [party, ((at + 0.5) * height) / links.length]));
  const middleOf = (own) => own.reduce((sum, row) => sum + right.get(row.get("name")), 0) / own.length;
  const left = spread([...byIssuer].map(([issuer, own]) => [issuer, middleOf(own)]), boxHeight + 10, height);

  // The lines of one box leave it side by side, so that each can be pointed at.
  const ports = (groups, centres, others, otherEnd) =>
    new Map(
      [...groups].flatMap(([party, own]) => {
        const inOrder = [...own].sort((a, b) => others.get(a.get(otherEnd)) - others.get(b.get(otherEnd)));
        const gap = Math.min(10, (boxHeight - 8) / own.length);
        return inOrder.map((row, at) => [row, centres.get(party) + (at - (own.length - 1) / 2) * gap]);
      }),
    );
  const [starts, ends] = [ports(byIssuer, left, right, "name"), ports(links, right, left, "issuer")];
  const line = (row, attributes) => {
    const words = ["subject", "predicate", "object"].map((column) => plainValue(column, row.get(column))).join(" ");
    const path = svg("path", { d: curve(boxWidth + 1, starts.get(row), width - boxWidth - 1, ends.get(row)) });
    return svg("a", attributes, svg("title", {}, words), path);
  };
  // All the wide margins lie under all the lines, so a click on a line is never taken by another's margin.
  const margin = (row) => ({ href: citation("links", row).href, class: "margin", tabindex: -1, "aria-hidden": true });
  const stroke = (row) => ({ ...citation("links", row), class: "link", "data-strength": row.get("strength") });
  const boxes = (centres, x) =>
    [...centres].map(([party, y]) => partyBox(party, { x, y: y - boxHeight / 2, width: boxWidth, height: boxHeight }));
  citable.set("links", rows);
  const lines = [rows.map((row) => line(row, margin(row))), rows.map((row) => line(row, stroke(row)))];
  return chart(say("Links between companies"), width, height, lines, boxes(left, 1), boxes(right, width - boxWidth - 1));
}

function linksPage() {
  sharedParties ??= unpackAnswer(data.links);
  const title = say("Links between companies");
  if (!sharedParties.rows.length) return [pageHeading(title), remark(say("No party is named by two companies."))];
  const byStrength = grouped(sharedParties.rows, (row) => row.get("strength"));
  const strengths = data.strengths.filter((strength) => byStrength.has(strength));
  const issuers = parties.filter((party) => party.isIssuer && party.hasPage);
  const controls = filterBar(
    ["company", "hide"],
    choiceFilter("company", heading("issuer"), issuers.map((party) => [party.id, party.name])),
    strengths.map((strength) => strengthFilter(strength, byStrength.get(strength).length)),
  );
  const links = shownLinks(sharedParties.rows);
  const count = shownCount("links", FIRST_SHARED);
  const drawing = links.length > 0 && [
    remark(say("Companies are on the left, and the parties that link them on the right. A line opens its evidence.")),
    linksChart(links.slice(0, count)),
    legend(links.map(([party]) => party).concat(issuers)),
    heldBack("links", count, links.length, FIRST_SHARED),
  ];
  const shown = ["name", "strength", "issuer", "subject", "predicate", "object", "year"];
  return [
    pageHeading(title),
    chartSection("links", say("Whole graph"), controls, drawing || remark(say("Nothing matches."))),
    tableSection({ ...sharedParties, rows: links.flatMap(([, rows]) => rows) }, { shown }),
  ];
}
