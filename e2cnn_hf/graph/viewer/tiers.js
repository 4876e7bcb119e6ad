// A chart in tiers: groups of boxes above and below one party, in rows that join a trunk down the middle.
//
// A group is { caption, items, more }. An item is { party or text, label, link, kind, owners },
// where `link` opens the evidence, and `owners` are the items that stand on top of it.

const GUTTER = 22;
const STUB = 36;
const INDENT = 14;

const stackSize = (item) => 1 + (item.owners ?? []).reduce((sum, owner) => sum + stackSize(owner), 0);

class Tiers {
  wires = [];
  shapes = [];
  y = 8;

  constructor(width, year) {
    this.width = width;
    this.year = year;
    this.middle = width / 2;
    // An even number leaves the trunk a gutter.
    this.columns = Math.max(2, 2 * Math.floor(width / 390));
    this.boxWidth = Math.min(240, (width - 4 - GUTTER * (this.columns - 1)) / this.columns);
    this.boxHeight = this.boxWidth < 170 ? 60 : 44;
  }

  draw(label, centre, above, below) {
    const joints = above.flatMap((group) => this.group(group, true));
    this.y += joints.length ? 30 : 0;
    const width = Math.min(340, this.width - 8);
    const frame = { x: this.middle - width / 2, y: this.y, width, height: 52 };
    this.shapes.push(partyBox(centre, frame, { kind: "centre" }));
    if (joints.length) this.wires.push(wire(`M${this.middle} ${joints[0]}V${this.y}`), arrowDown(this.middle, this.y));
    this.y += frame.height;
    const ends = below.flatMap((group) => this.group(group, false));
    if (ends.length) this.wires.push(wire(`M${this.middle} ${frame.y + frame.height}V${ends.at(-1)}`));
    return chart(label, this.width, this.y + 10, this.wires, this.shapes);
  }

  /** Returns the heights at which its rows join the trunk. */
  group({ caption, items, more }, isAbove) {
    const joints = [];
    if (caption) this.note(caption, { class: "tag caption" });
    for (let at = 0; at < items.length; at += this.columns) {
      const row = items.slice(at, at + this.columns);
      joints.push(isAbove ? this.rowAbove(row) : this.rowBelow(row));
    }
    if (more) this.note(more.text, more.link);
    return joints;
  }

  note(text, attributes) {
    this.shapes.push(tag(text, this.middle, this.y + 26, this.width, attributes));
    this.y += 36;
  }

  /** A lone box may stand on the trunk only at the very top. */
  lefts(count, mayCentre) {
    const slots = count === 1 && mayCentre ? 1 : count + (count % 2);
    const first = this.middle - (slots * (this.boxWidth + GUTTER) - GUTTER) / 2;
    return Array.from({ length: count }, (_, at) => first + at * (this.boxWidth + GUTTER));
  }

  rowAbove(items) {
    const lefts = this.lefts(items.length, this.shapes.length === 0);
    const bus = this.y + 14 + Math.max(...items.map(stackSize)) * (this.boxHeight + STUB);
    items.forEach((item, at) => {
      const top = bus - STUB - this.boxHeight;
      this.stack(item, lefts[at], top, this.boxWidth);
      const kind = item.kind === "none" ? "absent" : "";
      this.wires.push(wire(`M${lefts[at] + this.boxWidth / 2} ${top + this.boxHeight}V${bus}H${this.middle}`, kind));
    });
    return (this.y = bus);
  }

  rowBelow(items) {
    const bus = this.y + 14;
    const top = bus + STUB + 4;
    this.lefts(items.length, false).forEach((x, at) => {
      const centre = x + this.boxWidth / 2;
      this.wires.push(wire(`M${this.middle} ${bus}H${centre}V${top}`), arrowDown(centre, top));
      this.item(items[at], { x, y: top, width: this.boxWidth, height: this.boxHeight }, bus + 18);
    });
    this.y = top + this.boxHeight;
    return bus;
  }

  /** Several owners of one box are indented, so that the wires of the upper ones pass beside the lower ones. */
  stack(item, x, y, width) {
    this.item(item, { x, y, width, height: this.boxHeight }, y + this.boxHeight + 15);
    const owners = item.owners ?? [];
    const indent = owners.length > 1 ? Math.min(INDENT, width / 12) : 0;
    const [centre, rail, step] = [x + (width + indent) / 2, x + indent / 2, this.boxHeight + STUB];
    let top = y - step;
    owners.forEach((owner, at) => {
      const foot = top + this.boxHeight;
      this.stack(owner, x + indent, top, width - indent);
      const way = at ? `V${foot + 30}H${rail}V${y}` : `V${y}`;
      this.wires.push(wire(`M${centre} ${foot}${way}`), arrowDown(at ? rail : centre, y));
      top -= stackSize(owner) * step;
    });
  }

  item({ party, text, label, link, kind }, frame, labelY) {
    const box = party ? partyBox(party, frame, { year: this.year, kind }) : textBox(text, frame, kind);
    this.shapes.push(box, tag(label, frame.x + frame.width / 2, labelY, frame.width, link));
  }
}
