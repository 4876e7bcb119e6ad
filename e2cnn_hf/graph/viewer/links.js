// The page of the whole graph, as far as it links companies.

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
  const drawn = links.slice(0, count);
  const drawing = links.length > 0 && [
    remark(
      say("Companies are on the left, and the parties that link them on the right. A line opens its evidence."),
      drawn.some(([party]) => party.caution) && say("A dashed line rests on a merge that may be wrong."),
    ),
    linksChart(drawn),
    legend(drawn.map(([party]) => party).concat(issuers)),
    heldBack("links", count, links.length, FIRST_SHARED),
  ];
  const shown = ["name", "strength", "issuer", "subject", "predicate", "object", "caution", "year"];
  return [
    pageHeading(title),
    chartSection("links", say("Whole graph"), controls, drawing || remark(say("Nothing matches."))),
    tableSection({ ...sharedParties, rows: links.flatMap(([, rows]) => rows) }, { shown }),
  ];
}
