// Keeps copies of a few pages, and shows them when the site cannot be reached.
// The server says which, so a copy goes as soon as it is no longer theirs. No script is ever kept.

const CACHE = "offline";
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
// A weak signal neither answers nor fails.
const [SHORT_WAIT, LONG_WAIT] = [6000, 30_000];
const IN_A_PAGE = /<(?:link rel="stylesheet" href|img [^>]*?src|(?:image|use) [^>]*?href)="(\/[^"#]+)/g;
const IN_A_STYLE = /url\("?([\w./-]+)"?\)/g;
// Firefox cuts a download short when it stops the worker that the download is passing through.
const DOWNLOAD = /\/export\/|\.ics$/;
const AGES = [["day", DAY], ["hour", 60 * MINUTE], ["minute", MINUTE]];

const alone = (work) => navigator.locks.request(CACHE, work);
// Storage that is refused or broken must not take the site with it.
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => {});
const about = (copy) => JSON.parse(copy?.headers.get("About") ?? "{}");
const pathOf = (address) => new URL(address, location.origin).pathname;
const sameCampaign = (one, other) => one.split("/")[2] === other.split("/")[2];
const get = (address) => fetch(address, { signal: AbortSignal.timeout(LONG_WAIT) });

// Its styles, their fonts and its pictures.
async function keepNeeds(cache, text, base, pattern) {
  const needs = [...new Set([...text.matchAll(pattern)].map((each) => new URL(each[1].replaceAll("&amp;", "&"), base).href))];
  for (const url of [...needs]) {
    if (!(await kept(url))) await get(url).then((reply) => reply.ok && cache.put(url, reply));
    if (url.endsWith(".css")) needs.push(...(await keepNeeds(cache, (await (await kept(url))?.text()) ?? "", url, IN_A_STYLE)));
  }
  return needs;
}

async function store(cache, address, text, list) {
  const needs = await keepNeeds(cache, text, location.origin, IN_A_PAGE);
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": list.policy,
    About: JSON.stringify({ ...list.pages[address], needs, made: Date.now(), language: list.language }),
  };
  await cache.put(address, new Response(text, { headers }));
}

async function refresh(cache, address, visited, list) {
  const { made = 0 } = about(await kept(address));
  const page = list.pages[address];
  const lasts = visited.includes(address) ? 0 : page.in_play && sameCampaign(address, visited[0]) ? 5 * MINUTE : DAY;
  if (Date.now() - made < lasts) return;
  const reply = await get(`${address}?live=copy`);
  if (reply.ok && !reply.redirected) await store(cache, address, await reply.text(), list);
}

async function prune(cache, { pages }) {
  const wanted = new Set();
  for (const address of [SITE.list, ...Object.keys(pages)]) {
    const { needs = [], allowed } = about(await kept(address));
    if (allowed === pages[address]?.allowed) [location.origin + address, ...needs].forEach((each) => wanted.add(each));
  }
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
}

async function stopPush() {
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
}

// An empty cache names whose device this is. It outlasts their session, as their push does.
async function belongTo(user) {
  const owner = `user ${user}`;
  const others = (await caches.keys()).filter((each) => ![CACHE, owner].includes(each));
  if (others.length) {
    await caches.delete(CACHE);
    await stopPush();
    for (const each of others) await caches.delete(each);
  }
  await caches.open(owner);
}

async function update(visited) {
  const held = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const opened = [...visited, ...held.map(({ url }) => pathOf(url)).reverse()].filter((each) => /\/world\/\w+\/$/.test(each));
  const reply = await get(`${SITE.list}?live&${new URLSearchParams(opened.map((each) => ["opened", each]))}`);
  if (reply.status === 401) return caches.delete(CACHE);
  if (!reply.ok) return;
  const list = { ...(await reply.json()), policy: reply.headers.get("Content-Security-Policy") };
  await belongTo(list.user);
  const cache = await caches.open(CACHE);
  // Before anything slow, and again for the pictures that a new copy has dropped.
  await prune(cache, list);
  await store(cache, SITE.list, list.index, list);
  // The campaign that they are in comes first, since the signal may not last.
  const near = (address) => sameCampaign(address, visited[0]);
  for (const address of Object.keys(list.pages).sort((a, b) => near(b) - near(a))) await refresh(cache, address, visited, list);
  await prune(cache, list);
}

async function signOut() {
  await caches.delete(CACHE);
  await Promise.all([stopPush(), alone(() => caches.delete(CACHE))]);
}

async function aged(copy) {
  const { made, language } = about(copy);
  // A picture, opened by itself.
  if (!made) return new Response(copy.body, { headers: copy.headers });
  const passed = Math.max(MINUTE, Date.now() - made);
  const [unit, size] = AGES.find(([, each]) => passed >= each);
  const age = new Intl.RelativeTimeFormat(language).format(-Math.floor(passed / size), unit);
  return new Response((await copy.text()).replace("<b data-age>", `$&${age}`), { headers: copy.headers });
}

async function page(request) {
  const online = fetch(request);
  const path = pathOf(request.url);
  const copy = await kept(path);
  const instead = copy ?? (await kept(SITE.list));
  if (!instead) return online;
  // “Try again” waits longer, or a slow site could never be reached.
  const hurried = (copy || path === "/") && request.referrer !== request.url;
  const late = new Promise((resolve) => setTimeout(resolve, hurried ? SHORT_WAIT : LONG_WAIT));
  const reply = await Promise.race([online, late]).catch(() => {});
  // From 502 on, it is a proxy's answer for a site that is down.
  return reply?.status < 502 ? reply : aged(instead);
}

// An address always means the same file, unless it redirects.
async function file(request) {
  const copy = await kept(request.url);
  return copy && !copy.redirected ? copy : fetch(request).catch(() => copy ?? Response.error());
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(alone(() => update(event.data.map(pathOf))).catch(() => {})));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET") {
    if (path === SITE.signOut) event.waitUntil(signOut());
  } else if (request.mode === "navigate") {
    if (!DOWNLOAD.test(path)) event.respondWith(page(request));
  } else if (["style", "font", "image"].includes(request.destination) || path.endsWith(".svg")) {
    event.respondWith(file(request));
  }
});
