// What is drawn over the board: the line of aim, and each shot, wound and move for a moment.

const SVG = "http://www.w3.org/2000/svg";
const STEP_MS = 260;
const MOST_SHOWN = 12;
const panel = document.getElementById("live-board");
const still = matchMedia("(prefers-reduced-motion: reduce)");
const overlay = document.createElementNS(SVG, "svg");
const discOf = (body) => body && panel.querySelector(`[data-body="${body}"] .disc`);
let places = new Map();

function add(name, attributes) {
  const element = overlay.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Where it will stand, since its token may still be gliding there.
function centre(disc) {
  const [box, token, place, frame] = [disc, disc.parentElement, disc.closest("li"), panel].map((each) => each.getBoundingClientRect());
  const [x, y] = [place.x + box.x - token.x - frame.x, place.y + box.y - token.y - frame.y];
  return { x: x + box.width / 2, y: y + box.height / 2, r: box.width / 2 + 3 };
}

// From rim to rim.
function line(from, to, kind) {
  const [a, b] = [centre(from), centre(to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  return add("line", { class: kind, x1: a.x + dx * a.r, y1: a.y + dy * a.r, x2: b.x - dx * b.r, y2: b.y - dy * b.r });
}

function aim() {
  const frame = panel.getBoundingClientRect();
  Object.assign(overlay.style, { left: `${frame.x}px`, top: `${frame.y}px`, width: `${frame.width}px`, height: `${frame.height}px` });
  overlay.querySelectorAll(".aim").forEach((each) => each.remove());
  const from = discOf(panel.querySelector(".board").dataset.origin);
  const to = panel.querySelector(".token[aria-pressed=true] .disc");
  if (from && to && from !== to) line(from, to, "aim");
  // Whom each enemy has in its sights, while there are few enough to follow.
  for (const token of panel.querySelectorAll(".board:not(.crowd, .throng) .token.enemy")) {
    const prey = discOf(token.dataset.aims);
    if (prey) line(token.firstElementChild, prey, "aim past");
  }
}

function flash(element, frames, delay, duration) {
  element.animate(frames, { delay, duration, easing: "ease-out" }).finished.finally(() => element.remove());
}

function float(disc, text, kind, delay) {
  const { x, y, r } = centre(disc);
  const label = Object.assign(add("text", { class: `fleeting ${kind}`, x: x + r * 0.7, y: y + r * 0.6 }), { textContent: text });
  flash(label, { opacity: [1, 1, 0], translate: ["0 0", "0 -22px"] }, delay + 150, 1300);
}

function show(sentence, delay) {
  const { shot, by, at } = sentence.dataset;
  const [from, to] = [discOf(by), discOf(at)];
  if (from && to) flash(line(from, to, `fleeting ${shot}`), { opacity: [1, 0] }, delay, 700);
  if (to && shot === "hit") to.animate({ translate: ["0 0", "-5px 0", "5px 0", "-3px 0", "0 0"] }, { delay: delay + 120, duration: 320 });
  if (to && shot === "miss") float(to, panel.parentElement.dataset.miss, "miss", delay);
  for (const toll of sentence.querySelectorAll("[data-toll]")) {
    const disc = discOf(toll.dataset.toll);
    if (disc) float(disc, toll.textContent, toll.matches(".good") ? "good" : "bad", delay);
  }
}

const spots = () => new Map([...panel.querySelectorAll(".token")].map((each) => [each.dataset.body, centre(each.firstElementChild)]));

function glide() {
  for (const [body, now] of still.matches ? [] : spots()) {
    const was = places.get(body);
    if (!was || Math.hypot(was.x - now.x, was.y - now.y) < 4) continue;
    const frames = { translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] };
    discOf(body).parentElement.animate(frames, { duration: 350, easing: "ease-in-out" });
  }
}

if (panel) {
  overlay.id = "effects";
  overlay.ariaHidden = "true";
  document.body.append(overlay);
  new ResizeObserver(aim).observe(panel);
  document.addEventListener("scroll", aim, { capture: true });
  document.addEventListener("starhold:aimed", aim);
  document.addEventListener("starhold:redrawing", () => (places = spots()));
  document.addEventListener("starhold:redrawn", glide);
  document.addEventListener("starhold:told", ({ detail: entries }) => {
    const told = entries.flatMap((entry) => [...entry.querySelectorAll(".sentence:is([data-shot], :has([data-toll]))")]);
    if (!still.matches) told.slice(-MOST_SHOWN).forEach((sentence, place) => show(sentence, place * STEP_MS));
  });
}
