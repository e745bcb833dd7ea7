// A field marked data-when="kind a b" shows only while the field `kind` beside it is a or b.
// "-" stands for an empty or hidden field and "*" for any other. Commas join such conditions.

function holds(field, condition) {
  const [name, ...wanted] = condition.split(" ");
  const other = field.form.elements[field.name.replace(/[^-]+$/, name)];
  const value = other.closest(".field").hidden ? "" : other.value.trim();
  return wanted.includes(value ? "*" : "-") || (value !== "-" && wanted.includes(value));
}

function show() {
  for (const field of document.querySelectorAll("[data-when]")) {
    field.closest(".field").hidden = !field.dataset.when.split(",").every((each) => holds(field, each));
  }
}

for (const event of ["input", "change", "click", "htmx:afterSwap"]) addEventListener(event, show);
addEventListener("pageshow", show);
show();
