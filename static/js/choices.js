// A move's list of choices is the truth. Its chance, its working and its controls follow it.

const inputsOf = (option) => new URLSearchParams(option.value);

export function showChoice(select) {
  const move = select.closest(".move");
  const option = select.selectedOptions[0];
  if (!move || !option || select.name !== "choice") return;
  const chance = move.querySelector(".chance");
  chance.textContent = option.dataset.chance;
  chance.className = `chance ${option.dataset.tone}`;
  move.querySelector(".detail").textContent = option.dataset.detail;

  for (const control of move.querySelectorAll("[data-input]")) {
    control.value = inputsOf(option).get(control.dataset.input);
    const slider = control.parentElement.querySelector("[type=range]");
    if (!slider) continue;
    slider.max = control.length - 1;
    slider.value = control.selectedIndex;
    slider.ariaValueText = control.selectedOptions[0]?.text;
    control.parentElement.querySelector("output").value = slider.ariaValueText;
  }
}

// Not every combination is legal, so the other inputs give way as little as they can.
export function nearest(form, wanted) {
  const select = form.elements.choice;
  if (!select) return null;
  const before = inputsOf(select.selectedOptions[0]);
  const kept = (option) => [...inputsOf(option)].filter(([key, value]) => before.get(key) === value).length;
  const fits = (option) => Object.entries(wanted).every(([key, value]) => inputsOf(option).get(key) === value);
  return [...select.options].filter(fits).reduce((best, each) => (!best || kept(each) > kept(best) ? each : best), null);
}

export function choose(form, wanted) {
  const select = form.elements.choice;
  select.value = nearest(form, wanted)?.value ?? select.value;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  const control = target.closest(".control")?.querySelector("[data-input]");
  if (!control) return;
  if (target.type === "range") control.selectedIndex = target.valueAsNumber;
  choose(control.form, { [control.dataset.input]: control.value });
});

document.querySelectorAll("select[name=choice]").forEach(showChoice);

// A menu of known names adds each as a line of its list.
document.addEventListener("change", ({ target }) => {
  const list = target.value && document.getElementById(target.dataset.addsTo);
  if (!list) return;
  list.value = `${list.value.trimEnd()}\n${target.value}\n`.trimStart();
  list.scrollTop = list.scrollHeight;
  list.dispatchEvent(new Event("input", { bubbles: true }));
  target.value = "";
});
