// Whoever rolls real dice does so all evening, so this browser remembers it on every form.

const KEY = "gambeson:own-dice";
let usesOwnDice = false;

// Storage throws where the browser blocks it. The choice then lasts as long as the page.
try {
  usesOwnDice = localStorage.getItem(KEY) === "true";
} catch {}

function tickEveryForm() {
  for (const box of document.querySelectorAll("[name=own_dice]")) box.checked = usesOwnDice;
}

document.addEventListener("change", ({ target }) => {
  if (target.name !== "own_dice") return;
  usesOwnDice = target.checked;
  tickEveryForm();
  try {
    localStorage.setItem(KEY, usesOwnDice);
  } catch {}
});
document.addEventListener("gambeson:morphed", tickEveryForm);
tickEveryForm();
