// The page's data, what is selected in it, and small helpers. The scripts are joined into one module, this one first.
// Users' text reaches the document only as text nodes and attribute values.

const page = JSON.parse(document.getElementById("data").textContent);

/** `selected` is a node or layer of the view; `hovered` are those that the pointer is on, in a picture or a list. */
const state = { view: null, selected: null, hovered: [] };
const listeners = [];

/** Call `listener` whenever one of these keys of `state` is set. */
function watch(keys, listener) {
  listeners.push({ keys, listener });
}

function update(changes) {
  Object.assign(state, changes);
  for (const { keys, listener } of listeners) {
    if (keys.some((key) => key in changes)) listener();
  }
}

const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, attributes = {}, ...children) {
  const isShape = tag === "svg" || tag === "path";
  const made = isShape ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

/** For lists too long to pass as arguments. */
function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** An SVG whose units are those of a `[width, height]` box, stretched over its parent. */
function overlay([width, height], ...paths) {
  return element(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": true },
    ...paths,
  );
}
