// The pictures: side by side, under a slider or as a difference, with the selection drawn over them.

const SIDE_NAMES = { before: "Before", after: "After", design: "Design" };
// Out of 255: less than this is rounding or compression.
const DIFFERENT = 16;
const decoded = new Map();
let paintings = 0;

function loadImage(number) {
  if (!decoded.has(number)) {
    const image = element("img", { src: page.images[number] });
    decoded.set(
      number,
      image.decode().then(() => image),
    );
  }
  return decoded.get(number);
}

/** One side's picture, with the chosen state's part laid in. */
async function compose(view, side, buttonState) {
  const canvas = element("canvas");
  const whole = await loadImage(view.pictures[side]);
  Object.assign(canvas, { width: whole.width, height: whole.height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(whole, 0, 0);
  const part = view.states[buttonState];
  if (part && side in part.pictures) {
    context.clearRect(...part.pixels);
    context.drawImage(await loadImage(part.pictures[side]), ...part.pixels);
  }
  return canvas;
}

/** Shrinks here, because a browser that shrinks a canvas itself drops thin lines. */
function show(canvas, source) {
  canvas.parentElement.style.setProperty("--ratio", source.width / source.height);
  const scale = Math.min(1, (canvas.parentElement.clientWidth * devicePixelRatio) / source.width);
  Object.assign(canvas, { width: Math.ceil(source.width * scale), height: Math.ceil(source.height * scale) });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
}

/** Fades `result` to grey, marks where `other` differs from it, and gives the share of such pixels. */
function markDifference(result, other) {
  const [image, against] = [result, other].map((c) => c.getContext("2d").getImageData(0, 0, c.width, c.height));
  const [a, b] = [image.data, against.data];
  let differing = 0;
  for (let i = 0; i < a.length; i += 4) {
    let gap = Math.abs(a[i + 3] - b[i + 3]);
    for (let c = i; c < i + 3; c++) gap = Math.max(gap, Math.abs(a[c] * a[i + 3] - b[c] * b[i + 3]) / 255);
    const grey = 24 + (((a[i] + a[i + 1] + a[i + 2]) / 3) * a[i + 3]) / 255 / 4;
    const heat = gap > DIFFERENT ? Math.min(1, 0.45 + gap / 160) : 0;
    if (heat) differing++;
    a[i] = grey + (255 - grey) * heat;
    a[i + 1] = grey + (196 - grey) * heat;
    a[i + 2] = grey * (1 - heat);
    a[i + 3] = 255;
  }
  result.getContext("2d").putImageData(image, 0, 0);
  return (differing * 4) / a.length;
}

async function paintStage() {
  const [painting, view, tools] = [++paintings, state.view, byId("tools").elements];
  byId("stage").setAttribute("aria-busy", true);
  const sides = Object.keys(view.pictures);
  const canvases = await Promise.all(sides.map((side) => compose(view, side, tools.state.value)));
  if (painting !== paintings) return;
  const pictures = Object.fromEntries(sides.map((side, index) => [side, canvases[index]]));
  for (const frame of byId("strip").querySelectorAll(".picture")) {
    show(frame.querySelector("canvas"), pictures[frame.dataset.side]);
  }
  if (pictures.before && pictures.after) paintComparison(pictures.after, pictures[tools.against.value], tools);
  byId("stage").setAttribute("aria-busy", false);
}

function paintComparison(after, other, tools) {
  const [comparison, readout] = [byId("comparison"), byId("readout")];
  const isDifference = tools.mode.value === "difference";
  const share = isDifference ? markDifference(after, other) : 0;
  show(byId("result"), after);
  show(byId("other"), other);
  comparison.classList.toggle("difference", isDifference);
  byId("other-name").textContent = SIDE_NAMES[tools.against.value];
  const amount = share === 0 ? "No" : share < 0.001 ? "Under 0.1% of" : `${(share * 100).toFixed(1)}% of`;
  readout.value = isDifference ? `${amount} pixels differ` : "";
}

function marks(view) {
  const paths = ["changed", "hovered", "halo", "marked"].map((name) => element("path", { class: name }));
  return overlay(view.size, ...paths);
}

function buildStage() {
  const { view } = state;
  const [stage, tools, comparison] = [byId("stage"), byId("tools").elements, byId("comparison")];
  const sides = Object.keys(SIDE_NAMES).filter((side) => side in view.pictures);
  const compares = sides.includes("before") && sides.includes("after");
  stage.hidden = !sides.length;
  stage.classList.toggle("tall", view.size[1] > view.size[0] * 1.2 || !compares);
  stage.style.setProperty("--width", `${view.size[0]}px`);
  stage.style.setProperty("--ratio", view.size[0] / view.size[1]);
  byId("viewer").hidden = !compares;
  fill(
    byId("strip"),
    sides.map((side) => {
      const placed = side !== "design" || view.aligned;
      const canvas = element("canvas", { role: "img", "aria-label": `${SIDE_NAMES[side]}: ${view.name}` });
      const caption = element("figcaption", {}, SIDE_NAMES[side], !placed && element("small", {}, " (no frame)"));
      return element(
        "figure",
        {},
        caption,
        element("div", { class: "picture", "data-side": side }, canvas, placed && marks(view)),
      );
    }),
  );
  comparison.querySelector("svg")?.remove();
  comparison.append(marks(view));
  byId("against-design").hidden = !(view.aligned && sides.includes("design"));
  if (byId("against-design").hidden) tools.against.value = "before";
  fill(
    tools.state,
    ["normal", ...Object.keys(view.states)].map((name) => element("option", {}, name)),
  );
  tools.state.hidden = tools.state.length === 1;
  paintStage();
}

/** Where a node or layer is in one side's picture. */
function rectOn(side, member) {
  return member.design ?? (side === "before" ? member.before : (member.after ?? member.before));
}

function outline(side, members) {
  const rects = members.map((member) => rectOn(side, member)).filter(Boolean);
  return rects.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
}

function drawMarks(name, members) {
  for (const path of byId("stage").querySelectorAll(`path.${name}`)) {
    path.setAttribute("d", outline(path.closest(".picture").dataset.side ?? "after", members));
  }
}

function drawChanged() {
  const wanted = byId("tools").elements.outlines.checked;
  drawMarks("changed", wanted ? state.view.nodes.filter((node) => node.changes.length && node.visible) : []);
}

/** The nodes under the pointer, smallest first. */
function nodesAt(event) {
  const picture = event.target.closest(".picture");
  if (!picture?.querySelector("svg") || event.target.id === "slider") return [];
  const [box, side, { size, nodes }] = [picture.getBoundingClientRect(), picture.dataset.side ?? "after", state.view];
  const [x, y] = [((event.clientX - box.x) / box.width) * size[0], ((event.clientY - box.y) / box.height) * size[1]];
  const holds = (rect) => rect && x >= rect[0] && y >= rect[1] && x < rect[0] + rect[2] && y < rect[1] + rect[3];
  const area = (node) => rectOn(side, node)[2] * rectOn(side, node)[3];
  const found = nodes.filter(
    (node) => node.visible && (node.draws || node.changes.length) && holds(rectOn(side, node)),
  );
  return found.reverse().sort((a, b) => area(a) - area(b));
}

function startStage() {
  const stage = byId("stage");
  let lastClicked = null;
  watch(["view"], buildStage);
  watch(["view"], drawChanged);
  watch(["hovered"], () => drawMarks("hovered", state.hovered));
  watch(["selected"], () => ["halo", "marked"].forEach((name) => drawMarks(name, [state.selected].filter(Boolean))));
  byId("slider").addEventListener("input", ({ target }) =>
    byId("comparison").style.setProperty("--split", `${target.value}%`),
  );
  byId("tools").addEventListener("change", ({ target }) => {
    if (target.name === "zoom") stage.classList.toggle("zoomed", target.checked);
    drawChanged();
    paintStage();
  });
  addEventListener("resize", paintStage);
  stage.addEventListener("pointermove", (event) => {
    const [node] = nodesAt(event);
    if (node === state.hovered[0]) return;
    update({ hovered: node ? [node] : [] });
    event.target.closest(".picture")?.setAttribute("title", node?.path ?? "");
  });
  stage.addEventListener("pointerleave", () => update({ hovered: [] }));
  stage.addEventListener("click", (event) => {
    const found = nodesAt(event);
    if (!found.length) return;
    const next = found[0] === lastClicked ? found.indexOf(state.selected) + 1 : 0;
    lastClicked = found[0];
    update({ selected: found[next % found.length] });
  });
}
