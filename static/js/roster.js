// The roster's keys, and its attack panel following the attacker.
import { savesItself } from "./typing.js";

const panel = () => document.getElementById("strike-forms");
let filledFor = panel()?.dataset.filledFor;

// Numbers and dice have no use for an N or an A, so the keys work in those fields too.
const TAKES_LETTERS = "[type=text]:not([data-number], [data-dice]), textarea, select, dialog *";
const KEYS = {
  n: () => document.getElementById("next-turn")?.click(),
  a: () => document.getElementById("strike-target")?.focus(),
};

function rollTheAttack() {
  const buttons = [...panel().querySelectorAll("form .primary")];
  const button = buttons.find((one) => one.offsetParent);
  button.focus({ preventScroll: true });
  button.click();
}

function stepThroughRows(field, by) {
  const fields = [...document.querySelectorAll(".quick [type=text]")];
  fields[fields.indexOf(field) + by]?.focus();
}

function actionOf({ key = "", target, repeat }) {
  if (target.matches(".quick [type=text]") && ["ArrowUp", "ArrowDown"].includes(key))
    return () => stepThroughRows(target, key === "ArrowUp" ? -1 : 1);
  if (repeat) return null;
  if (key === "Enter" && target.id === "strike-target") return rollTheAttack;
  return target.matches(TAKES_LETTERS) ? null : KEYS[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? null : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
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
    // A morph mistakes the radio that its neighbour unticked for a person's choice, and keeps it.
    else if (control.type === "radio")
      control.checked = control.defaultChecked = control.value === panel().dataset.ranged;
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
