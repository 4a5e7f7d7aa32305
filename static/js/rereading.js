// A page with no live part follows its topic by reading itself again.
const page = document.querySelector("[data-rereads]");
let latest = 0;

async function reread() {
  const asked = ++latest;
  const response = await fetch(location.href).catch(() => null);
  if (response?.status === 404) return location.reload();
  const html = response?.ok && (await response.text());
  if (!html || asked !== latest) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-rereads]");
  Idiomorph.morph(page, document.importNode(fresh, true));
}

if (page) document.addEventListener("gambeson:behind", reread);
