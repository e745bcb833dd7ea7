// New log lines are announced, and shown for a moment when the log is out of sight.

import { withoutSpoilers } from "./spoilers.js";

const SHOWN_MS = 6000;
const MOST_ANNOUNCED = 5;

const toast = document.createElement("ol");
toast.id = "latest";
toast.className = "panel accent entries";
toast.hidden = true;
// The log holds the same words for a screen reader.
toast.ariaHidden = "true";
document.body.append(toast);

const announcer = document.getElementById("announcer");
const LINES = ":is(#live-log, #live-latest) .entry";
const entries = () => [...document.querySelectorAll(`${LINES}, #live-thread .post`)];
const known = new Set(entries().map((entry) => entry.id));
let timer;

function inSight(entry) {
  const { left, top } = entry.getBoundingClientRect();
  return entry.contains(document.elementFromPoint(left + 20, top + 24));
}

function show(entry) {
  clearTimeout(timer);
  // First, or the last one could be what hides the log.
  toast.hidden = true;
  if (inSight(entry)) return;
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  toast.replaceChildren(copy);
  toast.hidden = false;
  // What came of a long entry matters more than its dice, which the log keeps.
  const overflows = () => toast.scrollHeight > toast.clientHeight;
  for (const working of [...copy.querySelectorAll(".working")].reverse()) if (overflows()) working.remove();
  toast.scrollTop = toast.scrollHeight;
  timer = setTimeout(() => (toast.hidden = true), SHOWN_MS);
}

function announce(fresh) {
  const said = fresh.slice(0, MOST_ANNOUNCED).reverse().flatMap((entry) => [...entry.querySelectorAll(".sentence, h2, .markdown")]);
  if (said.length) announcer.textContent = said.map((each) => withoutSpoilers(each).trim()).join(". ");
}

document.addEventListener("pointerdown", () => (toast.hidden = true));

document.addEventListener("starhold:swapped", () => {
  const fresh = entries().filter((entry) => !known.has(entry.id));
  fresh.forEach((entry) => known.add(entry.id));
  announce(fresh);
  const newest = document.querySelector(LINES);
  if (fresh.includes(newest) && !document.querySelector("dialog[open]")) show(newest);
});
