// The list of changed nodes, and the links in the finding cards.

const GLYPHS = { added: "+", removed: "−", position: "↔", size: "↔", prefab: "▣" };
/** By node, in the list's order. */
let rows = new Map();

function rowIcon(node) {
  const art = node.changes.find((change) => change.art?.after)?.art.after;
  if (art) return element("img", { class: "icon", src: page.images[art.image], alt: "", loading: "lazy" });
  const glyph = node.changes.map((change) => GLYPHS[change.field]).find(Boolean);
  return element("span", { class: "icon", "aria-hidden": true }, node.kind === "label" ? "T" : (glyph ?? "•"));
}

function row(node, index) {
  const [, parents, name] = node.path.match(/^(.*[^\\]\/)?(.*)$/s);
  const path = element("bdi", { dir: "ltr" }, parents, element("b", {}, node.path === "." ? ". (the root)" : name));
  const fields = [...new Set(node.changes.map((change) => change.field))].join(", ");
  const words = element(
    "span",
    { class: "words" },
    element("span", { class: "path" }, path),
    element("small", {}, fields),
  );
  return element(
    "div",
    { class: "row", role: "option", id: `node-${index}`, "data-index": index },
    rowIcon(node),
    words,
  );
}

function buildRows() {
  rows = new Map(state.view.nodes.flatMap((node, index) => (node.changes.length ? [[node, row(node, index)]] : [])));
  fill(byId("changes"), rows.values());
  filterRows();
}

function filterRows() {
  const wanted = byId("filter").value.trim().toLowerCase();
  for (const made of rows.values()) made.hidden = !made.textContent.toLowerCase().includes(wanted);
}

function markRow() {
  const [list, chosen] = [byId("changes"), rows.get(state.selected)];
  list.querySelector('[aria-selected="true"]')?.removeAttribute("aria-selected");
  list.setAttribute("aria-activedescendant", chosen?.id ?? "");
  chosen?.setAttribute("aria-selected", true);
  chosen?.scrollIntoView({ block: "nearest" });
}

function stepSelection(by) {
  const shown = [...rows].filter(([, made]) => !made.hidden).map(([node]) => node);
  const next = Math.max(0, Math.min(shown.length - 1, shown.indexOf(state.selected) + by));
  if (shown.length) update({ selected: shown[next] });
}

function startChanges() {
  const list = byId("changes");
  const nodeOf = (event) => state.view.nodes[event.target.closest(".row")?.dataset.index];
  watch(["view"], buildRows);
  watch(["selected"], markRow);
  byId("filter").addEventListener("input", filterRows);
  list.addEventListener("click", (event) => update({ selected: nodeOf(event) ?? null }));
  list.addEventListener("pointerover", (event) => update({ hovered: [nodeOf(event)].filter(Boolean) }));
  list.addEventListener("pointerleave", () => update({ hovered: [] }));
  list.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    stepSelection(by);
  });
}

/** Pointing at a card marks all that it names, and each name selects its node or layer. */
function startFindings() {
  for (const card of document.querySelectorAll("[data-finding]")) {
    const finding = page.findings[card.dataset.finding];
    const view = page.views[finding.view];
    const named = finding.parts.filter((part) => part.list).map((part) => view[part.list][part.index]);
    card.addEventListener("pointerenter", () => update({ hovered: view === state.view ? named : [] }));
    card.addEventListener("pointerleave", () => update({ hovered: [] }));
    card.addEventListener("click", (event) => {
      const link = event.target.closest("a")?.dataset;
      if (!link) return;
      event.preventDefault();
      if (view !== state.view) openView(finding.view);
      update({ selected: view[link.list][link.index] });
    });
  }
}
