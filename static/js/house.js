// The house rules are saved together, by a button, so leaving with some unsaved is warned about.
const form = document.getElementById("house-form");
let isUnsaved = "unsaved" in form.dataset;
let isLeavingOnPurpose = false;

form.addEventListener("input", () => {
  isUnsaved = true;
  isLeavingOnPurpose = false;
  document.getElementById("unsaved").textContent = "Not saved yet";
});
form.addEventListener("submit", () => (isLeavingOnPurpose = true));
form.querySelector("[data-discards]").addEventListener("click", () => (isLeavingOnPurpose = true));

addEventListener("beforeunload", (event) => {
  if (isUnsaved && !isLeavingOnPurpose) event.preventDefault();
});
