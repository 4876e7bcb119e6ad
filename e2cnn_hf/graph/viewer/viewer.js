// The page's state: the filters, the search, and which node is in the middle.

const FIRST_SHOWN = 52;
const MOST_MATCHES = 12;
const COLOURS = { 公司企业: "#2f6fde", 业务: "#e8890c", 产品: "#2b9a5b", 行业: "#8e55d6", 地域: "#12a3b5", 人员: "#d6457a" };

const byId = (id) => document.getElementById(id);
const distinct = (values) => [...new Set(values)].sort();
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

function loadGraph() {
  const { nodes, edges: packed, sentences: rows } = JSON.parse(byId("data").textContent);
  const sentences = rows.map(([text, document, year, page]) => ({ text, document, year, page }));
  const types = distinct(nodes.map((node) => node.type));
  const colours = new Map(types.map((type, index) => [type, Object.hasOwn(COLOURS, type) ? COLOURS[type] : `hsl(${137 * index} 60% 45%)`]));
  for (const node of nodes) {
    const searched = [node.name, node.stock_code, ...node.aliases].map(folded);
    Object.assign(node, { edges: [], colour: colours.get(node.type), searched });
  }
  const pairs = new Map();
  const edges = packed.map(([source, predicate, target, evidence]) => {
    const pair = `${source} ${target}`;
    pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    const edge = { source: nodes[source], predicate, target: nodes[target], parallel: pairs.get(pair) };
    edge.evidence = evidence.map(([number, score, ...offsets]) => {
      return { sentence: sentences[number], score, subject: offsets.slice(0, 2), object: offsets.slice(2) };
    });
    edge.evidence.sort((a, b) => b.score - a.score);
    edge.source.edges.push(edge);
    edge.target.edges.push(edge);
    return edge;
  });
  nodes.sort((a, b) => b.edges.length - a.edges.length);
  return { nodes, edges, sentences, colours };
}

const graph = loadGraph();
const issuers = graph.nodes.filter((node) => node.is_issuer);
const drawing = new Drawing(byId("graph"), byId("scene"), { onNode: goTo, onEdge: choose });
const visited = [issuers[0] ?? graph.nodes[0] ?? null]; // null is the whole graph
let showsAll = false;

function goTo(node) {
  if (node !== visited.at(-1)) visited.push(node);
  showsAll = false;
  draw();
}

function choose(edge) {
  drawing.choose(edge);
  byId("panel").replaceChildren(...describeEdge(edge));
  byId("panel").scrollTop = 0;
}

function applyFilters() {
  const relations = new Set([...document.querySelectorAll("#relations :checked")].map((box) => box.value));
  const [year, least] = [byId("year").value, Number(byId("score").value)];
  byId("least").textContent = `≥ ${least.toFixed(2)}`;
  const passes = ({ score, sentence }) => score >= least && (!year || String(sentence.year ?? "unknown") === year);
  for (const edge of graph.edges) {
    edge.shown = relations.has(edge.predicate) ? edge.evidence.filter(passes) : [];
    edge.score = edge.shown[0]?.score ?? 0;
  }
  draw();
}

function draw() {
  const centre = visited.at(-1);
  const edges = (centre ?? graph).edges.filter((edge) => edge.shown.length);
  const total = graph.edges.filter((edge) => edge.shown.length).length;
  drawing.shapes.clear();
  byId("back").hidden = visited.length === 1;
  byId("whole").hidden = !centre;
  byId("more").hidden = !centre || showsAll || edges.length <= FIRST_SHOWN;
  if (!centre) {
    drawing.wholeGraph(edges, layOutWholeGraph(edges, issuers));
    byId("status").textContent = counted(total, "fact");
    byId("panel").replaceChildren(make("p", {}, "Scroll to zoom, drag to move, and click a node or an edge."));
    return;
  }
  const group = (edge) => `${edge.source === centre} ${edge.predicate} ${edge.target.type}`;
  const byGroup = (a, b) => group(a).localeCompare(group(b)) || b.score - a.score;
  const strength = (edge) => edge.score + Math.log(edge.shown.length) / 10;
  const strongest = [...edges].sort((a, b) => strength(b) - strength(a)).slice(0, showsAll ? undefined : FIRST_SHOWN);
  drawing.neighbourhood(centre, layOutNeighbourhood(centre, strongest.sort(byGroup)));
  byId("more").textContent = `Show all ${edges.length}`;
  const part = strongest.length < edges.length ? `The strongest ${strongest.length} of ` : "";
  byId("status").textContent = `${part}${counted(edges.length, "fact")} here, ${total.toLocaleString("en")} in all`;
  byId("panel").replaceChildren(...describeNode(centre, edges.sort(byGroup), choose));
}

function search() {
  const query = folded(byId("search").value);
  const found = query ? graph.nodes.filter((node) => node.searched.some((name) => name.includes(query))) : [];
  found.sort((a, b) => b.searched.includes(query) - a.searched.includes(query));
  const buttons = found.slice(0, MOST_MATCHES).map((node) => {
    const onclick = () => (byId("matches").replaceChildren(), goTo(node));
    return make("button", { onclick }, dot(node.colour), node.name, " ", make("small", {}, counted(node.edges.length, "fact")));
  });
  byId("matches").replaceChildren(...(query && !found.length ? [make("p", {}, "No such name.")] : buttons));
}

for (const relation of distinct(graph.edges.map((edge) => edge.predicate))) {
  byId("relations").append(make("label", {}, make("input", { type: "checkbox", value: relation, checked: "" }), relation));
}
for (const year of distinct(graph.sentences.map((sentence) => String(sentence.year ?? "unknown")))) {
  byId("year").append(make("option", {}, year));
}
for (const [type, colour] of graph.colours) byId("legend").append(make("span", {}, dot(colour), type));
for (const id of ["relations", "year", "score"]) byId(id).addEventListener("change", applyFilters);
byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing) byId("matches").querySelector("button")?.click();
});
byId("back").addEventListener("click", () => (visited.pop(), goTo(visited.at(-1))));
byId("whole").addEventListener("click", () => goTo(null));
byId("more").addEventListener("click", () => ((showsAll = true), draw()));
applyFilters();
