// Swaps fresh panels in without touching what someone has typed, chosen or unfolded.

import { showChoice } from "./choices.js";
import { staysShown } from "./spoilers.js";
import { whileChanging } from "./taps.js";

const ACTS = "[hx-get], [hx-post]";
// By id, so that a choice outlives its control: a target is still picked next round.
const chosen = new Map();

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (!(old instanceof Element)) return true;
    return !old.matches(".errors, input:not([type=hidden]), textarea") && !staysShown(old, fresh);
  },
  beforeAttributeUpdated: (name) => name !== "data-deaf",
};

function restore(control) {
  const value = chosen.get(control.id);
  if (!control.matches("select")) {
    const state = control.matches("details") ? "open" : "checked";
    control[state] = value ?? control[state];
    return;
  }
  control.selectedIndex = Math.max(0, [...control.options].findIndex((each) => each.value === value));
  showChoice(control);
}

// When the button that someone pressed has gone, the keyboard goes on from their next move.
function refocus(panel) {
  if (document.activeElement !== document.body && document.activeElement.checkVisibility()) return;
  const next = [...panel.querySelectorAll("[name=faces], button.primary")].find((each) => each.checkVisibility());
  const place = next ?? panel.querySelector(".moves") ?? panel;
  if (!next) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

// It gives the panel, if the keyboard was in it.
function redraw([name, html]) {
  const panel = document.getElementById(`live-${name}`);
  if (!panel) return null;
  const focused = panel.contains(document.activeElement) && document.activeElement.matches(":focus-visible");
  const acting = [...panel.querySelectorAll(ACTS)];
  Idiomorph.morph(panel, html, { morphStyle: "innerHTML", callbacks });
  // htmx looks again only at what has an action now, so one that has lost its own would keep it.
  for (const each of acting.filter((each) => each.isConnected && !each.matches(ACTS))) {
    each.removeAttribute("data-deaf");
    each.replaceWith(each.cloneNode(true));
  }
  panel.querySelectorAll("select[id], details[id], [type=checkbox][id]").forEach(restore);
  htmx.process(panel);
  return focused ? panel : null;
}

export function swap(panels) {
  whileChanging(() => {
    document.dispatchEvent(new Event("starhold:redrawing"));
    const focused = Object.entries(panels).map(redraw).find(Boolean);
    document.dispatchEvent(new Event("starhold:redrawn"));
    if (focused) refocus(focused);
  });
  document.dispatchEvent(new Event("starhold:swapped"));
}

// A target is still picked next round. Any other choice gives way to what is then advised.
document.addEventListener("starhold:changed", ({ detail: source }) => {
  const select = source?.elements?.choice;
  if (select && !new URLSearchParams(select.value).has(source.dataset.aim)) chosen.delete(select.id);
});

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold?.id) chosen.set(fold.id, !fold.open);
});

document.addEventListener("change", ({ target }) => {
  if (!target.id || !target.closest("[id^=live-]")) return;
  chosen.set(target.id, target.type === "checkbox" ? target.checked : target.value);
  if (target.matches("select")) showChoice(target);
});

// On a page that is not live, a change to the plan is announced in its reply.
document.addEventListener("plan", async () => {
  const address = document.querySelector("[data-drawer]")?.dataset.drawer;
  const reply = address && (await fetch(address));
  if (reply?.ok) swap({ drawer: await reply.text() });
});
