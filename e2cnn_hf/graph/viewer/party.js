// The page of a company, a person or anything else that a fact names.

const partiesById = new Map(parties.map((party) => [party.id, party]));

/** The companies whose reports name it, which tell namesakes apart. */
const namedBy = (party) => distinct(party.facts.map((fact) => issuerOfDocument.get(fact.document) ?? fact.document));

function partiesSection(name, title, found) {
  const rowOf = (party) => {
    const { type, aliases, code, facts } = party;
    return new Row({ name: party, type, stock_code: code || null, aliases, named_by: namedBy(party), facts: facts.length });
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
  const years = party.subject.profiles.map(({ year }) => year).filter(Boolean).sort();
  const choice = (year) => ({ words: year, href: addressWith({ year, section: null }), isCurrent: year === profile.year });
  return years.length > 0 && switchOf("years", heading("company_year"), years.map(choice));
}

function partyPage() {
  const party = partiesById.get(here.id);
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
  const lacksYear = profile && option("year") && option("year") !== String(profile.year);
  return [
    pageHeading(html("span", { lang: "zh" }, party.name)),
    html("p", { class: "details" }, details),
    html("div", { class: "switches" }, switchOf("tabs", say("Views"), tabs.map(choice)), profile && yearSwitch(party, profile)),
    lacksYear && html("p", { class: "warning" }, say("The graph has no report of {year}.", { year: option("year") })),
    profile && unreadWarning(party, profile),
    tab.draw(party, profile),
  ];
}

function missingPage() {
  return [pageHeading(say("Not in this graph")), remark(say("The address names nothing here. Try the search."))];
}
