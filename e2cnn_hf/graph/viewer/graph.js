// The graph, unpacked from the lists that packing.py writes.

function inflated(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const data = await inflated(document.getElementById("data").textContent);

class Party {
  facts = [];
  namesakes = [];
  /** The packed profiles, of those that have any. */
  subject = null;
  merges = null;
  caution = null;

  constructor([key, name, type, aliases = [], code = "", isIssuer = 0]) {
    this.id = typeof key === "number" ? data.words[key] + name : key;
    this.name = name;
    this.type = data.words[type];
    this.aliases = aliases;
    this.code = code;
    this.isIssuer = Boolean(isIssuer);
  }

  get hasPage() {
    return this.facts.length > 0 || this.subject !== null;
  }

  toString() {
    return this.name;
  }
}

/** A table takes it as a row, through `get` and `facts`. */
class Fact {
  constructor(packed) {
    const [subject, predicate, object, sentence, source, score] = packed;
    const [text, report, page] = data.sentences[sentence];
    this.packed = packed;
    this.subject = parties[subject];
    this.predicate = data.words[predicate];
    this.object = parties[object];
    this.sentence = text;
    [this.document, this.year] = data.documents[report];
    this.page = page;
    this.source = data.words[source];
    this.score = score / 100;
  }

  /** The start and end of the subject and of the object in the sentence, which are null for an implied issuer. */
  get spans() {
    return [this.packed.slice(6, 8), this.packed.slice(8, 10)];
  }

  get attributes() {
    const attributes = new Map();
    for (let at = 10; at < this.packed.length; at += 2) {
      attributes.set(data.words[this.packed[at]], this.packed[at + 1]);
    }
    return attributes;
  }

  get facts() {
    return [this];
  }

  get(column) {
    return column === "details" ? this.attributes : this[column] ?? this.attributes.get(column) ?? null;
  }

  other(party) {
    return this.subject === party ? this.object : this.subject;
  }
}

class Row {
  constructor(values, facts = []) {
    this.values = values;
    this.facts = facts;
  }

  get(column) {
    return this.values[column] ?? null;
  }
}

function unpackAnswer([form, ...packedRows]) {
  const [name, title, columns] = data.forms[form];
  const rows = packedRows.map(([positions, ...cells]) => {
    const stated = positions.map((position) => facts[position]);
    const value = (column, at) => {
      if (at >= cells.length) return stated[0]?.[column];
      return Array.isArray(cells[at]) ? parties[cells[at][0]] : cells[at];
    };
    return new Row(Object.fromEntries(columns.map((column, at) => [column, value(column, at)])), stated);
  });
  return { name, title, columns, rows };
}

/** Of that year, or else of the year that a profile opens on. */
function profileOf({ subject }, year) {
  const of = (wanted) => subject.profiles.find((profile) => String(profile.year) === String(wanted));
  return of(year) ?? of(subject.year) ?? subject.profiles[0];
}

const yearsOf = ({ subject }) => subject.profiles.map(({ year }) => year).filter(Boolean).sort();

function sectionOf(profile, name) {
  const packed = profile.sections.find(([form]) => data.forms[form][0] === name);
  return packed && unpackAnswer(packed);
}

const sourceKind = (source) => (source === "model" || source === "correction" ? source : "table");
const isProse = (row) => row.get("source") === "model";

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const distinct = (items) => [...new Set(items)];

const parties = data.nodes.map((packed) => new Party(packed));
const facts = data.facts.map((packed) => new Fact(packed));
const reports = unpackAnswer(data.reports);
const issuerOfDocument = new Map(reports.rows.map((row) => [row.get("document"), row.get("name")]));

for (const fact of facts) {
  fact.subject.facts.push(fact);
  fact.object.facts.push(fact);
}
for (const subject of data.subjects) parties[subject.node].subject = subject;
for (const [position, merges] of data.merges) parties[position].merges = merges;
for (const [position, caution] of data.cautions) parties[position].caution = caution;
for (const group of data.namesakes) {
  const people = group.map((position) => parties[position]);
  for (const person of people) person.namesakes = people;
}
