// A field marked data-when="kind a b" shows only while the field `kind` beside it is a or b.

function show() {
  for (const field of document.querySelectorAll("[data-when]")) {
    const [name, ...wanted] = field.dataset.when.split(" ");
    const other = field.form.elements[field.name.replace(/[^-]+$/, name)];
    field.closest(".field").hidden = !wanted.includes(other.value);
  }
}

for (const event of ["change", "click", "htmx:afterSwap"]) addEventListener(event, show);
addEventListener("pageshow", show);
show();
