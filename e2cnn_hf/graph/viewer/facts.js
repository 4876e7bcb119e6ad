// Lists of facts, and their filters.

/** What each filter compares. Around a party, the type is the other end's. */
function factFilters(party) {
  const ends = (fact) => (party ? [fact.other(party)] : [fact.subject, fact.object]);
  return [
    { name: "type", valuesOf: (fact) => ends(fact).map((end) => end.type), words: glossed },
    { name: "predicate", valuesOf: (fact) => [fact.predicate], words: glossed },
    { name: "source", valuesOf: (fact) => [sourceKind(fact.source)], words: term },
    { name: "of", label: "year", valuesOf: (fact) => (fact.year ? [String(fact.year)] : []), words: String },
    ...(party ? [] : [{ name: "document", valuesOf: (fact) => [fact.document], words: String }]),
  ];
}

function holdsText(fact, text) {
  fact.searched ??= folded([fact.subject.name, fact.object.name, fact.sentence].join("\0"));
  return fact.searched.includes(text);
}

/** The facts that pass the address's filters, and the controls that set them. */
function filteredFacts(all, party) {
  const filters = factFilters(party);
  const applied = filters.filter(({ name }) => option(name));
  const text = folded(option("text"));
  const passes = (fact) =>
    applied.every(({ name, valuesOf }) => valuesOf(fact).includes(option(name))) && (!text || holdsText(fact, text));
  const controls = filters.map(({ name, label = name, valuesOf, words }) => {
    const values = distinct(all.flatMap(valuesOf)).sort(collator.compare);
    return choiceFilter(name, heading(label), values.map((value) => [value, words(value)]));
  });
  const names = [...filters.map(({ name }) => name), "text"];
  return { passed: all.filter(passes), controls: filterBar(names, controls, textFilter("text", say("Contains"))) };
}

function factsSection(all, party) {
  const { passed, controls } = filteredFacts(all, party);
  const triple = ["subject", "predicate", "object"];
  const columns = [...triple, ...data.attributes, "score", ...data.evidence];
  const answer = { name: "facts", title: "Facts", columns, rows: passed };
  return tableSection(answer, { shown: [...triple, "details", "year"], above: controls });
}

const factsPage = () => [pageHeading(say("All facts")), factsSection(facts)];
