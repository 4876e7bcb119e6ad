// A table under its title. It sorts, says how many rows it holds back, and copies and exports them all.

const FIRST_ROWS = 100;
const LONGEST_UNBROKEN = 10;
const collator = new Intl.Collator("zh", { numeric: true });

const isEvidenceColumn = (column) => data.evidence.includes(column.replace(/_(before|after)$/, ""));

/** How many of a list the address asks for. */
function shownCount(name, first) {
  const asked = option(`rows.${name}`);
  return asked === "all" ? Infinity : Math.max(first, parseInt(asked) || 0);
}

function heldBack(name, shown, total, step) {
  if (shown >= total) return null;
  const link = (rows, words) =>
    html("a", { href: addressWith({ [`rows.${name}`]: rows }), class: "button", "data-key": `rows.${name}` }, words);
  return html(
    "p",
    { class: "held-back" },
    say("{shown} of {count} shown.", { shown: countFormat.format(shown), count: total }),
    total > shown + step && link(shown + step, say("Show {count} more", { count: step })),
    link("all", say("Show all {count}", { count: total })),
  );
}

/** `order` is a column, after a minus sign if it descends. Empty cells come last either way. */
function sorted(rows, order) {
  if (!order) return rows;
  const [column, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
  return rows
    .map((row) => [plainValue(column, row.get(column)), row])
    .sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b))
    .map(([, row]) => row);
}

function headerCell(name, column, isNumeric) {
  const key = `sort.${name}`;
  const orders = isNumeric ? [`-${column}`, column] : [column, `-${column}`];
  const direction = { [column]: "ascending", [`-${column}`]: "descending" };
  const href = addressWith({ [key]: orders[orders.indexOf(option(key)) + 1] });
  const attributes = { scope: "col", class: isNumeric && "number", "aria-sort": lookUp(direction, option(key)) };
  return html("th", attributes, html("a", { href, "data-key": `${key}.${column}` }, heading(column, name)));
}

/** Empty ones are left out. The link stands for the evidence, but the year shows where it is not the page's. */
function columnsToShow({ columns, rows }, shown, year) {
  const isTelling = (column, value) => plainValue(column, value) !== "" && (column !== "year" || value !== year);
  const candidates = shown ?? columns.filter((column) => column === "year" || !isEvidenceColumn(column));
  return candidates.filter((column) => rows.some((row) => isTelling(column, row.get(column))));
}

function grid(name, columns, rows, hasEvidence) {
  const hasNumber = (column) => rows.some((row) => typeof plainValue(column, row.get(column)) === "number");
  const isNumeric = columns.map(hasNumber);
  const cell = (row, column, at) => {
    const value = row.get(column);
    const kind = isNumeric[at] ? "number" : plainValue(column, value).length > LONGEST_UNBROKEN && "long";
    return html("td", { class: kind }, cellContent(column, value, row.get("year")));
  };
  const line = (row) => {
    const evidence = hasEvidence && html("td", { class: "evidence" }, evidenceLink(name, row));
    return html("tr", {}, columns.map((column, at) => cell(row, column, at)), evidence);
  };
  const headers = [
    columns.map((column, at) => headerCell(name, column, isNumeric[at])),
    hasEvidence && html("th", { scope: "col", class: "evidence" }, heading("evidence")),
  ];
  const table = html("table", {}, html("thead", {}, html("tr", {}, headers)), html("tbody", {}, rows.map(line)));
  return html("div", { class: "scroller" }, table);
}

/**
 * `shown` are the columns on screen, if not the usual ones; an export has all of the answer's.
 * `year` is the page's, and `empty` what to say where there is no row.
 */
function tableSection(answer, { shown, year, empty, first = FIRST_ROWS, hasEvidence, above } = {}) {
  const { name, columns } = answer;
  const title = titleOf(answer);
  const rows = sorted(answer.rows, option(`sort.${name}`));
  const count = shownCount(name, first);
  citable.set(name, rows);
  const fileName = () => [document.querySelector("h1").textContent, year, title].filter(Boolean).join(" ");
  const actions = rows.length > 0 && [
    html("button", { onclick: () => copyTable({ ...answer, rows }) }, say("Copy")),
    html("button", { onclick: () => exportTable({ ...answer, rows }, fileName()) }, say("Export CSV")),
  ];
  const cites = hasEvidence ?? columns.some((column) => column.startsWith("document"));
  const body = () => grid(name, columnsToShow(answer, shown, year), rows.slice(0, count), cites);
  const total = html("span", { class: "count" }, countFormat.format(rows.length));
  return html(
    "section",
    { class: "card", "data-section": name, "aria-label": title, tabindex: -1 },
    html("div", { class: "bar" }, html("h2", {}, title, total), actions),
    above,
    rows.length ? body() : remark(empty ?? say("Nothing matches.")),
    heldBack(name, count, rows.length, 5 * FIRST_ROWS),
  );
}
