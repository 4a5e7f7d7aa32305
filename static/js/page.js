// Small courtesies on every page: double clicks, the dialog, the focus and local times.
import "./leaving.js";
import "./steady.js";
import { csrfToken } from "./outbox.js";

const dialog = document.getElementById("dialog");
const DOUBLE_TAP = 400;
let lastTap = { at: -Infinity };

// The second half of a double click would be a second blow, or land on the next Undo.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-repeatable])");
    if (!button) return;
    const isTouch = event.pointerType === "touch";
    const isDoubleTap =
      isTouch && button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP;
    lastTap = { button, at: event.timeStamp };
    if (event.detail > 1 || isDoubleTap) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});

// Logging in from another tab replaces the token that this page was served with.
document.addEventListener("submit", ({ target }) => {
  const token = target.elements.csrfmiddlewaretoken;
  if (token && csrfToken()) token.value = csrfToken();
});

// A morph may turn the button that opened the dialog into another, so its address is kept too.
let opener = null;
let openedBy = null;

dialog.addEventListener("htmx:afterSwap", () => {
  if (dialog.open) return;
  opener = document.activeElement;
  openedBy = opener.getAttribute("hx-get");
  dialog.showModal();
});
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("[data-close]")) dialog.close();
});

let focusedIn = null;
let alreadyShown = new Set();

document.addEventListener("gambeson:morphing", () => {
  focusedIn = document.activeElement.closest("section[id], tr[id]");
  alreadyShown = new Set(document.querySelectorAll("[data-takes-focus]"));
});

// Only the person's own request moves the focus: to what it opened, or back from what it closed.
document.addEventListener("gambeson:answered", ({ detail: { source, accepted, isRefresh } }) => {
  if (isRefresh || !accepted || !source) return;
  if (dialog.contains(source) && !source.hasAttribute("hx-target")) closeDialog();
  const opened = [...document.querySelectorAll("[data-takes-focus]")].find(
    (c) => !alreadyShown.has(c),
  );
  const active = document.activeElement;
  if (opened && !source.matches("input, textarea, select")) {
    alreadyShown.add(opened);
    focusOn(opened);
  } else if (wasABlow(source) && matchMedia("(pointer: coarse)").matches) {
    showResult();
  } else if (active === document.body || active.closest("[hidden]")) {
    const homes = [...(focusedIn?.querySelectorAll("[data-focus-home]") ?? [])];
    // On a phone this would bring the keyboard up over the result.
    if (matchMedia("(pointer: fine)").matches) focusOn(homes.find((home) => home.offsetParent));
  } else if (source.contains(active) && active !== source) {
    active.select?.();
  }
});

// The browser goes back to the button that opened it, which starting or ending a fight removes.
function closeDialog() {
  dialog.close();
  if (opener?.isConnected && opener.getAttribute("hx-get") === openedBy) return;
  document.querySelector("[data-focus-after-dialog]")?.focus();
}

const wasABlow = (source) => source.matches("#blow form, form.question");

// On a phone the log is below the form, and behind the keyboard.
function showResult() {
  document.activeElement.blur();
  document.querySelector("#log li")?.scrollIntoView({ block: "nearest" });
}

function focusOn(control) {
  control?.focus();
  control?.select?.();
}

document.addEventListener("gambeson:morphed", () => {
  document.title = document.getElementById("live").dataset.title;
});

const TIME = new Intl.DateTimeFormat([], { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat([], { timeStyle: "short", dateStyle: "medium" });

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const isToday = at.toDateString() === new Date().toDateString();
    time.textContent = (isToday ? TIME : DATE_AND_TIME).format(at);
  }
}

document.addEventListener("gambeson:morphed", showLocalTimes);
dialog.addEventListener("htmx:afterSwap", showLocalTimes);
showLocalTimes();
