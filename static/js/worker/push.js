// Shows what is pushed, and opens the thing that waits.

addEventListener("push", (event) => {
  const { title, address, ...shown } = event.data.json();
  event.waitUntil(registration.showNotification(title, { ...shown, icon: SITE.icon, renotify: true, data: address }));
});

async function openPage(address) {
  const url = new URL(address, location.origin).href;
  // Another page may hold something half typed, so it is left as it is.
  const there = (await clients.matchAll({ type: "window" })).find((each) => each.url === url);
  return there ? there.focus() : clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
