// The page of a company, a person or anything else that a fact names.

const partiesById = new Map(parties.map((party) => [party.id, party]));

/** A company's id becomes its stock code once a report gives one, and an older address has its name. */
function partyWithId(id) {
  const hadId = (party) => [party.name, ...party.aliases].some((name) => `company:${folded(name)}` === id);
  return partiesById.get(id) ?? parties.find((party) => party.code && hadId(party));
}

/** The companies whose reports name it, which tell namesakes apart. */
const namedBy = (party) => distinct(party.facts.map(({ document }) => issuerOfDocument.get(document) ?? document));

function partiesSection(name, title, found) {
  const rowOf = (party) => {
    const names = { name: party, stock_code: party.code || null, aliases: party.aliases };
    return new Row({ ...names, type: party.type, named_by: namedBy(party), facts: party.facts.length });
  };
  const columns = ["name", "type", "stock_code", "aliases", "named_by", "facts"];
  return tableSection({ name, title, columns, rows: found.map(rowOf) });
}

function factsTab(party) {
  const others = party.subject ? [] : party.namesakes.filter((person) => person !== party);
  const merges = party.merges && unpackAnswer(party.merges);
  return [
    factsSection(party.facts, party),
    others.length > 0 && partiesSection("possible_matches", "Possible matches: the same name, not merged", others),
    merges?.rows.length > 0 && tableSection(merges),
  ];
}

/** Those that are `yearly` show one year's profile. */
function tabsOf({ subject }) {
  const tabs = [
    subject && { name: "profile", words: "Profile", draw: profileTab, yearly: true },
    subject && { name: "ownership", words: "Ownership chart", draw: ownershipTab, yearly: true },
    subject?.changes.length && { name: "changes", words: "Changes", draw: changesTab },
    !subject && { name: "facts", words: "Facts", draw: factsTab },
    { name: "neighbourhood", words: "Neighbourhood", draw: neighbourhoodTab },
    subject && { name: "facts", words: "Facts", draw: factsTab },
    subject?.parts.length > 1 && { name: "reports", words: "Reports", draw: reportsTab },
  ];
  return tabs.filter(Boolean);
}

function switchOf(kind, label, choices) {
  const link = ({ words, href, isCurrent }) =>
    html("a", { href, "aria-current": isCurrent && "true", "data-key": `${kind}.${words}` }, words);
  return html("nav", { class: kind, "aria-label": label }, choices.map(link));
}

function yearSwitch(party, profile) {
  const choices = yearsOf(party).map((year) => {
    return { words: year, href: addressWith({ year, section: null }), isCurrent: year === profile.year };
  });
  return choices.length > 0 && switchOf("years", heading("company_year"), choices);
}

function partyPage() {
  const party = partyWithId(here.id);
  if (!party) return missingPage();
  const tabs = tabsOf(party);
  const tab = tabs.find(({ name }) => name === option("tab")) ?? tabs[0];
  const profile = tab.yearly && profileOf(party, option("year"));
  const choice = (each) => {
    const href = partyAddress(party, { year: option("year"), tab: each === tabs[0] ? null : each.name });
    return { words: say(each.words), href, isCurrent: each === tab };
  };
  const details = [
    party.code && html("span", { class: "code" }, party.code),
    html("span", {}, glossed(party.type)),
    party.aliases.length > 0 && html("span", {}, say("Also called {names}", { names: listed(party.aliases) })),
  ];
  const switches = [switchOf("tabs", say("Views"), tabs.map(choice)), profile && yearSwitch(party, profile)];
  const lacksYear = profile && option("year") && option("year") !== String(profile.year);
  return [
    pageHeading(html("span", { lang: "zh" }, party.name)),
    html("p", { class: "details" }, details),
    party.caution && html("p", { class: "warning" }, capitalised(term(party.caution))),
    html("div", { class: "switches" }, switches),
    lacksYear && html("p", { class: "warning" }, say("The graph has no report of {year}.", { year: option("year") })),
    profile && unreadWarning(party, profile),
    tab.draw(party, profile),
  ];
}

function missingPage() {
  return [pageHeading(say("Not in this graph")), remark(say("The address names nothing here. Try the search."))];
}
