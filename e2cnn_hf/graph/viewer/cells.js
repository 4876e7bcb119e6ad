// A value under its column: as text, and as the content of a cell.

const TERM_COLUMNS = new Set(
  "role status part change direction strength reason caution source note before after".split(" "),
);
const LABEL_COLUMNS = new Set(["predicate", "type"]);
const moneyFormat = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const stakeFormat = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });

/** A number stays one, so that a spreadsheet can add it up. */
function plainValue(column, value) {
  if (value === null || typeof value === "number") return value ?? "";
  if (value instanceof Linked) return plainValue(column, value.value);
  if (value instanceof Map) return detailsOf(value);
  if (Array.isArray(value)) return listed(value.map((each) => plainValue(column, each)));
  if (typeof value !== "string") return String(value);
  return TERM_COLUMNS.has(column) ? term(value) : LABEL_COLUMNS.has(column) ? glossed(value) : value;
}

function shownValue(column, value) {
  if (typeof value !== "number") return plainValue(column, value);
  if (/year|page/.test(column)) return String(value);
  return (column === "amount" ? moneyFormat : column.endsWith("stake") ? stakeFormat : countFormat).format(value);
}

function detailsOf(attributes) {
  return [...attributes].map(([name, value]) => `${heading(name)} ${shownValue(name, value)}`).join(" · ");
}

/** A value that leads somewhere. */
class Linked {
  constructor(value, target) {
    this.value = value;
    this.target = target;
  }
}

/** A company opens on the year of the row that names it, if it has a report of that year. */
function addressInYear(party, year) {
  const hasYear = party.subject?.profiles.some((profile) => profile.year === year);
  return partyAddress(party, { year: hasYear ? year : null });
}

function partyLink(party, year) {
  if (!party.hasPage) return party.name;
  return html("a", { href: addressInYear(party, year), lang: "zh" }, party.name);
}

function cellContent(column, value, year) {
  if (value instanceof Party) return partyLink(value, year);
  if (value instanceof Linked) return html("a", { href: value.target }, shownValue(column, value.value));
  if (Array.isArray(value)) return separated(value.map((each) => cellContent(column, each)), isChinese ? "、" : ", ");
  const text = shownValue(column, value);
  if (value instanceof StatedNone) return html("em", {}, text);
  const isState = text && (column === "status" || column === "change");
  return isState ? html("span", { class: "state", "data-state": value }, text) : text;
}

/** A row of `control` without a name is the report's statement that there is none. */
class StatedNone {
  constructor(row) {
    this.role = row.get("role");
  }

  toString() {
    return say(this.role === "parent" ? "No controlling shareholder" : "No actual controller");
  }
}
