// The service worker, which keeps the page's own files so that it opens with no network.

/** The build fills this in. */
declare const SITE: { version: string; files: string[] };

/** The library of types for workers cannot be used beside that for pages. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const CACHE = `${scope} ${SITE.version}`;

/** Many servers redirect `index.html` to its folder, and a browser opens no kept redirect. */
const urlOf = (name: string) => new URL(name, scope).href.replace(/index\.html$/, "");
const URLS = SITE.files.map(urlOf);

self.addEventListener("install", (event) => {
  const requests = URLS.map((url) => new Request(url, { cache: "reload" }));
  const kept = caches.open(CACHE).then((cache) => cache.addAll(requests));
  event.waitUntil(kept.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOld = (name: string) => name.startsWith(`${scope} `) && name !== CACHE;
  const drop = (names: string[]) => Promise.all(names.filter(isOld).map((it) => caches.delete(it)));
  event.waitUntil(caches.keys().then(drop));
});

self.addEventListener("fetch", (event) => {
  const url = urlOf(event.request.url.replace(/[?#].*/, ""));
  if (event.request.method !== "GET" || !URLS.includes(url)) return;
  const kept = caches.match(url, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
