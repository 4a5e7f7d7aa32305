// "Saved", the banner for trouble, passing notices, and what a screen reader is told.

const WORDS = { saved: "Saved", saving: "Saving…", failed: "Not saved" };
const TOAST_LIFE = 8000;
const toast = document.getElementById("toast");
let toastTimer;

export function showStatus(state) {
  const status = document.getElementById("status");
  if (!status) return;
  status.dataset.state = state;
  status.querySelector("span").textContent = WORDS[state];
}

export function showTrouble(text) {
  const banner = document.getElementById("trouble");
  if (banner.textContent !== text) banner.textContent = text;
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function showToast(text) {
  toast.textContent = text;
  fadeLater();
}

function fadeLater() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    if (toast.matches(":hover, :focus-within")) fadeLater();
    else toast.replaceChildren();
  }, TOAST_LIFE);
}

toast.addEventListener("htmx:oobAfterSwap", fadeLater);
