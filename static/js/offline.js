// Starts the service worker, and tells it when to bring its copies up to date.

const { serviceWorker } = navigator;

export function keepCopies() {
  serviceWorker?.ready.then(({ active }) => active.postMessage(location.pathname));
}

if (Number(document.body.dataset.user)) serviceWorker?.register("/service-worker.js").catch(() => {});
keepCopies();
// A sheet has changed since it was opened, by the time that the phone is put away.
document.addEventListener("visibilitychange", () => document.hidden && keepCopies());
