// Copy and print buttons. navigator.clipboard doesn't exist over plain HTTP; execCommand does.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-prints]")) print();
  const button = target.closest("[data-copies]");
  if (!button) return;
  document.getElementById(button.dataset.copies).select();
  const word = button.querySelector("span");
  const resting = (word.dataset.resting ??= word.textContent);
  word.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  setTimeout(() => (word.textContent = resting), 2000);
});
