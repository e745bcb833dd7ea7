import "./taps.js";
import "./bar.js";
import "./drafts.js";
import "./latest.js";
import "./requests.js";
import "./linking.js";
import "./quick.js";
import "./live.js";
import "./effects.js";
import "./board.js";
import "./dragging.js";
import "./world.js";
import "./spoilers.js";
import "./conditional.js";
import "./offline.js";

// Times are drawn on the server, in the zone that this tells it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is absent on plain HTTP, which a table's own network uses.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

function addRow(button) {
  const prefix = button.dataset.addRow;
  const total = document.getElementById(`id_${prefix}-TOTAL_FORMS`);
  const row = document.getElementById(`${prefix}-blank`).innerHTML;
  const rows = document.getElementById(prefix);
  rows.insertAdjacentHTML("beforeend", row.replaceAll("__prefix__", total.value++));
  rows.lastElementChild.querySelector("input, select").focus();
}

function explain(term) {
  const address = document.getElementById("connection")?.dataset.terms;
  const ruleset = document.querySelector("[data-ruleset]")?.dataset.ruleset ?? "";
  if (address) htmx.ajax("get", `${address}?${new URLSearchParams({ term, ruleset })}`, "#dialog-body");
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-add-row]")) addRow(target);
  if (target.matches("[data-full-screen]")) document.documentElement.requestFullscreen?.();
  if (target.matches(".moves .detail")) target.classList.toggle("whole");
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-term]")) explain(target.dataset.term);
  if (target.closest("button, a")) target.closest("[popover]")?.hidePopover();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

addEventListener("beforeprint", () => document.querySelectorAll(".rules").forEach((each) => (each.open = true)));

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends-itself] select")) target.form.requestSubmit();
});
