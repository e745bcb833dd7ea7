// What someone is writing survives a reload. It stays in their own browser.

const keyOf = (field) => `draft:${document.body.dataset.user}:${location.pathname}:${field.name}`;

function storage(use) {
  try {
    return use(localStorage);
  } catch {
    // It is full or turned off, and the page works without it.
    return null;
  }
}

for (const field of document.querySelectorAll("[data-draft]")) {
  field.value ||= storage((kept) => kept.getItem(keyOf(field))) ?? "";
  if (field.value) field.closest("details")?.setAttribute("open", "");
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-draft]")) return;
  storage((kept) => (target.value ? kept.setItem(keyOf(target), target.value) : kept.removeItem(keyOf(target))));
});

// The next person at this browser must not find them.
document.addEventListener("submit", ({ target }) => {
  if (target.action.endsWith("/logout/")) storage((kept) => kept.clear());
});
