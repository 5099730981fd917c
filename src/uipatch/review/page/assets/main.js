// Starts the parts, and handles what belongs to the whole page.

function openView(index) {
  for (const choice of document.getElementsByName("view")) choice.checked = Number(choice.value) === index;
  update({ view: page.views[index], selected: null, hovered: [] });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const SHORTCUTS = {
  j: () => stepSelection(1),
  k: () => stepSelection(-1),
  "/": () => byId("filter").focus(),
  Escape: () => update({ selected: null }),
};

function onKey(event) {
  const isTyping = event.target.matches("input[type=search], select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(SHORTCUTS, event.key)) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
}

byId("theme").addEventListener("click", switchTheme);
if (page.views.length) {
  // The inspector opens before the list scrolls to its row, since it takes room from the list.
  for (const start of [startStage, startInspector, startChanges, startFindings, startRecords]) start();
  byId("views")?.addEventListener("change", ({ target }) => openView(Number(target.value)));
  document.addEventListener("keydown", onKey);
  openView(0);
}
