// Puts the live parts in their places, and handles undo, save and apply.

function showActions() {
  const { unsaved, can_undo: canUndo, pending, name } = page.live;
  const apply = byId("apply");
  byId("undo").disabled = !canUndo;
  byId("save").disabled = !unsaved;
  apply.disabled = !page.ok || !pending;
  apply.textContent = page.ok && !pending ? "Up to date" : "Approve and apply";
  apply.title = apply.disabled ? "" : `Write ${count(pending, "file")}${unsaved ? `, and save ${name}` : ""}`;
  document.querySelector(".heading p").classList.toggle("unsaved", unsaved);
}

function onLiveKey(event) {
  if (event.key === "Escape") update({ picked: [] });
  const button = (event.ctrlKey || event.metaKey) && !event.shiftKey && byId({ z: "undo", s: "save" }[event.key]);
  if (!button || (button.id === "undo" && event.target.matches("input[type=search]"))) return;
  event.preventDefault();
  button.click();
}

byId("theme").before(byId("actions"));
byId("strip").after(byId("binder"));
byId("lists").before(byId("tabs"));
byId("findings").before(byId("questions"));
byId("findings").after(byId("pieces"));
for (const action of ["undo", "save", "apply", "reload"]) {
  byId(action).addEventListener("click", () => send({ action }));
}
byId("dismiss").addEventListener("click", () => (byId("notice").hidden = true));
document.addEventListener("keydown", onLiveKey);
watch(["live"], showActions);
startBinder();
startSidebar();
openView(0);
update({ live: page.live });
