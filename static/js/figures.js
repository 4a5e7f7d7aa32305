// A number that has just changed is marked for a moment, and announced.
import { announce } from "./status.js";

let before = new Map();
const figures = () => document.querySelectorAll("[data-figure]");

document.addEventListener("gambeson:morphing", () => {
  before = new Map([...figures()].map((figure) => [figure, figure.textContent]));
});

document.addEventListener("gambeson:morphed", () => {
  const changed = [...figures()].filter((f) => before.has(f) && before.get(f) !== f.textContent);
  for (const figure of changed) {
    figure.classList.add("just-changed");
    setTimeout(() => figure.classList.remove("just-changed"), 1200);
  }
  const spoken = changed.filter((figure) => figure.dataset.figure);
  if (spoken.length) announce(spoken.map((f) => `${f.dataset.figure} ${f.textContent}`).join(". "));
});

// Once the Defend box has scrolled away, the slim bar stands in for it.
const emblem = document.getElementById("emblem");
if (emblem) {
  const showBar = (seen) =>
    document.body.classList.toggle("scrolled", seen.at(-1).intersectionRatio < 0.6);
  // All that is below the screen counts as in view, so a jump right past the box is noticed.
  const watch = { threshold: 0.6, rootMargin: "0px 0px 1000% 0px" };
  new IntersectionObserver(showBar, watch).observe(emblem);
}
