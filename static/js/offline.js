// Starts the service worker, and tells it when to bring its copies up to date.

const { serviceWorker } = navigator;

// The page that they came from may have changed while they were on it.
export function keepCopies() {
  const visited = [location.href, document.referrer].filter((each) => each.startsWith(location.origin));
  serviceWorker?.ready.then(({ active }) => active.postMessage(visited));
}

if (Number(document.body.dataset.user)) serviceWorker?.register("/service-worker.js").catch(() => {});
keepCopies();
// For a phone that is put away. A page that is being left runs no timer, and the next one asks anyway.
document.addEventListener("visibilitychange", () => document.hidden && setTimeout(keepCopies));
