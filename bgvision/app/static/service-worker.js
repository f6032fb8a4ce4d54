// Keeps one whole version of the site for offline use. `site.js` names the version and its files.
importScripts("site.js");
const prefix = `bgvision ${self.registration.scope} `;
const current = prefix + self.site.version;

async function install() {
  const cache = await caches.open(current);
  await cache.addAll(self.site.files.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  return (await caches.match(request, { cacheName: current, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
