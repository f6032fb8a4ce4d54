// Keeps one whole version of the site for offline use. Every address but the page's holds its file's hash, and the
// page names those addresses, so that two versions cannot mix. `site.py` writes `self.site` above this.
const { scope } = self.registration;
const prefix = `bgvision ${scope} `;
const cacheName = prefix + self.site.version;

async function keepFile(cache, { url, integrity }) {
  if (await cache.match(url)) return;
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

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all([keepPage(cache), ...Object.values(self.site.files).map((file) => keepFile(cache, file))]);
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

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
