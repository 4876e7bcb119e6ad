// A party among those that its facts name: what points to it on the left, and what it points to on the right.

const FIRST_NEIGHBOURS = 6;
// A glossed predicate needs more room.
const NARROWEST_FAN = isChinese ? 840 : 1000;
const LEAF_STEP = 32;

const rankOf = (predicate) => data.predicates.indexOf(predicate);
const tablesAndLatestFirst = (a, b) => isProse(a) - isProse(b) || (b.year ?? 0) - (a.year ?? 0);

/** A group for each predicate in each direction, with a row for each neighbour. */
function neighbourGroups(party, stated, isOutgoing) {
  const ofDirection = stated.filter((fact) => (fact.subject === party) === isOutgoing).sort(tablesAndLatestFirst);
  const byPredicate = [...grouped(ofDirection, (fact) => fact.predicate)];
  return byPredicate.sort(([a], [b]) => rankOf(a) - rankOf(b)).map(([predicate, alike]) => {
    const name = `${isOutgoing ? "out" : "in"}.${predicate}`;
    const byNeighbour = grouped(alike, (fact) => fact.other(party));
    const rows = [...byNeighbour].map(([other, facts]) => new Row({ other, predicate }, facts));
    citable.set(name, rows);
    const items = rows.slice(0, shownCount(name, FIRST_NEIGHBOURS)).map((row) => {
      const [best] = row.facts;
      const kind = isProse(best) ? "prose" : "";
      return { party: row.get("other"), label: pageLabel(best.page), link: citation(name, row), kind };
    });
    const count = rows.length - items.length;
    const link = { href: addressWith({ [`rows.${name}`]: "all" }), "data-key": `rows.${name}` };
    const more = count > 0 && { text: say("Show {count} more", { count }), link };
    return { caption: `${glossed(predicate)} · ${rows.length}`, items, more };
  });
}

const groupHeight = ({ items, more }) => (items.length + Boolean(more)) * LEAF_STEP + 16;
const sideHeight = (groups) => groups.reduce((sum, group) => sum + groupHeight(group), 0);

function fan(label, party, incoming, outgoing, width) {
  const height = Math.max(sideHeight(incoming), sideHeight(outgoing), 90) + 8;
  // A long fan keeps its centre on the first screen.
  const centre = { x: width / 2, y: Math.min(height / 2, 260) };
  const [centreWidth, leafWidth, citeWidth] = [0.12 * width, 0.2 * width, 70];
  const [wires, shapes] = [[], []];
  const drawSide = (groups, sign) => {
    const out = (distance) => centre.x + sign * distance;
    const leafStart = width / 2 - leafWidth - 2;
    const forkEnd = leafStart - citeWidth;
    const [captionStart, captionEnd] = [centreWidth / 2 + 20, forkEnd - 10];
    let top = Math.max(8, centre.y - sideHeight(groups) / 2);
    for (const group of groups) {
      const middle = top + (Math.min(group.items.length, FIRST_NEIGHBOURS) * LEAF_STEP) / 2;
      wires.push(wire(`M${centre.x} ${centre.y}H${out(captionStart - 6)}V${middle}H${out(captionEnd)}`));
      const room = captionEnd - captionStart;
      shapes.push(tag(group.caption, out((captionStart + captionEnd) / 2), middle, room, { class: "tag caption" }));
      group.items.forEach((item, at) => {
        const y = top + (at + 0.5) * LEAF_STEP;
        const x = Math.min(out(leafStart), out(leafStart + leafWidth));
        wires.push(wire(`M${out(captionEnd)} ${middle}H${out(forkEnd - 4)}V${y}H${out(leafStart)}`));
        shapes.push(partyBox(item.party, { x, y: y - 13, width: leafWidth, height: 26 }, { kind: item.kind }));
        shapes.push(tag(item.label, out(leafStart - citeWidth / 2), y, citeWidth - 2, item.link));
      });
      const foot = top + (group.items.length + 0.5) * LEAF_STEP;
      const { more } = group;
      if (more) shapes.push(tag(more.text, out(leafStart + leafWidth / 2), foot, leafWidth, more.link));
      top += groupHeight(group);
    }
  };
  drawSide(incoming, -1);
  drawSide(outgoing, 1);
  const frame = { x: centre.x - centreWidth / 2, y: centre.y - 30, width: centreWidth, height: 60 };
  return chart(label, width, height, wires, partyBox(party, frame, { kind: "centre" }), shapes);
}

function neighbourhoodTab(party) {
  const { passed, controls } = filteredFacts(party.facts, party);
  const title = say("Neighbourhood");
  if (!passed.length) return chartSection("neighbourhood", title, controls, remark(say("Nothing matches.")));
  const sides = [neighbourGroups(party, passed, false), neighbourGroups(party, passed, true)];
  const width = chartWidth();
  const isWide = width >= NARROWEST_FAN;
  const drawing = isWide ? fan(title, party, ...sides, width) : new Tiers(width).draw(title, party, ...sides);
  const advice = remark(
    say(isWide ? "Facts read from left to right." : "Facts read from top to bottom."),
    say("A box opens its page, and a page number its evidence."),
    passed.some(isProse) && say("Dashed boxes are from prose, read by the model."),
  );
  const kinds = legend(passed.map((fact) => fact.other(party)));
  return chartSection("neighbourhood", title, controls, advice, drawing, kinds);
}
