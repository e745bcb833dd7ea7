// Every htmx request: its key, its dialog, and saying so when it fails.

import { askForFaces } from "./dice.js";
import { forget } from "./drafts.js";

const dialog = document.getElementById("dialog");
const failure = document.getElementById("failure");

// One key for each intended move. It is kept until the server answers, so a retry after a lost
// reply is recognised instead of being made twice.
const keys = new Map();
let inFlight = new WeakSet();
// Forms whose next line was sent while the last was on its way, and has not been typed in since.
const waiting = new WeakSet();
// A browser cannot fill a file field again, so the field itself outlives its form's errors.
let files = [];

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The cookie stays current when someone signs in again in another tab; the page does not.
export const csrf = () => ({ "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" });

export function showFailure(message) {
  // An open dialog covers everything outside itself.
  (dialog.open ? dialog : document.body).append(failure);
  failure.firstElementChild.textContent = message;
  failure.hidden = false;
}

function messageFor(status, type, text) {
  if (status === 0) return failure.dataset.offline;
  return status < 500 && type?.startsWith("text/plain") ? text : failure.dataset.broken;
}

// For a script that needs the answer itself. It gets null once the failure has been shown.
export async function ask(address, values) {
  const body = new FormData();
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  try {
    const reply = await fetch(address, { method: "POST", body, headers: { ...csrf(), "HX-Request": "true" } });
    const text = await reply.text();
    if (reply.ok) return text;
    showFailure(messageFor(reply.status, reply.headers.get("Content-Type"), text));
  } catch {
    showFailure(messageFor(0));
  }
  return null;
}

function succeeded(source, sent) {
  const again = waiting.has(source);
  if (dialog.contains(source)) dialog.close();
  source.querySelector(".errors")?.replaceChildren();
  for (const field of document.querySelectorAll("[data-draft], #talk-faces")) {
    const text = (field.form ?? source) === source && sent.get(field.name);
    if (!text || !field.value.startsWith(text)) continue;
    // They may have begun the next line already.
    field.setRangeText("", 0, text.length);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (again && source.querySelector("[data-draft]")?.value.trim()) source.requestSubmit();
  document.dispatchEvent(new CustomEvent("starhold:changed", { detail: source }));
}

document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt } = event.detail;
  waiting.delete(elt);
  if (verb !== "post" || !inFlight.has(elt) || elt.matches("[data-repeats]")) return;
  event.preventDefault();
  waiting.add(elt);
});

document.addEventListener("input", ({ target }) => waiting.delete(target.form));

// Before minutes are spent on an upload that would be refused.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-most-bytes]")) return;
  failure.hidden = true;
  if (!(target.files[0]?.size > Number(target.dataset.mostBytes))) return;
  target.value = "";
  showFailure(target.dataset.tooLarge);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  // A form that came with a key keeps it, so that Back and the same button do nothing new.
  const key = detail.formData.get("key") ?? keys.get(detail.path) ?? newKey();
  detail.formData.set("key", key);
  detail.formData.delete("csrfmiddlewaretoken");
  Object.assign(detail.headers, csrf());
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
  // A preview that fails is no news, and must not hide a failure that is.
  if (elt.matches("[data-quiet]")) return;
  const { path, verb, formData } = requestConfig;
  inFlight.add(elt);
  if (verb === "post") keys.set(path, formData.get("key"));
  files = verb === "post" ? [...elt.querySelectorAll("[type=file]")].filter((each) => each.value) : [];
  failure.hidden = true;
  // This comes before htmx sends the next queued tap, which must not get the same key.
  xhr.addEventListener("readystatechange", () => {
    if (verb === "post" && xhr.readyState === xhr.DONE && xhr.status > 0 && xhr.status < 500) keys.delete(path);
  });
  // On the request itself: a live update may remove the element, and its events with it.
  xhr.addEventListener("loadend", () => {
    const leaving = xhr.getResponseHeader("HX-Redirect");
    if (leaving || xhr.status === 204) forget(elt);
    // Until the next page has come, the button is still there to tap.
    if (leaving) return;
    inFlight.delete(elt);
    if (xhr.status === 204) succeeded(elt, formData);
    else if (xhr.status === 428) askForFaces(xhr.responseText, { elt, path, formData });
    else if (![200, 422].includes(xhr.status)) showFailure(messageFor(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
  });
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches("#dialog-body, #editor")) return;
  for (const kept of files) target.querySelector(`[type=file][name="${kept.name}"]:not([aria-invalid])`)?.replaceWith(kept);
  if (dialog.contains(target) && !dialog.open) dialog.showModal();
  const fields = ":is(input:not([type=hidden]), select, textarea)";
  (target.querySelector(`.invalid ${fields}`) ?? target.querySelector(fields))?.focus();
  target.querySelector(".notice.bad")?.scrollIntoView({ block: "nearest" });
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  inFlight = new WeakSet();
  keys.clear();
  dialog.close();
});

dialog.addEventListener("close", () => document.body.append(failure));
dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
failure.lastElementChild.addEventListener("click", () => (failure.hidden = true));
