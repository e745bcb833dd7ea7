// The quick search. Enter with nothing chosen sends its form, to the full search.

import Combobox from "../vendor/combobox-nav.js";
import { following } from "./options.js";

const dialog = document.getElementById("quick");
const opener = document.getElementById("find");

function install() {
  const field = dialog.querySelector("input");
  const list = dialog.querySelector("ul");
  const combobox = new Combobox(field, list, { tabInsertsSuggestions: false });
  const ask = following(dialog.dataset.options, list, () => combobox.clearSelection());

  function open(event) {
    // The shared screen has no search, since it would find the GM's secrets.
    if (!opener.offsetWidth) return;
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    field.select();
    ask(field.value);
  }

  combobox.start();
  opener.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key?.toLowerCase() === "k") open(event);
  });
  field.addEventListener("input", () => ask(field.value));
  // In a search field, the first Esc would only empty it.
  field.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  list.addEventListener("combobox-commit", ({ target }) => {
    dialog.close();
    const { address, posts } = target.dataset;
    if (posts) htmx.ajax("post", posts, { source: "#dialog-body", target: "#dialog-body" });
    else location.assign(address);
  });
  dialog.addEventListener("submit", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target.matches("[data-close]") && dialog.close());
}

if (dialog && opener) install();
