// Picking layers in the design and a node in the result, and binding the one to the other.

Object.assign(state, { picked: [], pointed: [] });
/** By node path: each role, with the line of the piece that has it. */
let roles = new Map();

const designPicture = () => byId("strip").querySelector('.picture[data-side="design"]');
const chosenNode = () => (isOwnView() && state.selected?.changes ? state.selected.path : "");
const rolesOf = (path) => roles.get(path) ?? new Map();
const naturalRole = () => (state.picked[0]?.text ? "text" : "image");
const choice = (value, label = value) => element("option", { value }, label);

/** The design's picture marks layers by itself, since without a frame it lies nowhere on the prefab. */
function prepareStage() {
  const paths = ["pointed", "rim", "picked"].map((name) => element("path", { class: name }));
  designPicture()?.append(overlay(state.view.size, ...paths));
  byId("stage").classList.toggle("binding", isOwnView() && Boolean(designPicture()));
  byId("binder").hidden = !byId("stage").classList.contains("binding");
  const caption = byId("strip").querySelector('figure:has([data-side="after"]) figcaption');
  if (!page.live.patched) caption.textContent = "Reference, since the plan is refused";
}

function markLayers() {
  const marked = { pointed: state.pointed, rim: state.picked, picked: state.picked };
  for (const [name, layers] of Object.entries(marked)) {
    designPicture()?.querySelector(`.${name}`).setAttribute("d", outline("design", layers));
  }
}

/** Shown layers before hidden ones, and of each the smallest first. A group follows the layer that fills it. */
function layersUnder(event) {
  const [box, { size }] = [designPicture().getBoundingClientRect(), state.view];
  const [x, y] = [((event.clientX - box.x) / box.width) * size[0], ((event.clientY - box.y) / box.height) * size[1]];
  const area = ({ design }) => design[2] * design[3];
  return page.live.layers
    .filter(({ design: [left, top, width, height] }) => x >= left && y >= top && x < left + width && y < top + height)
    .sort((a, b) => b.visible - a.visible || area(a) - area(b) || a.group - b.group);
}

/** Before the review page's own handlers, which would pick a node there. */
function onDesign(type, handler) {
  const intercept = (event) => {
    if (!designPicture()?.contains(event.target)) return;
    event.stopPropagation();
    handler(layersUnder(event), event);
  };
  byId("stage").addEventListener(type, intercept, { capture: true });
}

let lastOnTop = null;

/** The first of those under the pointer; or, on a second click there, the one after the current. */
function nextOf(found, current) {
  const again = found[0] === lastOnTop;
  lastOnTop = found[0];
  return found[again ? (found.indexOf(current) + 1) % found.length : 0];
}

function startPicking() {
  onDesign("pointermove", ([layer]) => {
    designPicture().title = layer?.path ?? "";
    update({ pointed: layer ? [layer] : [], hovered: [] });
  });
  byId("stage").addEventListener("pointerout", () => update({ pointed: [] }));
  onDesign("click", (found, { shiftKey }) => {
    if (!found.length) return;
    const others = shiftKey ? state.picked.slice(0, found[0] === lastOnTop ? -1 : undefined) : [];
    update({ picked: [...new Set([...others, nextOf(found, state.picked.at(-1))])] });
  });
}

/** With a layer picked, the nodes that can take it come first: a button's plate before the label that covers it. */
function preferFittingNodes() {
  const pick = (event) => {
    const fits = (node) => rolesOf(node.path).has(naturalRole());
    const found = isOwnView() && state.picked.length ? nodesAt(event).sort((a, b) => fits(b) - fits(a)) : [];
    if (!found.length) return;
    event.stopPropagation();
    update({ selected: nextOf(found, state.selected) });
  };
  byId("strip").addEventListener("click", pick, { capture: true });
  byId("viewer").addEventListener("click", pick, { capture: true });
}

