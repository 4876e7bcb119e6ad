// The first page: the companies and their reports.

const FIRST_COMPANIES = 200;

function companyRow(party) {
  const profile = profileOf(party);
  const control = sectionOf(profile, "control")?.rows.filter((row) => row.get("role") === "controller") ?? [];
  const controllers = control.map((row) => row.get("name") ?? new StatedNone(row));
  const unread = sectionOf(profile, "unread")?.rows ?? [];
  const isUnknown = !controllers.length && unread.some((row) => row.get("part") === "controller");
  return new Row({
    name: party,
    stock_code: party.code || null,
    years: yearsOf(party).map((year) => new Linked(year, partyAddress(party, { year }))),
    controller: isUnknown ? say("(not read)") : controllers,
    unread: unread.length ? new Linked(unread.length, partyAddress(party, { section: "unread" })) : null,
  });
}

function reportsSection(rows) {
  const withLink = ({ values }) => {
    const target = address({ page: "facts", options: { document: values.document } });
    return new Row({ ...values, facts: new Linked(values.facts, target) });
  };
  const settings = { shown: reports.columns, first: FIRST_COMPANIES, hasEvidence: false };
  return tableSection({ ...reports, rows: rows.map(withLink) }, settings);
}

function startPage() {
  const rows = data.subjects.map(({ node }) => companyRow(parties[node]));
  const totals = [
    say("{count} {company|companies}", { count: rows.length }),
    say("{count} {report|reports}", { count: reports.rows.length }),
    say("{count} {fact|facts}", { count: facts.length }),
    data.isPartial && say("an extract of a larger graph"),
  ];
  const columns = ["name", "stock_code", "years", "controller", "unread"];
  const empty = say("The graph has no report yet.");
  return [
    pageHeading(say("Companies and reports")),
    html("p", { class: "details" }, totals.filter(Boolean).map((total) => html("span", {}, total))),
    tableSection({ name: "companies", title: "Companies", columns, rows }, { first: FIRST_COMPANIES, empty }),
    reports.rows.length > 0 && reportsSection(reports.rows),
  ];
}
