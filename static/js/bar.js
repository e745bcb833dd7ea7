// The top bar: which section this is, and which sections give way to More when there is no room.

const nav = document.querySelector(".top nav");
const more = nav.querySelector(".more");
const links = [...nav.querySelectorAll("a")];
const tabs = links.filter((link) => link.parentElement === nav);
const leaving = tabs.filter((link) => link.dataset.leaves).sort((a, b) => a.dataset.leaves - b.dataset.leaves);
const phone = matchMedia("screen and (max-width: 640px)");

function holds(link, index) {
  const sections = [link.pathname, link.dataset.also].filter(Boolean);
  return sections.some((path) => (index ? location.pathname.startsWith(path) : location.pathname === path));
}

function mark() {
  // One's own sheet is a tab on a phone, and part of Crew on a wider screen.
  const current = (phone.matches && nav.querySelector("[data-here]")) || links.findLast(holds);
  for (const link of links) link.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "page");
}

function fit() {
  const [open, focused] = [more.open, document.activeElement];
  const crowded = () => phone.matches || nav.scrollWidth > nav.clientWidth;
  more.before(...tabs);
  more.open = false;
  for (let count = 1; count <= leaving.length && crowded(); count += 1) {
    more.lastElementChild.prepend(...tabs.filter((link) => leaving.slice(0, count).includes(link)));
  }
  more.open = open;
  if (nav.contains(focused)) focused.focus();
  nav.classList.add("fitted");
}

mark();
phone.addEventListener("change", mark);

if (more) {
  fit();
  new ResizeObserver(fit).observe(nav);
  document.fonts.ready.then(fit);
}

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".top .menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});
