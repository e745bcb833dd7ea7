// New log lines are announced, and shown for a moment when the log is out of sight.

import { withoutSpoilers } from "./spoilers.js";

const SHOWN_MS = 6000;
const MOST_ANNOUNCED = 8;

const toast = document.createElement("p");
toast.id = "latest";
toast.className = "panel accent";
toast.hidden = true;
// The log holds the same words for a screen reader.
toast.ariaHidden = "true";
document.body.append(toast);

const announcer = document.getElementById("announcer");
// A fight has a line of its own for the latest, and a button that brings the log over the board.
const [ticker, talking, unheard] = ["ticker", "talking", "unheard"].map((id) => document.getElementById(id));
const LOGS = ":is(#live-log, #live-latest)";
const entries = () => [...document.querySelectorAll(`${LOGS} .entry, #live-thread .post`)];
const newest = () => document.querySelector(`${LOGS} > ol > :is(.entry:not(.round), .turn)`);
const filter = () => document.querySelector("[data-filter]")?.dataset.filter;
const known = new Set(entries().map((entry) => entry.id));
let filtered = filter();
let timer;

function inSight(entry) {
  const { left, top } = entry.getBoundingClientRect();
  return entry.contains(document.elementFromPoint(left + 40, top + 16));
}

// Its sentences, and the result of a roll that is not part of a move.
function gist(entry) {
  const parts = entry?.querySelectorAll(":scope > :is(.caps, .sentence), :scope > .working > .roll") ?? [];
  return [...parts].flatMap((each, place) => [place ? " · " : "", ...each.cloneNode(true).childNodes]);
}

function show(entry) {
  clearTimeout(timer);
  // First, or the last one could be what hides the log.
  toast.hidden = true;
  if (inSight(entry)) return;
  toast.replaceChildren(...gist(entry));
  toast.hidden = false;
  timer = setTimeout(() => (toast.hidden = true), SHOWN_MS);
}

function tick(fresh) {
  ticker.replaceChildren(...gist(newest()));
  for (const link of ticker.querySelectorAll("a, [tabindex]")) link.tabIndex = -1;
  const missed = talking.ariaExpanded === "true" ? 0 : fresh.filter((entry) => entry.matches(".talk")).length;
  if (missed) unheard.textContent = Number(unheard.textContent) + missed;
}

function announce(fresh) {
  const said = fresh.slice(-MOST_ANNOUNCED).flatMap((entry) => [...entry.querySelectorAll(".sentence, h2, .markdown")]);
  if (said.length) announcer.textContent = said.map((each) => withoutSpoilers(each).trim()).join(". ");
}

document.addEventListener("pointerdown", () => (toast.hidden = true));

document.addEventListener("starhold:swapped", () => {
  const unknown = entries().filter((entry) => !known.has(entry.id));
  unknown.forEach((entry) => known.add(entry.id));
  // Another filter brings old lines.
  const fresh = filter() === filtered ? unknown.reverse() : [];
  filtered = filter();
  announce(fresh);
  document.dispatchEvent(new CustomEvent("starhold:told", { detail: fresh }));
  if (ticker) tick(fresh);
  else if (fresh.some((entry) => newest()?.contains(entry)) && !document.querySelector("dialog[open]")) show(newest());
});

if (ticker) {
  tick([]);
  talking.addEventListener("click", () => {
    talking.ariaExpanded = String(talking.ariaExpanded !== "true");
    unheard.textContent = "";
  });
}
