// Requests from a page. A page cannot resolve names, so for `mustBePublic` it has the core's check of
// the URL, and the browser's own: TLS, CORS, and its guard on local networks.

import { chunksOf, collect } from "../bytes.js";
import type { Http } from "../platform.js";

/** `fetch` does not show an upload's progress, so each byte is allowed the time of 8 kbit/s. */
const MS_PER_BYTE_SENT = 1;

export const FETCH: Http = {
  async send({ http, stall, maxResponse }, signal) {
    const control = new AbortController();
    const abort = control.abort.bind(control, new Error("the connection stalled"));
    let timer = setTimeout(abort, stall + http.body.length * MS_PER_BYTE_SENT);
    const noteProgress = () => {
      clearTimeout(timer);
      timer = setTimeout(abort, stall);
    };
    async function* watched(body: ReadableStream<Uint8Array> | null) {
      noteProgress();
      for await (const chunk of body ? chunksOf(body) : []) {
        noteProgress();
        yield chunk;
      }
    }

    signal.throwIfAborted();
    signal.addEventListener("abort", abort);
    try {
      const { status, headers, body, type } = await fetch(http.url, {
        method: http.method,
        headers: http.headers.map(({ name, value }): [string, string] => [name, value]),
        body: http.body.length > 0 ? http.body : null,
        redirect: "manual",
        credentials: "omit",
        referrerPolicy: "no-referrer",
        signal: control.signal,
      });
      if (type === "opaqueredirect") throw new Error("it redirects, which no relay does");
      const [retryAfter, date] = [headers.get("retry-after"), headers.get("date")];
      return { status, retryAfter, date, body: await collect(watched(body), maxResponse) };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  },
  close: () => undefined,
};
