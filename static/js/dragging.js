// The GM drags a token to another band. Its card has the same places as buttons.

const LEAST_PIXELS = 8;
let drag;

function bandAt({ clientX, clientY }) {
  return document.elementsFromPoint(clientX, clientY).find((each) => each.matches("[data-band]"));
}

function mark(band) {
  for (const each of document.querySelectorAll("[data-band]")) {
    const { side } = each.dataset;
    each.classList.toggle("over", each === band && (!side || drag.token.classList.contains(side)));
  }
}

function letGo() {
  drag?.ghost?.remove();
  mark(null);
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  const token = event.button === 0 && document.getElementById("placing") && event.target.closest(".token");
  drag = token ? { token, x: event.clientX, y: event.clientY } : null;
});

document.addEventListener("pointermove", (event) => {
  if (!drag || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < LEAST_PIXELS)) return;
  drag.ghost ??= document.body.appendChild(Object.assign(drag.token.querySelector("img").cloneNode(), { className: "ghost" }));
  drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  mark(bandAt(event));
});

document.addEventListener("pointerup", (event) => {
  const { token, ghost } = drag ?? {};
  letGo();
  if (!ghost) return;
  // The click that follows is no tap.
  const swallow = (click) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
  const [band, form] = [bandAt(event), document.getElementById("placing")];
  if (!band || !form || band.contains(token)) return;
  form.elements.body.value = token.dataset.body;
  form.elements.band.value = band.dataset.band;
  form.requestSubmit();
});

document.addEventListener("pointercancel", letGo);
