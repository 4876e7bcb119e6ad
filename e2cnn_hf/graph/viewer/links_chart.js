// Companies on the left, the parties that they share on the right, and a line for each fact that joins two.
//
// A link is a shared party and its rows.

/** Parties of the same companies come together, which keeps the lines short. */
function inDrawingOrder(links) {
  const waiting = new Set(links);
  const ordered = [];
  const issuersOf = ([, rows]) => rows.map((row) => row.get("issuer"));
  const linksOf = grouped(links.flatMap((link) => issuersOf(link).map((issuer) => [issuer, link])), ([each]) => each);
  for (const start of waiting) {
    // A set's loop also visits what is added to it meanwhile.
    const reached = new Set(issuersOf(start));
    for (const issuer of reached) {
      for (const [, link] of linksOf.get(issuer).filter(([, each]) => waiting.delete(each))) {
        ordered.push(link);
        issuersOf(link).forEach((each) => reached.add(each));
      }
    }
  }
  return ordered;
}

/** Each as near to its wanted height as the others and the chart's foot allow. */
function spread(wanted, step, height) {
  const placed = [...wanted].sort(([, a], [, b]) => a - b);
  let least = step / 2;
  return new Map(
    placed.map(([party, y], at) => {
      const place = Math.min(Math.max(y, least), height - (placed.length - at - 0.5) * step);
      least = place + step;
      return [party, place];
    }),
  );
}

/** The height at which each row's line leaves its box. They leave side by side, so that each can be pointed at. */
function ports(groups, centres, room, heightOfOtherEnd) {
  return new Map(
    [...groups].flatMap(([party, rows]) => {
      const inOrder = [...rows].sort((a, b) => heightOfOtherEnd(a) - heightOfOtherEnd(b));
      const gap = Math.min(10, room / rows.length);
      return inOrder.map((row, at) => [row, centres.get(party) + (at - (rows.length - 1) / 2) * gap]);
    }),
  );
}

/** A line, and a wider margin that makes it easy to hit. */
function linkLine(row, x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  const words = ["subject", "predicate", "object"].map((column) => plainValue(column, row.get(column))).join(" ");
  const path = `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
  const drawn = (attributes) => svg("a", attributes, svg("title", {}, words), svg("path", { d: path }));
  const link = citation("links", row);
  const kind = row.get("caution") ? "link doubtful" : "link";
  return {
    ends: [row.get("issuer"), row.get("name")],
    stroke: drawn({ ...link, class: kind, "data-strength": row.get("strength") }),
    margin: drawn({ href: link.href, class: "margin", tabindex: -1, "aria-hidden": true }),
  };
}

/** While a box is pointed at or has the focus, the lines of others fade. */
function withSpotlight(box, party, lines) {
  const fade = (isOn) => () => {
    for (const { stroke, ends } of lines) stroke.classList.toggle("faded", isOn && !ends.includes(party));
  };
  const [on, off] = [fade(true), fade(false)];
  return filled(box, { onmouseenter: on, onfocus: on, onmouseleave: off, onblur: off }, []);
}

function linksChart(links) {
  const width = chartWidth();
  const boxWidth = Math.min(300, 0.37 * width);
  const boxHeight = boxWidth < 200 ? 58 : 40;
  const step = boxHeight + 10;
  const rows = links.flatMap(([, own]) => own);
  const byIssuer = grouped(rows, (row) => row.get("issuer"));
  const height = Math.max(links.length, byIssuer.size) * step;
  citable.set("links", rows);

  const right = new Map(inDrawingOrder(links).map(([party], at) => [party, ((at + 0.5) * height) / links.length]));
  const heightOnRight = (row) => right.get(row.get("name"));
  const middleOf = (own) => own.reduce((sum, row) => sum + heightOnRight(row), 0) / own.length;
  const left = spread([...byIssuer].map(([issuer, own]) => [issuer, middleOf(own)]), step, height);
  const starts = ports(byIssuer, left, boxHeight - 8, heightOnRight);
  const ends = ports(links, right, boxHeight - 8, (row) => left.get(row.get("issuer")));

  const lines = rows.map((row) => linkLine(row, boxWidth + 1, starts.get(row), width - boxWidth - 1, ends.get(row)));
  const boxes = (centres, x) =>
    [...centres].map(([party, y]) => {
      const frame = { x, y: y - boxHeight / 2, width: boxWidth, height: boxHeight };
      return withSpotlight(partyBox(party, frame), party, lines);
    });
  // All the margins lie under all the lines, so a click on a line is never taken by another's margin.
  const layers = [lines.map(({ margin }) => margin), lines.map(({ stroke }) => stroke)];
  return chart(say("Whole graph"), width, height, layers, boxes(left, 1), boxes(right, width - boxWidth - 1));
}