function fillChoices() {
  const { layer, node } = byId("binder").elements;
  roles = new Map(page.live.roles.map(([path, pairs]) => [path, new Map(pairs)]));
  const layers = page.live.layers.map(({ path, visible }) => choice(path, visible ? path : `${path} (hidden)`));
  fill(layer, [choice("", "Click a layer in the design"), ...layers]);
  fill(node, [choice("", "Click a node in the result"), ...[...roles.keys()].map((path) => choice(path))]);
  update({ picked: layersAt(state.picked.map((each) => each.path)) });
}

function fillRoles() {
  const { role } = byId("binder").elements;
  const [names, previous] = [[...rolesOf(chosenNode()).keys()], role.value];
  const stays = role.dataset.node === chosenNode() && !["text", "image"].includes(previous);
  fill(
    role,
    names.map((name) => choice(name, `as ${name}`)),
  );
  role.value = [stays && previous, naturalRole(), names[0]].find((name) => names.includes(name));
  role.dataset.node = chosenNode();
  role.hidden = !names.length;
}

/** The piece that already takes exactly the picked layers to another node. */
function movablePiece(role) {
  const paths = state.picked.map((layer) => layer.path);
  const takes = ({ layers }) => layers.length === paths.length && layers.every((path) => paths.includes(path));
  return page.live.pieces.find((piece) => piece.on && piece.roles.includes(role) && takes(piece));
}

function advice(path, line) {
  if (path && !roles.has(path)) return `${path} ${state.selected.kept ? "is under keep" : "takes no layer"}.`;
  if (state.picked.length > 1) return `As one sprite: ${state.picked.map((layer) => layer.path).join(" + ")}`;
  const piece = page.live.pieces.find((each) => each.line === line);
  if (piece && !piece.nodes.includes(path)) return `The node is in a cell of ${piece.target}: every cell follows.`;
  if (piece?.nodes.length > 1) return `Line ${line} covers ${count(piece.nodes.length, "node")}, which all follow.`;
  return "Click again for the layer or node behind. Shift-click adds a layer to the sprite.";
}

function showBinder() {
  const { layer, node, role, move, bind } = byId("binder").elements;
  const [path, line] = [chosenNode(), rolesOf(chosenNode()).get(role.value)];
  layer.value = state.picked.at(-1)?.path ?? "";
  node.value = roles.has(path) ? path : "";
  bind.disabled = !layer.value || !node.value;
  bind.textContent = line ? "Rebind" : "Bind";
  const movable = !bind.disabled && !line && movablePiece(role.value);
  Object.assign(move, { hidden: !movable, value: movable?.line, textContent: "Move its piece here" });
  move.title = movable ? `Line ${movable.line} takes this layer to ${movable.target}` : "";
  byId("binder").querySelector(".hint").textContent = advice(path, line);
}

async function showPickedArt() {
  const [art, picked] = [byId("layer-art"), state.picked];
  const { image } = picked.length ? await post({ action: "look", layers: picked.map((layer) => layer.path) }) : {};
  if (picked !== state.picked) return;
  art.hidden = !image;
  if (image) art.src = image;
}

function startBinder() {
  const form = byId("binder");
  const { layer, node, role, move } = form.elements;
  startPicking();
  preferFittingNodes();
  watch(["view"], prepareStage);
  watch(["live"], fillChoices);
  watch(["picked", "pointed"], markLayers);
  watch(["picked"], showPickedArt);
  watch(["picked", "selected"], fillRoles);
  watch(["picked", "selected"], showBinder);
  watch(["selected"], () => state.selected?.design && update({ picked: layersAt([state.selected.path]) }));
  layer.addEventListener("change", () => update({ picked: layersAt([layer.value]) }));
  node.addEventListener("change", () => update({ selected: nodeAt(node.value) ?? null }));
  role.addEventListener("change", showBinder);
  const submit = async (request) => (await send({ ...request, node: node.value })) && update({ picked: [] });
  move.addEventListener("click", () => submit({ action: "move", line: Number(move.value) }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit({ action: "bind", role: role.value, layers: state.picked.map((each) => each.path) });
  });
}
