// The odds under a form. They are only read, so they don't wait in the outbox behind a write.
import { announce } from "./status.js";

const PAUSE = 150;
// By slot id: what was asked, the answer shown, and the slot's own words for when there is none.
const known = new Map();
const slots = () => document.querySelectorAll("[data-odds]");
let timer;

function addressFor(slot) {
  const form = slot.closest("form");
  if (![...form.querySelectorAll("[type=text]")].some((field) => field.value.trim())) return null;
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("own_dice");
  const included = form.closest("[hx-include]")?.getAttribute("hx-include");
  for (const control of included ? document.querySelectorAll(included) : []) {
    if (control.type !== "checkbox" || control.checked) fields.append(control.name, control.value);
  }
  return `${slot.dataset.odds}&${fields}`;
}

async function update(slot, isSpoken) {
  if (!known.has(slot.id)) known.set(slot.id, { idle: slot.innerHTML });
  const state = known.get(slot.id);
  const address = addressFor(slot);
  const asked = `${document.getElementById("live").dataset.revision} ${address}`;
  if (asked === state.asked) return;
  state.asked = asked;
  const html = address ? await answerTo(address) : "";
  if (asked !== state.asked) return;
  if (html === null) state.asked = null;
  state.html = html;
  show(slot);
  if (html && isSpoken) announce(slot.innerText);
}

// Null if the server couldn't be reached. The outbox is the one to say so.
const answerTo = (address) =>
  fetch(address)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => null);

function show(slot) {
  const state = known.get(slot.id);
  if (!state) return;
  const html = state.html || state.idle;
  if (slot.innerHTML !== html) slot.innerHTML = html;
}

function updateSoon(event) {
  const isSpoken = event?.type === "input";
  clearTimeout(timer);
  timer = setTimeout(() => slots().forEach((s) => s.offsetParent && update(s, isSpoken)), PAUSE);
}

// A morph empties the slots. They are filled again before anything is drawn or measured.
document.addEventListener("gambeson:morphed", () => slots().forEach(show));
// Other scripts set fields without an input event, after a click, a key or an answer.
for (const type of ["input", "click", "keydown", "gambeson:morphed", "gambeson:answered"]) {
  document.addEventListener(type, updateSoon);
}
updateSoon();
