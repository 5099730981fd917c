// The open questions and the blueprint's pieces, in tabs with the review page's findings and changes.

function thumbnail(number, fallback = "") {
  if (number === null) return element("span", { class: "icon", "aria-hidden": true }, fallback);
  return element("img", { class: "icon", src: page.live.images[number], alt: "" });
}

/** While the pointer or the focus is on it, these are marked in the pictures. */
function pointsAt(made, nodes, layers) {
  const mark = () => isOwnView() && update({ hovered: nodes.map(nodeAt).filter(Boolean), pointed: layersAt(layers) });
  const unmark = () => update({ hovered: [], pointed: [] });
  for (const type of ["pointerenter", "focusin"]) made.addEventListener(type, mark);
  for (const type of ["pointerleave", "focusout"]) made.addEventListener(type, unmark);
  return made;
}

function twoLines(first, second) {
  const path = element("span", { class: "path", title: first }, element("bdi", { dir: "ltr" }, first));
  return element("span", { class: "words" }, path, element("small", { title: second }, second));
}

function optionButton(question, { id, layers, confidence, reason, image }) {
  const words = twoLines(layers.join(" + ") || "No layer", `${Math.round(confidence * 100)}%: ${reason}`);
  const button = element("button", { type: "button", class: "row" }, thumbnail(image, "∅"), words);
  button.addEventListener("click", () => send({ action: "answer", question: question.id, option: id }));
  return pointsAt(button, [question.node], layers);
}

function questionCard(question) {
  const title = element("h3", {}, thumbnail(question.image), question.question);
  const options = question.options.map((option) => optionButton(question, option));
  return element("article", { class: "card note" }, pointsAt(title, [question.node], []), ...options);
}

function pieceRow(piece) {
  const name = `${piece.target}: ${piece.roles.join(", ")}`;
  const toggle = element("input", { type: "checkbox", role: "switch", "aria-label": name });
  toggle.checked = piece.on;
  toggle.addEventListener("click", (event) => {
    event.preventDefault(); // The server's answer sets it.
    send({ action: "switch", line: piece.line, on: !piece.on });
  });
  const detail = piece.roles.join(", ") + (piece.source && ` ← ${piece.source}`);
  const words = twoLines(piece.target === "." ? ". (the root)" : piece.target, detail);
  const pick = element("button", { type: "button" }, words);
  pick.addEventListener("click", () => {
    if (!isOwnView()) openView(0);
    update({ selected: nodeAt(piece.nodes[0]) ?? null, picked: layersAt(piece.layers) });
  });
  const line = element("small", { title: piece.comment || `Line ${piece.line}` }, String(piece.line));
  const made = element("li", { class: piece.on ? "row" : "row off" }, toggle, pick, line);
  return pointsAt(made, piece.nodes, piece.layers);
}

const pieceRows = () => [...byId("pieces").querySelectorAll("li")];

function filterPieces() {
  const wanted = byId("piece-filter").value.trim().toLowerCase();
  for (const made of pieceRows()) made.hidden = !made.textContent.toLowerCase().includes(wanted);
}

function markPieces() {
  const lines = [...rolesOf(chosenNode()).values()];
  pieceRows().forEach((made, index) => made.classList.toggle("current", lines.includes(page.live.pieces[index].line)));
  byId("pieces").querySelector(".current")?.scrollIntoView({ block: "nearest" });
}

function buildSidebar() {
  const { questions, pieces } = page.live;
  const focused = pieceRows().findIndex((made) => made.contains(document.activeElement));
  const answering = byId("questions").contains(document.activeElement);
  fill(byId("questions"), questions.map(questionCard));
  fill(byId("pieces").querySelector("ul"), pieces.map(pieceRow));
  filterPieces();
  const next = answering ? byId("questions").querySelector("button") : pieceRows()[focused]?.querySelector("input");
  next?.focus({ preventScroll: true });
}

/** A refusal opens the findings, and the last answer the pieces. */
function showTabs() {
  const { questions, pieces } = page.live;
  const counts = { questions, pieces, findings: page.findings };
  const { tab } = byId("tabs").elements;
  for (const input of tab) input.nextElementSibling.textContent = counts[input.value]?.length ?? page.changes;
  tab[0].parentElement.hidden = !questions.length;
  if (!page.ok) tab.value = "findings";
  else if (tab.value === "questions" && !questions.length) tab.value = "pieces";
}

function startSidebar() {
  watch(["live"], showTabs);
  watch(["live"], buildSidebar);
  byId("tabs").addEventListener("change", () => byId("lists").scrollTo(0, 0));
  watch(["selected"], markPieces);
  byId("piece-filter").addEventListener("input", filterPieces);
}
