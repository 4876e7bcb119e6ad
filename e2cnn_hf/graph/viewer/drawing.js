// Draws, pans and zooms. Every name goes into the page as a text node, and never as markup.

const SVG_TAGS = ["g", "path", "circle", "text", "tspan", "title"];
const LONGEST_LABEL = 15;

function make(tag, attributes, ...children) {
  const { onclick, ...plain } = attributes;
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS(document.getElementById("graph").namespaceURI, tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(plain)) element.setAttribute(name, value);
  if (onclick) element.addEventListener("click", onclick);
  for (const child of children.flat()) element.append(child);
  return element;
}

function shortened(name) {
  const characters = Array.from(name);
  return characters.length > LONGEST_LABEL ? characters.slice(0, LONGEST_LABEL - 1).join("") + "…" : name;
}

class Drawing {
  constructor(svg, scene, { onNode, onEdge }) {
    Object.assign(this, { svg, scene, onNode, onEdge, x: 0, y: 0, scale: 1, shapes: new Map() });
    svg.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    svg.addEventListener("pointerdown", () => (this.dragged = 0));
    svg.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      this.dragged += Math.abs(movementX) + Math.abs(movementY);
      this.move(this.x + movementX, this.y + movementY, this.scale);
    });
    // A drag that ends on a node is not a click on it.
    svg.addEventListener("click", (event) => this.dragged > 4 && event.stopPropagation(), true);
    addEventListener("resize", () => this.fit());
  }

  neighbourhood(centre, places) {
    const edges = places.map(({ edge, side, x, y }) => {
      const [inner, bend, outer] = [side * 12, side * 90, x - side * 7];
      const straight = side * 150;
      const path = edge.source === centre
        ? `M${inner} 0C${bend} 0 ${bend * 0.7} ${y} ${straight} ${y}H${outer}`
        : `M${outer} ${y}H${straight}C${bend * 0.7} ${y} ${bend} 0 ${inner} 0`;
      const direction = edge.source === centre ? "" : side > 0 ? "← " : " →";
      const label = side > 0 ? direction + edge.predicate : edge.predicate + direction;
      return this.edge(edge, path, make("text", { x: x - side * 52, y, "text-anchor": "middle" }, label));
    });
    const nodes = places.map(({ node, side, x, y }) => {
      const further = node.edges.filter((edge) => edge.shown.length && edge.source !== centre && edge.target !== centre);
      const note = further.length ? make("tspan", {}, ` +${further.length}`) : "";
      const label = make("text", { x: side * 11, "text-anchor": side > 0 ? "start" : "end" }, shortened(node.name), note);
      return this.node(node, x, y, 6, label);
    });
    const title = make("text", { y: -26, "text-anchor": "middle" }, shortened(centre.name));
    this.show([...edges, ...nodes, this.node(centre, 0, 0, 12, title, "hub")], 0.8);
  }

  wholeGraph(edges, places) {
    const lines = edges.map((edge) => {
      const [from, to] = [places.get(edge.source), places.get(edge.target)];
      const short = 1 - 12 / Math.hypot(to.x - from.x, to.y - from.y);
      // Two relations between one pair bend apart, so that each can be clicked.
      const bend = 0.12 * edge.parallel;
      const [dx, dy] = [(to.x - from.x) * short, (to.y - from.y) * short];
      return this.edge(edge, `M${from.x} ${from.y}q${dx / 2 - bend * dy} ${dy / 2 + bend * dx} ${dx} ${dy}`, "");
    });
    const nodes = [...places].sort(([, a], [, b]) => a.isHub - b.isHub).map(([node, { x, y, isHub }]) => {
      const label = make("text", { y: isHub ? 38 : 24, "text-anchor": "middle" }, shortened(node.name));
      return this.node(node, x, y, isHub ? 20 : 11, label, isHub ? "hub" : "");
    });
    this.show([...lines, ...nodes], 0);
  }

  node(node, x, y, radius, label, kind = "") {
    const attributes = { class: `node ${kind}`, transform: `translate(${x} ${y})`, onclick: () => this.onNode(node) };
    const circle = make("circle", { r: radius, fill: node.colour });
    return make("g", attributes, circle, label, make("title", {}, `${node.name} (${node.type})`));
  }

  edge(edge, d, label) {
    const width = 1 + Math.min(Math.log2(edge.shown.length), 3) / 2;
    const line = make("path", { class: "line", d, "stroke-width": width, "marker-end": "url(#arrow)" });
    const attributes = { class: "edge", onclick: () => this.onEdge(edge) };
    const shape = make("g", attributes, make("path", { class: "reach", d }), line, label);
    this.shapes.set(edge, shape);
    return shape;
  }

  choose(edge) {
    this.scene.querySelector(".chosen")?.classList.remove("chosen");
    this.shapes.get(edge)?.classList.add("chosen");
  }

  show(shapes, smallestScale) {
    this.smallestScale = smallestScale;
    this.scene.replaceChildren(make("g", {}, shapes));
    this.move(0, 0, 1);
    this.fit();
  }

  fit() {
    const [box, view] = [this.scene.getBBox(), this.svg.getBoundingClientRect()];
    const fitsWidth = Math.min((view.width - 30) / box.width, 1.15);
    const scale = Math.min(fitsWidth, Math.max((view.height - 80) / box.height, this.smallestScale));
    this.move(view.width / 2 - (box.x + box.width / 2) * scale, view.height / 2 - (box.y + box.height / 2) * scale, scale);
  }

  zoom(event) {
    event.preventDefault();
    const view = this.svg.getBoundingClientRect();
    const [x, y] = [event.clientX - view.left, event.clientY - view.top];
    const factor = Math.min(Math.max(this.scale * Math.exp(-event.deltaY / 500), 0.01), 4) / this.scale;
    this.move(x - (x - this.x) * factor, y - (y - this.y) * factor, this.scale * factor);
  }

  move(x, y, scale) {
    Object.assign(this, { x, y, scale });
    this.scene.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.scene.classList.toggle("far", scale < 0.55);
    this.scene.style.setProperty("--label-scale", Math.max(1, Math.round(3.2 / scale) / 4));
  }
}
