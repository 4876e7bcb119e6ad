// The ownership chart: who controls and holds a company above it, and what it holds below.

const FIRST_OWNERS = 3;

function stakeLabel(row) {
  const [direct, indirect] = [row.get("stake"), row.get("indirect_stake")];
  const percent = (stake) => `${stakeFormat.format(stake)}%`;
  const parts = [direct && percent(direct), indirect && say("{stake} indirect", { stake: percent(indirect) })];
  const unstated = sourceKind(row.get("source")) === "table" ? say("stake not stated") : term(row.get("source"));
  return parts.filter(Boolean).join(" + ") || (direct === 0 ? percent(0) : unstated);
}

/** The rows come depth first, so each owner stands on the last item one step below it. */
function stackedHolders(rows, itemOf) {
  const [holders, path] = [[], []];
  for (const row of rows) {
    const depth = (row.get("steps") ?? 1) - 1;
    path[depth] = { ...itemOf(row), owners: [] };
    (depth ? path[depth - 1].owners : holders).push(path[depth]);
  }
  return holders;
}

/** A holder's largest owners, and above each of them only the largest. */
const pruned = (item, most) => ({ ...item, owners: item.owners.slice(0, most).map((owner) => pruned(owner, 1)) });
const sizeOfAll = (items) => items.reduce((sum, item) => sum + stackSize(item), 0);

function ownershipGroups({ rows }) {
  const withRole = (...roles) => rows.filter((row) => roles.includes(row.get("role")));
  const controlling = withRole("controller", "parent").map((row) => row.get("holder"));
  const itemOf = (end) => (row) => {
    const isControlling = end === "holder" && controlling.includes(row.get(end));
    const kind = [isControlling && "controlling", isProse(row) && "prose"].filter(Boolean).join(" ");
    return { party: row.get(end), label: stakeLabel(row), link: citation("chart", row), kind };
  };
  const controlItem = (row) => {
    const none = !row.get("holder") && { text: String(new StatedNone(row)), kind: "none" };
    return { ...itemOf("holder")(row), label: term(row.get("role")), ...none };
  };
  const group = (name, items, count = items.length) => ({ caption: `${capitalised(term(name))} · ${count}`, items });

  const all = stackedHolders(withRole("shareholder", "owner"), itemOf("holder"));
  const holders = option("chains") === "all" ? all : all.map((holder) => pruned(holder, FIRST_OWNERS));
  const count = sizeOfAll(all) - sizeOfAll(holders);
  const link = { href: addressWith({ chains: "all" }) };
  const more = count > 0 && { text: say("Show {count} more {owner|owners} through others", { count }), link };
  const above = [
    { items: withRole("controller", "parent").map(controlItem) },
    { ...group("shareholders", holders), more },
  ];
  const below = [
    group("subsidiaries", withRole("subsidiary").map(itemOf("held"))),
    group("associates", withRole("associate").map(itemOf("held"))),
  ];
  return [above, below].map((groups) => groups.filter(({ items }) => items.length));
}

function ownershipTab(party, profile) {
  const answer = unpackAnswer(profile.ownership);
  const title = say("Ownership chart");
  if (!answer.rows.length) return chartSection("chart", title, remark(say("No holding was read for this year.")));
  citable.set("chart", answer.rows);
  const drawing = new Tiers(chartWidth(), profile.year).draw(title, party, ...ownershipGroups(answer));
  const advice = remark(
    say("A box opens its page, and a stake its evidence."),
    answer.rows.some(isProse) && say("Dashed boxes are from prose, read by the model."),
  );
  const kinds = legend(answer.rows.flatMap((row) => [row.get("holder"), row.get("held")]));
  return [chartSection("chart", title, advice, drawing, kinds), tableSection(answer, { year: profile.year })];
}
