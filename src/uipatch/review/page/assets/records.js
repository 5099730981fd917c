// What the pictures lack, the blueprint, the raw diff and the JSON Patch. Each is written out only when it is opened.

const LINE_KINDS = { "+": "added", "-": "removed", "@": "hunk" };

const numberedLine = (text, number) => element("div", { "data-number": number }, text);
const omission = ({ omitted }) =>
  omitted ? [element("div", { class: "hunk" }, `… and ${count(omitted, "more line")}`)] : [];

/** Lines of one kind share an element, which keeps a long diff quick. */
function diffBlocks(lines) {
  const blocks = [];
  for (const line of lines) {
    if (blocks.at(-1)?.[0][0] === line[0]) blocks.at(-1).push(line);
    else blocks.push([line]);
  }
  return blocks.map((block) => element("div", { class: LINE_KINDS[block[0][0]] ?? "" }, block.join("\n")));
}

const RECORDS = {
  caveats: {
    note: () => "",
    content: (caveats) => caveats.map((caveat) => element("div", {}, caveat)),
  },
  blueprint: {
    note: ({ name }) => name,
    content: ({ lines }) => lines.map((line, index) => numberedLine(line, index + 1)),
  },
  diff: {
    note: ({ lines, omitted }) => count(lines.length + omitted, "line"),
    content: (diff) => [...diffBlocks(diff.lines), ...omission(diff)],
  },
  patch: {
    note: ({ lines, omitted }) => count(lines.length + omitted, "operation"),
    content: (patch) => [
      element("div", {}, `[\n${patch.lines.map((line) => `  ${line}`).join(",\n")}\n]`),
      ...omission(patch),
    ],
  },
};

function startRecords() {
  for (const [name, { note, content }] of Object.entries(RECORDS)) {
    const details = byId(name);
    if (!details) continue;
    const write = () => {
      details.hidden = state.view[name].length === 0;
      details.querySelector("small").textContent = note(state.view[name]);
      fill(details.querySelector("pre"), details.open ? content(state.view[name]) : []);
    };
    details.addEventListener("toggle", write);
    watch(["view"], write);
  }
}
