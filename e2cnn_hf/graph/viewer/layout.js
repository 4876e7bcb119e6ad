// Where the nodes go. Nothing is simulated, so 5,000 edges lay out at once, and the same way every time.

const ROW = 24;
const REACH = 230;

// A node in the middle, and each of its facts on a line of its own to the left or right, so that no label overlaps.
function layOutNeighbourhood(centre, edges) {
  const rightCount = Math.ceil(edges.length / 2);
  return edges.map((edge, index) => {
    const side = index < rightCount ? 1 : -1;
    const [row, rows] = side > 0 ? [index, rightCount] : [index - rightCount, edges.length - rightCount];
    const spacing = rightCount > 14 ? ROW : 1.6 * ROW;
    const node = edge.source === centre ? edge.target : edge.source;
    return { edge, node, side, x: side * REACH, y: (row - (rows - 1) / 2) * spacing };
  });
}

// Each node joins the nearest issuer, or else the busiest node that it can reach, and circles it.
function layOutWholeGraph(edges, issuers) {
  const neighbours = new Map(issuers.map((node) => [node, []]));
  for (const { source, target } of edges) {
    for (const [one, other] of [[source, target], [target, source]]) {
      if (!neighbours.has(one)) neighbours.set(one, []);
      neighbours.get(one).push(other);
    }
  }
  const hubOf = new Map();
  const clusters = new Map();
  const spread = (hubs) => {
    const queue = [...hubs];
    for (const hub of hubs) hubOf.set(hub, hub), clusters.set(hub, [hub]);
    for (const node of queue) {
      for (const next of neighbours.get(node)) {
        if (hubOf.has(next)) continue;
        hubOf.set(next, hubOf.get(node));
        clusters.get(hubOf.get(node)).push(next);
        queue.push(next);
      }
    }
  };
  spread(issuers);
  const busiestFirst = [...neighbours.keys()].sort((a, b) => neighbours.get(b).length - neighbours.get(a).length);
  for (const node of busiestFirst) if (!hubOf.has(node)) spread([node]);
  return packClusters([...clusters.values()].sort((a, b) => b.length - a.length));
}

function packClusters(clusters) {
  const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  const radius = (count) => 48 * Math.sqrt(count);
  const diameters = clusters.map((cluster) => 2 * radius(cluster.length) + 90);
  const width = 1.3 * Math.sqrt(diameters.reduce((area, diameter) => area + diameter ** 2, 0));
  const places = new Map();
  let [left, top, rowHeight] = [0, 0, 0];
  clusters.forEach((cluster, number) => {
    const diameter = diameters[number];
    if (left + diameter > width) [left, top, rowHeight] = [0, top + rowHeight, 0];
    cluster.forEach((node, index) => {
      const x = left + diameter / 2 + radius(index) * Math.cos(index * GOLDEN_ANGLE);
      const y = top + diameter / 2 + radius(index) * Math.sin(index * GOLDEN_ANGLE);
      places.set(node, { x, y, isHub: index === 0 && (node.is_issuer || cluster.length > clusters[0].length / 8) });
    });
    left += diameter;
    rowHeight = Math.max(rowHeight, diameter);
  });
  return places;
}
