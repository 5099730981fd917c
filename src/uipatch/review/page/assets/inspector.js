// The selected node: each change, its old and new sprite with their borders, and the blueprint's lines behind them.

const COLOUR = /^#[0-9A-F]{6}([0-9A-F]{2})?$/;

function spriteFigure({ image, size: [width, height], border: [left, top, right, bottom] }) {
  const guides = [
    left && `M${left} 0V${height}`,
    right && `M${width - right} 0V${height}`,
    top && `M0 ${top}H${width}`,
    bottom && `M0 ${height - bottom}H${width}`,
  ].filter(Boolean);
  const picture = element("img", { src: page.images[image], alt: "" });
  const lines = overlay([width, height], element("path", { d: guides.join("") }));
  return [
    element("div", { class: "sprite", style: `--ratio: ${width / height}` }, picture, lines),
    element("small", {}, `${width} × ${height}`),
    guides.length &&
      element("small", { title: "Left, top, right, bottom" }, `border ${left} ${top} ${right} ${bottom}`),
  ];
}

function valueParts(field, value) {
  if (value === null) return [element("small", {}, "none")];
  if (typeof value === "object") {
    const parts = Object.values(value).map((part) => valueParts(field, part));
    return parts.length
      ? parts.flatMap((part, i) => (i ? [field === "size" ? " × " : ", ", ...part] : part))
      : ["empty"];
  }
  if (field === "text") return [`“${value}”`];
  if (COLOUR.test(value)) return [element("span", { class: "swatch", style: `background: ${value}` }), value];
  return [["prefab", "font"].includes(field) ? fileName(value) : String(value)];
}

const fileName = (path) => element("span", { title: path }, String(path).split("/").pop());

function valueCell(field, value, art) {
  const parts = art ? [...spriteFigure(art), element("small", {}, fileName(value))] : valueParts(field, value);
  return element("div", { class: "value" }, ...parts);
}

function changeRow({ field, detail, old, new: now, art }) {
  return element(
    "div",
    { class: "change" },
    element("span", { class: "field" }, detail ? `${field} (${detail})` : field),
    valueCell(field, old, art?.before),
    element("span", { class: "arrow" }, "→"),
    valueCell(field, now, art?.after),
  );
}

/** A piece runs from its line to the last that is indented further. */
function pieceLines(lines, first) {
  const indent = (line) => line.search(/\S/);
  const depth = indent(lines[first - 1] ?? "");
  const end = lines.findIndex((line, index) => index >= first && indent(line) <= depth);
  return lines
    .slice(first - 1, end < 0 ? undefined : end)
    .map((line, index) => numberedLine(line.slice(depth), first + index));
}

function origins(changes) {
  const { blueprint } = state.view;
  return [...new Set(changes.map((change) => change.line).filter(Boolean))].flatMap((line) => {
    const sources = new Set(changes.filter((change) => change.line === line).map((change) => change.source));
    const from = [...sources].filter(Boolean).join(", ");
    const caption = element("p", { class: "origin" }, `${blueprint.name}:${line}`, from && `, from ${from}`);
    return [caption, element("pre", {}, ...pieceLines(blueprint.lines, line))];
  });
}

function description(member) {
  const rect = member.after ?? member.design ?? member.before;
  const facts = [
    member.design ? "layer of the design" : member.kind,
    rect && `${Math.round(rect[2])} × ${Math.round(rect[3])}`,
    member.visible === false && "hidden",
    member.kept && "under keep",
    member.changes?.length === 0 && (!member.before ? "new" : !member.after ? "gone" : "unchanged"),
  ];
  return facts.filter(Boolean).join(" · ");
}

function showSelected() {
  const [inspector, member] = [byId("inspector"), state.selected];
  inspector.hidden = !member;
  if (!member) return;
  const changes = member.changes ?? [];
  const close = element("button", { type: "button", "aria-label": "Close", title: "Esc" }, "×");
  close.addEventListener("click", () => update({ selected: null }));
  const title = element("div", {}, element("h3", {}, member.path), element("small", {}, description(member)));
  fill(inspector, [element("div", { class: "bar" }, title, close), ...changes.map(changeRow), ...origins(changes)]);
  inspector.scrollTop = 0;
}

function startInspector() {
  watch(["selected"], showSelected);
}
