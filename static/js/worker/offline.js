// Keeps copies of a few pages, and shows them when the site cannot be reached.
// The server says which, so a copy goes as soon as it is no longer theirs. No script is ever kept.

const CACHE = "offline";
const MINUTE = 60_000;
// The campaign that they are in, and the others.
const STALE_NEAR = 5 * MINUTE;
const STALE_FAR = 24 * 60 * MINUTE;
// A weak signal neither answers nor fails.
const PATIENCE_MS = 6000;
const NEEDED = /<(?:link rel="stylesheet" href|img [^>]*?src|use href|image href)="(\/[^"#]+)|url\("?([\w./-]+)"?\)/g;
const AGES = [["day", 24 * 60], ["hour", 60], ["minute", 1]];

const alone = (work) => navigator.locks.request(CACHE, work);
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });
const about = (copy) => JSON.parse(copy?.headers.get("About") ?? "{}");
const pathOf = (address) => new URL(address, location.origin).pathname;

// Its styles, their fonts and its pictures. Each address always means the same file.
async function keepNeeds(cache, text, base) {
  const found = [...text.matchAll(NEEDED)].map((each) => new URL((each[1] ?? each[2]).replaceAll("&amp;", "&"), base).href);
  const needs = [...new Set(found)];
  for (const url of [...needs]) {
    if (!(await kept(url))) await cache.add(url).catch(() => {});
    if (url.endsWith(".css")) needs.push(...(await keepNeeds(cache, (await (await kept(url))?.text()) ?? "", url)));
  }
  return needs;
}

async function store(cache, address, text, list) {
  const needs = await keepNeeds(cache, text, new URL(address, location.origin));
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": list.policy,
    About: JSON.stringify({ needs, made: Date.now(), user: list.user, language: list.language }),
  };
  await cache.put(address, new Response(text, { headers }));
}

async function refresh(cache, address, here, list) {
  const { made = 0, language } = about(await kept(address));
  const near = address.split("/")[2] === here.split("/")[2];
  const fresh = Date.now() - made < (near ? STALE_NEAR : STALE_FAR) && language === list.language;
  if (fresh && address !== here) return;
  const reply = await fetch(`${address}?live=copy`, { redirect: "error" });
  if (reply.ok) await store(cache, address, await reply.text(), list);
  else if (reply.status < 500) await cache.delete(address);
}

async function keepOnly(cache, addresses) {
  const wanted = new Set(addresses.map((each) => new URL(each, location.origin).href));
  for (const address of addresses) about(await kept(address)).needs?.forEach((each) => wanted.add(each));
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
}

async function update(here) {
  const held = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const opened = [here, ...held.map(({ url }) => pathOf(url)).reverse()].filter((each) => /\/world\/\w+\/$/.test(each));
  const reply = await fetch(`${SITE.list}?live&${new URLSearchParams(opened.map((each) => ["opened", each]))}`);
  if (reply.status === 401) return caches.delete(CACHE);
  if (!reply.ok) return;
  const list = { ...(await reply.json()), policy: reply.headers.get("Content-Security-Policy") };
  const { user = list.user } = about(await kept(SITE.list));
  if (user !== list.user) {
    await caches.delete(CACHE);
    await (await registration.pushManager?.getSubscription())?.unsubscribe();
    return update(here);
  }
  const cache = await caches.open(CACHE);
  await store(cache, SITE.list, list.index, list);
  // Before anything slow, and again for the pictures that a new copy has dropped.
  await keepOnly(cache, [SITE.list, ...list.pages]);
  for (const address of list.pages) await refresh(cache, address, here, list);
  await keepOnly(cache, [SITE.list, ...list.pages]);
}

async function aged(copy) {
  const { made, language } = about(copy);
  const minutes = Math.max(1, (Date.now() - made) / MINUTE);
  const [unit, size] = AGES.find(([, each]) => minutes >= each);
  const age = new Intl.RelativeTimeFormat(language).format(-Math.floor(minutes / size), unit);
  return new Response((await copy.text()).replace("<b data-age>", `$&${age}`), { headers: copy.headers });
}

async function page(request) {
  const online = fetch(request);
  const copy = await kept(pathOf(request.url));
  const late = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([online, late]).catch(() => {});
  // A proxy answers so for a site that is down.
  if (reply && ![502, 504].includes(reply.status)) return reply;
  const instead = copy ?? (await kept(SITE.list));
  return instead ? aged(instead) : online;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(alone(() => update(event.data)).catch(() => {})));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") {
    if (pathOf(request.url) === SITE.signOut) event.waitUntil(caches.delete(CACHE).then(() => alone(() => caches.delete(CACHE))));
  } else if (request.mode === "navigate") {
    event.respondWith(page(request));
  } else if (["style", "font"].includes(request.destination)) {
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
  } else if (request.destination === "image") {
    event.respondWith(fetch(request).catch(async () => (await kept(request.url)) ?? Response.error()));
  }
});
