// The board and the move panel as one control: a tap on a token or a band picks among the moves.

import { choose, nearest } from "./choices.js";

const panel = document.getElementById("live-board");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const forms = () => all(".hand .move");
const current = () => forms().find((form) => !form.hidden);
const actor = () => document.querySelector(".hand")?.dataset.actor;
const formOf = (key) => forms().find((form) => form.dataset.move === key);
const inputsOf = (band) => Object.fromEntries(new URLSearchParams(band.dataset.inputs));
// What the person picked in place of the obvious move, and the token or band that they tapped.
let picked = {};
let shownTarget;

// The move that a tap on this token would aim: the one in hand, or else the first that can.
function aiming(body) {
  const open = document.querySelector(".hand.idle") ? [current()] : [current(), ...forms()];
  return open.find((form) => form && nearest(form, { [form.dataset.aim]: body }));
}

function paintMoves() {
  if (picked.actor !== actor()) picked = { actor: actor() };
  const form = formOf(picked.move);
  if (form) forms().forEach((each) => (each.hidden = each !== form));
  for (const each of all(".rest [data-pick], [data-ends]")) {
    each.hidden = (each.dataset.pick ?? each.dataset.ends) === current()?.dataset.move;
  }
}

function paintBoard() {
  const form = current();
  const chosen = new URLSearchParams(form?.elements.choice?.value);
  const tokens = all(".token", panel);
  // Chances are those of one move, or they could not be compared.
  const aimed = [form, ...(form ? forms() : [])].find((each) => each && tokens.some((token) => aiming(token.dataset.body) === each));
  for (const token of tokens) {
    const { body } = token.dataset;
    const option = aimed && nearest(aimed, { [aimed.dataset.aim]: body });
    const odds = token.querySelector(".to-hit");
    // A chance that is not the bright move's says whose it is.
    const verb = aimed !== form && option?.dataset.chance ? aimed.querySelector(".primary").textContent : "";
    odds.textContent = `${verb} ${option?.dataset.chance ?? ""}`.trim();
    token.classList.toggle("aside", Boolean(verb));
    odds.className = `to-hit ${option?.dataset.tone ?? ""}`;
    // Several ids are joined by full stops.
    token.ariaPressed = aiming(body) ? String((chosen.get(form?.dataset.aim) ?? "").split(".").includes(body)) : null;
  }
  const ways = new Set(all(".go", panel).map((band) => band.dataset.move));
  for (const band of all(".go", panel)) {
    const mover = !document.querySelector(".hand.idle") && formOf(band.dataset.move);
    const option = mover && nearest(mover, inputsOf(band));
    band.hidden = !option;
    // Where each way is a move of its own, the band beyond the enemy is the way to run.
    if (option && ways.size > 1) band.firstElementChild.firstChild.data = mover.querySelector(".primary").textContent;
    band.ariaPressed = String(Boolean(option) && mover === form && option.selected);
  }
  // A crowd may not fit a phone, so the board scrolls to each new target, or else to whoever looks.
  const { origin } = panel.querySelector(".board").dataset;
  const target = panel.querySelector(".token[aria-pressed=true]") ?? tokens.find((each) => each.dataset.body === origin);
  if (target?.dataset.body !== shownTarget) target?.scrollIntoView({ block: "nearest", inline: "nearest" });
  shownTarget = target?.dataset.body;
  document.dispatchEvent(new Event("starhold:aimed"));
}

function paint() {
  paintMoves();
  paintBoard();
}

function pick(form, wanted, tapped) {
  picked = { actor: actor(), move: form.dataset.move, tapped };
  if (wanted) choose(form, wanted);
  paint();
}

function openCard(body) {
  const { cards, eye } = panel.querySelector(".board").dataset;
  htmx.ajax("get", `${cards}${body}/?eye=${eye}`, "#dialog-body");
}

function tapToken({ dataset: { body } }) {
  const form = picked.tapped !== body && aiming(body);
  if (form) pick(form, { [form.dataset.aim]: body }, body);
  else openCard(body);
}

// The first tap shows what the move would be, and the second makes it.
function tapBand(band) {
  const form = formOf(band.dataset.move);
  if (band.ariaPressed === "true" && picked.tapped === band.dataset.inputs) form.requestSubmit();
  else pick(form, inputsOf(band), band.dataset.inputs);
}

function onClick({ target }) {
  const control = target.closest(".token, .go, [data-pick], [data-card], [data-narrate]");
  if (!control) return;
  if (control.matches(".token")) tapToken(control);
  else if (control.matches(".go")) tapBand(control);
  else if (control.dataset.card) openCard(control.dataset.card);
  else if (control.dataset.pick) {
    pick(formOf(control.dataset.pick));
    current().querySelector(".primary").focus();
  } else {
    const narration = document.getElementById("narration");
    narration.classList.add("wanted");
    narration.focus();
  }
}

if (panel && document.querySelector(".combat")) {
  document.addEventListener("click", onClick);
  document.addEventListener("change", ({ target }) => target.closest(".move") && pick(target.form, null, picked.tapped));
  document.addEventListener("starhold:redrawn", paint);
  document.addEventListener("starhold:changed", ({ detail: source }) => {
    if (!source?.matches(".move")) return;
    picked = {};
    document.getElementById("narration").classList.remove("wanted");
  });
  paint();
}
