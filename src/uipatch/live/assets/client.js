// Talks to the server, and brings the page up to date in place. These scripts follow the review page's in one module.

/** What the server renders. Some are absent from some pages, so each is put back by a neighbour that never is. */
const RENDERED = [
  [".verdict", "afterend", ".heading"],
  ["#views", "beforebegin", "#stage"],
  ["#proof", "beforebegin", "#blueprint"],
  ["#files", "beforebegin", "#blueprint"],
  ["#findings", "afterend", "#questions"],
];

async function post(request) {
  const body = JSON.stringify({ ...request, revision: page.live.revision });
  try {
    return await (await fetch(location.href, { method: "POST", body })).json();
  } catch {
    return { diagnostics: [{ message: "uipatch does not answer. Look at the terminal: it may have been stopped." }] };
  }
}

/** One at a time, since each request refers to what the last one left. Gives whether it was carried out. */
async function send(request) {
  const { body } = document;
  if (body.ariaBusy === "true") return false;
  body.ariaBusy = "true";
  const reply = await post(request);
  if (reply.page) adopt(new DOMParser().parseFromString(reply.page, "text/html"));
  announce(reply);
  body.ariaBusy = "false";
  return !reply.diagnostics.length;
}

function adopt(fresh) {
  const [path, states] = [state.selected?.path, byId("tools").elements.state];
  const [buttonState, scrolled] = [states.value, byId("lists").scrollTop];
  Object.assign(page, JSON.parse(fresh.getElementById("data").textContent));
  for (const [selector, where, neighbour] of RENDERED) {
    const part = fresh.querySelector(selector);
    document.querySelector(selector)?.remove();
    if (part) document.querySelector(neighbour).insertAdjacentElement(where, part);
  }
  byId("views")?.addEventListener("change", ({ target }) => openView(Number(target.value)));
  decoded.clear();
  startFindings();
  openView(0);
  update({ live: page.live });
  update({ selected: nodeAt(path) ?? null });
  if (buttonState in state.view.states) {
    states.value = buttonState;
    paintStage();
  }
  byId("lists").scrollTop = scrolled;
}

function announce({ done, diagnostics }) {
  const notice = byId("notice");
  const text = done ?? diagnostics.map((fault) => fault.message).join(" ");
  notice.hidden = !text;
  notice.className = done ? "good" : "error";
  fill(
    notice.querySelector("p"),
    text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part)),
  );
  byId("reload").hidden = !diagnostics.some((fault) => fault.code === "blueprint-changed");
}

// Only the first view is the blueprint's own prefab; the others belong to blueprints that it mounts.
const isOwnView = () => state.view === page.views[0];
const nodeAt = (path) => page.views[0].nodes.find((node) => node.path === path);
const layersAt = (paths) => page.live.layers.filter((layer) => paths.includes(layer.path));
