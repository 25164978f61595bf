"use strict";
const byId = (id) => document.getElementById(id);
const { texts, triples, nodes } = JSON.parse(byId("data").textContent);
const PAGE = 100, EDGES = 24, CONTEXT = 3000;
let shown = [], first = 0, node = null, split = { text: -1, characters: [] };
for (const triple of triples) triple.search = triple.cells.join(" ").toLowerCase();

function add(parent, tag, text, attributes = {}) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  if (text) element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function highlight(triple) {
  const [id, text, shift] = texts[triple.text], pane = byId("text");
  // Offsets count code points, and JavaScript's strings do not.
  if (split.text !== triple.text) split = { text: triple.text, characters: Array.from(text) };
  const slice = (start, end) => split.characters.slice(start, end).join("");
  const marks = Object.entries(triple.marks).flatMap(([kind, pieces]) => pieces.map(([a, b]) => [a - shift, b - shift, kind]));
  const kindAt = (at) => marks.find(([a, b, kind]) => a <= at && at < b && kind !== "qualifier") || marks.find(([a, b]) => a <= at && at < b);
  const cuts = [...new Set(marks.flatMap(([a, b]) => [a, b]))].sort((a, b) => a - b);
  const edges = [Math.max(cuts[0] - CONTEXT, 0), ...cuts, cuts.at(-1) + CONTEXT];
  pane.replaceChildren();
  add(pane, "h2", `Document ${id}`);
  edges.slice(1).forEach((end, i) => {
    const mark = i > 0 && kindAt(edges[i]);
    add(pane, mark ? "mark" : "span", slice(edges[i], end), mark ? { class: mark[2] } : {});
  });
  pane.scrollTop = pane.querySelector("mark").offsetTop - pane.offsetTop - 120;
}

function layOut(places, edges) {
  for (let heat = 30; heat > 0.3; heat *= 0.98) {
    for (const a of places.values()) {
      a.dx = (340 - a.x) * 0.09; a.dy = (170 - a.y) * 0.2;
      for (const b of places.values()) {
        const x = (a.x - b.x) / 2, y = a.y - b.y, push = 330 / (x * x + y * y + 1);
        a.dx += x * push; a.dy += y * push;
      }
    }
    for (const edge of edges) {
      const [a, b] = edge.nodes.map((n) => places.get(n));
      const x = b.x - a.x, y = b.y - a.y, pull = 0.5 * (1 - 110 / (Math.hypot(x, y) + 1));
      a.dx += x * pull; a.dy += y * pull; b.dx -= x * pull; b.dy -= y * pull;
    }
    for (const a of places.values()) {
      const scale = Math.min(1, heat / (Math.hypot(a.dx, a.dy) + 0.01));
      a.x = Math.min(615, Math.max(65, a.x + a.dx * scale));
      a.y = Math.min(328, Math.max(24, a.y + a.dy * scale));
    }
  }
}

function drawGraph(edges) {
  const svg = byId("graph"), places = new Map(), short = (s) => (s.length > 24 ? s.slice(0, 23) + "…" : s);
  for (const n of edges.flatMap((edge) => edge.nodes)) {
    const turn = places.size * 0.5;
    if (!places.has(n)) places.set(n, { x: 340 + (90 + 9 * turn) * Math.cos(turn), y: 170 + (50 + 4 * turn) * Math.sin(turn) });
  }
  layOut(places, edges);
  svg.replaceChildren();
  add(add(svg, "marker", "", { id: "arrow", viewBox: "0 0 8 8", refX: 14, refY: 4, markerWidth: 8, markerHeight: 8, orient: "auto" }), "path", "", { d: "M0 0L8 4L0 8z", fill: "#8c959f" });
  const drawn = {};
  for (const edge of edges) {
    const [a, b] = edge.nodes.map((n) => places.get(n)), group = add(svg, "g");
    const line = (drawn[edge.nodes] = (drawn[edge.nodes] ?? -1) + 1);
    add(group, "path", "", { d: `M${a.x} ${a.y}L${b.x} ${b.y}`, stroke: edge.asserted ? "#8c959f" : "#a333c8", "stroke-dasharray": edge.asserted ? "" : "4", "marker-end": "url(#arrow)" });
    add(group, "text", short(edge.cells[1]), { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 + 3 + 11 * line, class: "label" });
    group.onmouseenter = () => highlight(edge);
  }
  for (const [n, { x, y }] of places) {
    const group = add(svg, "g", "", { class: "node" }), [name, label] = nodes[n];
    add(group, "circle", "", { cx: x, cy: y, r: 5, fill: n === node ? "#cf222e" : label ? "#1f6feb" : "#8c959f" });
    add(group, "text", short(name), { x, y: y - 9 });
    add(group, "title", `${name}${label ? ` (${label})` : ""}. Click to see only its triples, and again to see all.`);
    group.onclick = () => { node = node === n ? null : n; filter(); };
  }
}

function draw() {
  const body = byId("triples").tBodies[0], rows = shown.slice(first, first + PAGE);
  body.replaceChildren();
  for (const triple of rows) {
    const row = add(body, "tr", "", { tabindex: 0 });
    for (const cell of triple.cells) add(row, "td", cell);
    add(row, "td", triple.confidence.toFixed(2), { class: "number" });
    row.onmouseenter = row.onfocus = () => highlight(triple);
  }
  byId("count").textContent = shown.length ? `${first + 1}–${first + rows.length} of ${shown.length} triples; the graph shows the first ${Math.min(EDGES, rows.length)}` : "No triples";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= shown.length;
  drawGraph(rows.slice(0, EDGES));
  if (rows.length) highlight(rows[0]);
}

function filter() {
  const terms = byId("search").value.toLowerCase().split(/\s+/), least = +byId("confidence").value, plain = byId("asserted").checked;
  byId("threshold").textContent = least;
  shown = triples.filter((t) => t.confidence >= least && (t.asserted || !plain) && (node === null || t.nodes.includes(node)) && terms.every((term) => t.search.includes(term)));
  first = 0;
  draw();
}

for (const id of ["search", "confidence", "asserted"]) byId(id).oninput = () => { node = null; filter(); };
byId("previous").onclick = () => { first -= PAGE; draw(); };
byId("next").onclick = () => { first += PAGE; draw(); };
filter();
