// New log lines: one's own is shown for a moment when the log is out of sight, and all are announced.

const SHOWN_MS = 6000;
const EXPECTED_MS = 5000;

const toast = document.createElement("ol");
toast.id = "latest";
toast.className = "panel accent entries";
toast.hidden = true;
// The log holds the same words for a screen reader.
toast.ariaHidden = "true";
document.body.append(toast);

const newest = () => document.querySelector("#live-log .entry");
let before = null;
let sentAt = -Infinity;
let timer;

function inSight(entry) {
  const { left, top } = entry.getBoundingClientRect();
  return entry.contains(document.elementFromPoint(left + 20, top + 24));
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  before = newest()?.id;
  sentAt = performance.now();
});

document.addEventListener("starhold:swapped", () => {
  const entry = newest();
  if (!entry || entry.id === before || performance.now() - sentAt > EXPECTED_MS) return;
  before = entry.id;
  if (inSight(entry)) return;
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  toast.replaceChildren(copy);
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.hidden = true), SHOWN_MS);
});

// A screen reader hears each new line once, whoever caused it.
const announcer = document.getElementById("announcer");
const entries = () => [...document.querySelectorAll("#live-log .entry, #live-thread .post")];
const heard = new Set(entries().map((entry) => entry.id));

document.addEventListener("starhold:swapped", () => {
  const fresh = entries().filter((entry) => !heard.has(entry.id));
  fresh.forEach((entry) => heard.add(entry.id));
  const said = fresh.slice(0, 5).reverse().flatMap((entry) => [...entry.querySelectorAll(".sentence, h2, .markdown")]);
  if (said.length) announcer.textContent = said.map((each) => each.textContent.trim()).join(". ");
});
