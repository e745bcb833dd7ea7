// A tap acts on what the person saw. A control is deaf for a moment after any tap, and after it has
// appeared, changed or moved. One marked data-repeats, such as a counter's +, always listens.

const DEAF_MS = 450;
const CONTROLS = ":is(button, a[hx-get]):not([data-repeats])";
const timers = new WeakMap();

// The style sheet keeps the pointer from whatever has this mark.
function deafen(element, milliseconds = DEAF_MS) {
  clearTimeout(timers.get(element));
  element.toggleAttribute("data-deaf", true);
  timers.set(element, setTimeout(() => element.removeAttribute("data-deaf"), milliseconds));
}

function looks(control) {
  const { x, y } = control.getBoundingClientRect();
  const action = control.closest("[hx-post], [hx-get]");
  const address = action?.getAttribute("hx-post") ?? action?.getAttribute("hx-get");
  // A move's button looks the same when its target has fallen and another has taken their place.
  const choice = control.form?.elements.choice?.value ?? control.dataset.inputs;
  return [address, choice, control.value, control.textContent, Math.round(x), Math.round(y)].join();
}

export function whileChanging(change) {
  const controls = () => [...document.querySelectorAll(CONTROLS)];
  const before = new Map(controls().map((each) => [each, looks(each)]));
  change();
  controls().filter((each) => before.get(each) !== looks(each)).forEach((each) => deafen(each));
}

function onClick(event) {
  const control = event.target.closest("button, a[href]");
  if (!control || control.matches("[data-repeats]")) return;
  // Enter in a text field clicks its form's button too, and that is a new line and no second tap.
  if (control === document.activeElement && control.matches(CONTROLS) && control.closest("[data-deaf]")) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  deafen(document.body);
  // The next page can read this, where storage may be turned off.
  window.name = `tapped ${Date.now()}`;
}

document.addEventListener("click", onClick, { capture: true });
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "dialog-body" && deafen(target));

const since = Date.now() - Number(window.name.split(" ")[1]);
if (since < DEAF_MS) deafen(document.body, Math.min(DEAF_MS, DEAF_MS - since));
