// Keeps one whole version of the site for offline use. Every address but the page's holds its file's hash, and the
// page names those addresses, so that two versions cannot mix. `site.py` writes `self.site` above this.
const { scope } = self.registration;
const prefix = `bgvision ${scope} `;
const cacheName = prefix + self.site.version;

async function keepFile(cache, { url, integrity }) {
  const response = (await caches.match(url)) ?? (await fetch(url, { integrity, cache: "no-cache" }));
  if (!response.ok) throw new Error(`${url} is missing.`);
  await cache.put(url, response);
}

// The page is stored as a new response, since a browser refuses to open one that came through a redirect.
async function keepPage(cache) {
  const fetched = await fetch(scope, { cache: "no-cache" });
  const page = await (fetched.ok ? fetched : await fetch("index.html", { cache: "no-cache" })).text();
  if (!page.includes(self.site.version)) throw new Error("The host has another version's page.");
  await cache.put(scope, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// A lazy file is saved at its worker's first use. From then on each version saves it, so that an update takes nothing offline.
async function wantedFiles() {
  const workers = Object.values(self.site.workers);
  const used = await Promise.all(workers.map(([script]) => caches.match(script, { ignoreSearch: true })));
  const unwanted = self.site.lazy.filter((name) => !workers.some((names, k) => used[k] && names.includes(name)));
  return Object.entries(self.site.files).flatMap(([name, file]) => (unwanted.includes(name) ? [] : [file]));
}

async function save(onMissing = () => {}) {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = (await wantedFiles()).filter(({ url }) => !kept.has(new URL(url, scope).href));
  if (missing.length || !kept.has(scope)) onMissing();
  await Promise.all([kept.has(scope) || keepPage(cache), ...missing.map((file) => keepFile(cache, file))]);
}

function check(port) {
  const say = (news) => () => port.postMessage(news);
  return save(say("saving")).then(say("ready"), say("failed"));
}

// What another app shares arrives as a form, which waits in a cache for the page to take it.
async function takeShared(request) {
  await (await caches.open("bgvision shared")).put("shared", new Response(await request.formData()));
  return Response.redirect(`${scope}#shared`, 303);
}

// Caches are listed oldest first. One that is newer than ours may belong to a version that is still installing.
async function activate() {
  const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
  const outdated = names.filter((_, index) => index < names.indexOf(cacheName));
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const isPage = request.mode === "navigate" && [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  return (await caches.match(isPage ? scope : request.url, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(save()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "check" ? check(event.ports[0]) : self.skipWaiting()),
);
self.addEventListener("fetch", (event) => {
  if (event.request.method === "POST" && event.request.url === `${scope}share`)
    event.respondWith(takeShared(event.request));
  else if (event.request.method === "GET" && event.request.url.startsWith(scope))
    event.respondWith(answer(event.request));
});
