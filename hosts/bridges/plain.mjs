// Passes each request on, as a stream, to the service of the contact who made it.

import { SERVICE_URL } from "handfast/client";

export function fetchHandler(contact) {
  const fetch = contact.fetcher("service");
  return (request) => fetch(new Request(SERVICE_URL + new URL(request.url).pathname, request));
}
