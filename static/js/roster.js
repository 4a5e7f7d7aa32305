// The roster's one key for the next turn, and its attack panel following the attacker.
import { savesItself } from "./typing.js";

const panel = () => document.getElementById("strike-forms");
let filledFor = panel()?.dataset.filledFor;

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("[type=text], textarea, select");
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (event.key.toLowerCase() === "n" && isPlain && !isTyping && !event.target.closest("dialog")) {
    document.getElementById("next-turn")?.click();
  }
});

// A new attacker or weapon brings its own dice and target. Only what is being typed is kept.
document.addEventListener("gambeson:morphed", () => {
  if (panel()?.dataset.filledFor === filledFor) return;
  filledFor = panel()?.dataset.filledFor;
  for (const control of panel()?.querySelectorAll("select, [type=text], [name=ranged]") ?? []) {
    const isBeingTyped = control === document.activeElement && control.type === "text";
    if (isBeingTyped || savesItself(control)) continue;
    if (control.options)
      control.selectedIndex = Math.max(
        0,
        [...control.options].findIndex((o) => o.defaultSelected),
      );
    else if (control.type === "radio") control.checked = control.defaultChecked;
    else control.value = control.defaultValue;
  }
});

document.addEventListener("gambeson:answered", ({ detail: { source, accepted } }) => {
  if (accepted && source?.matches(".quick form, #several"))
    source.querySelector("[type=text]").value = "";
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "muster-count")
    document.getElementById("muster-add").textContent = `Add ${target.value}`;
  const aimAt = document.getElementById("strike-target");
  if (target.name === "ticked" && aimAt) {
    const ticked = [...document.querySelectorAll("[name=ticked]:checked")];
    if (ticked.length) aimAt.value = ticked.length > 1 ? "ticked" : ticked[0].value;
  }
});
