// A company's profile, its changes and its reports: answers, as tables.

const FIRST_IN_PROFILE = 25;

function withStatedNone(answer) {
  const named = (row) => new Row({ ...row.values, name: row.get("name") ?? new StatedNone(row) }, row.facts);
  return answer.name === "control" ? { ...answer, rows: answer.rows.map(named) } : answer;
}

function profileTab(party, profile) {
  const answers = profile.sections.map(unpackAnswer).map(withStatedNone);
  if (!answers.length) return remark(say("The graph has nothing of this year."));
  const entry = (answer) => {
    const count = html("span", { class: "count" }, answer.rows.length);
    return html("a", { href: addressWith({ section: answer.name }), "data-jump": true }, titleOf(answer), count);
  };
  const whose = html("p", {}, [party.name, profile.year].filter(Boolean).join(" · "));
  const contents = html("nav", { class: "contents", "aria-label": say("Sections") }, whose, answers.map(entry));
  const tables = answers.map((answer) => tableSection(answer, { year: profile.year, first: FIRST_IN_PROFILE }));
  return html("div", { class: "profile" }, contents, html("div", {}, tables));
}

/** A missing section must not pass for an empty one. */
function unreadWarning(party, profile) {
  const unread = sectionOf(profile, "unread");
  if (!unread) return null;
  const parts = [...grouped(unread.rows, (row) => row.get("status"))].map(([status, rows]) => {
    const names = listed(rows.map((row) => term(row.get("part"))));
    return html("span", {}, say("{status}: {names}.", { status: capitalised(term(status)), names }));
  });
  const href = partyAddress(party, { year: profile.year, section: "unread" });
  return html("p", { class: "warning" }, html("a", { href, "data-jump": true }, titleOf(unread)), parts);
}

function changesTab(party) {
  const tables = party.subject.changes.map(([[before, after], packed]) => {
    const title = say("Changes from {before} to {after}", { before, after });
    const answer = { ...unpackAnswer(packed), name: `changes${after}`, title };
    return tableSection(answer, { empty: say("Nothing changed.") });
  });
  return [remark(say("Only tables that were read whole in both reports are compared.")), tables.reverse()];
}

function reportsTab(party) {
  const own = reports.rows.filter((row) => row.get("name") === party);
  const shown = ["year", "document", "part", "status", "rows", "page", "note"];
  return [reportsSection(own), tableSection(unpackAnswer(party.subject.parts), { shown, hasEvidence: false })];
}
