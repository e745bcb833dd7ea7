// Keeps the page's panels current: by a stream, or by slow polling while there is none.

import { keepCopies } from "./offline.js";
import { swap } from "./panels.js";
import { csrf } from "./requests.js";

const FIRST_WORD_MS = 6000;
// The server pings every 15 seconds.
const SILENCE_MS = 40000;
const SLOWEST_RETRY_MS = 8000;

const light = document.getElementById("connection");
const banner = document.getElementById("offline");
const frame = () => document.getElementById("live-frame")?.textContent.trim();
const drawnFrom = frame();
let stream, timer;
let failures = 0;
// Rises with each update, so that a slow poll cannot overwrite something newer.
let epoch = 0;

function address(how) {
  const url = new URL(location.href);
  url.searchParams.set("live", how);
  return url;
}

function show(state, message = banner.dataset.lost) {
  light.dataset.state = state;
  banner.firstElementChild.textContent = message;
  banner.hidden = !["offline", "gone"].includes(state);
  document.getElementById("main").hidden = state === "gone";
  if (state === "gone") keepCopies();
}

// What lies outside the panels was drawn once, from the settings and the reader's role.
function followSettings() {
  const busy = document.querySelector("dialog[open]") || document.fullscreenElement;
  if (frame() !== drawnFrom && !busy) location.reload();
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function expectWithin(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(lost, milliseconds);
}

// A number stands for the piece that was in that place last time.
function assembled(panels, held) {
  const entries = Object.entries(panels).map(([name, pieces]) => {
    held[name] = pieces.map((piece) => (typeof piece === "number" ? held[name][piece] : piece));
    return [name, held[name].join("<")];
  });
  return Object.fromEntries(entries);
}

function connect() {
  hangUp();
  // Browsers allow six connections to a site, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(address("stream"));
  const held = {};
  stream.addEventListener("panels", ({ data }) => {
    epoch += 1;
    failures = 0;
    expectWithin(SILENCE_MS);
    swap(assembled(JSON.parse(data), held));
    show("live");
  });
  stream.addEventListener("ping", () => expectWithin(SILENCE_MS));
  stream.addEventListener("error", lost);
  expectWithin(FIRST_WORD_MS);
}

function lost() {
  hangUp();
  show(light.dataset.state === "live" ? "connecting" : light.dataset.state, banner.firstElementChild.textContent);
  poll();
  // Jitter keeps a restarted server from meeting everyone at the same instant.
  const wait = Math.min(SLOWEST_RETRY_MS, 500 * 2 ** failures++);
  timer = setTimeout(connect, wait * (0.5 + Math.random() / 2));
}

async function poll() {
  const asked = ++epoch;
  try {
    const reply = await fetch(address("poll"), { signal: AbortSignal.timeout(FIRST_WORD_MS) });
    const body = await reply.text();
    if (asked !== epoch) return;
    if (reply.ok) swap(JSON.parse(body));
    if ([401, 403, 404].includes(reply.status)) show("gone", body);
    else show(reply.ok ? "polling" : "offline");
  } catch {
    if (asked === epoch) show("offline");
  }
}

// A link marked data-view changes the page's query, and with it what the panels show.
function look(query) {
  const url = new URL(location.href);
  for (const [key, value] of query) value ? url.searchParams.set(key, value) : url.searchParams.delete(key);
  epoch += 1;
  history.replaceState(history.state, "", url);
  connect();
  if (light.dataset.state !== "live") poll();
}

function onClick(event) {
  const link = event.target.closest("a[data-view]");
  if (!link || link.pathname !== location.pathname) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  if (link.closest(".filters-of-log")) {
    for (const each of link.parentElement.children) each.ariaCurrent = each === link ? "true" : null;
  }
  look(new URLSearchParams(link.search));
}

// Once someone has no move left, next round's page does not open on them unasked.
function forgetActor() {
  const asked = new URLSearchParams(location.search).get("as");
  if (asked && document.querySelector(".myself")?.dataset.actor !== asked) look([["as", ""]]);
}

if (light) {
  connect();
  document.addEventListener("click", onClick);
  document.addEventListener("starhold:swapped", forgetActor);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && light.dataset.state === "live") {
      fetch(light.dataset.seen, { method: "POST", keepalive: true, headers: csrf() }).catch(() => {});
    }
    connect();
  });
  document.addEventListener("starhold:changed", () => light.dataset.state === "live" || poll());
  document.addEventListener("starhold:swapped", followSettings);
  document.getElementById("dialog").addEventListener("close", followSettings);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
}
