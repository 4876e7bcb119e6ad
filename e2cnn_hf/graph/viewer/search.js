// Finds parties by any name or code.

/** An exact name first, then the companies with reports, then those with the most facts. */
function partiesCalled(text) {
  const namesOf = (party) => (party.searched ??= [party.name, party.code, ...party.aliases].map(folded));
  const rank = (party) => 2 * namesOf(party).includes(text) + party.isIssuer;
  return parties
    .filter((party) => party.hasPage && namesOf(party).some((name) => name.includes(text)))
    .sort((a, b) => rank(b) - rank(a) || b.facts.length - a.facts.length);
}

function searchPage() {
  const text = option("q");
  const inFacts = address({ page: "facts", options: { text } });
  return [
    pageHeading(say("Search: {text}", { text })),
    remark(html("a", { href: inFacts }, say("Look for it in the sentences too"))),
    partiesSection("matches", "Matches", folded(text) ? partiesCalled(folded(text)) : []),
  ];
}

function searchBox() {
  const search = (q) => go(address({ page: "search", options: { q } }), { replace: here.page === "search" });
  const onkeydown = (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    document.querySelector("[data-section=matches] tbody a")?.focus();
  };
  const label = say("Search a name or stock code");
  return html("input", { ...typedText(search), onkeydown, id: "search", placeholder: label, "aria-label": label });
}
