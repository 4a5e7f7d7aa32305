// When the log or the Defend box grows above what the person is using, that stays under their
// finger. Not every browser anchors its own scrolling, and none knows what was just touched.

let touched = null;
let anchor = null;

const topOf = (element) => element.getBoundingClientRect().top;
const isOnScreen = (element) => topOf(element) >= 0 && topOf(element) < innerHeight;

for (const use of ["pointerdown", "keydown"]) {
  document.addEventListener(use, ({ target }) => (touched = target), true);
}

// The anchor is a whole section, since a row may move to the pack and the page shouldn't follow.
document.addEventListener("gambeson:morphing", () => {
  const section = touched?.closest("#live section[id]");
  anchor = section && isOnScreen(touched) ? { section, top: topOf(section) } : null;
});

document.addEventListener("gambeson:morphed", () => {
  if (anchor?.section.isConnected && scrollY > 0) scrollBy(0, topOf(anchor.section) - anchor.top);
});
