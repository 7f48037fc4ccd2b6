// The certificate authorities that TLS trusts. By itself, Node trusts only those that it ships with.

import { existsSync, readFileSync } from "node:fs";
import tls from "node:tls";

/** Where systems keep their bundle, for a Node that cannot ask the system. */
const BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

/** As in OpenSSL, `SSL_CERT_FILE` stands in for the system's. */
export function trustedAuthorities(): string {
  const { SSL_CERT_FILE: chosen, NODE_EXTRA_CA_CERTS: extra } = process.env;
  const usual = chosen ? [read(chosen)] : [...tls.rootCertificates, ...systemAuthorities()];
  return [...usual, extra && existsSync(extra) ? read(extra) : ""].join("\n");
}

function systemAuthorities(): string[] {
  const { getCACertificates } = tls as { getCACertificates?: (type: "system") => string[] };
  return getCACertificates?.("system") ?? BUNDLES.filter(existsSync).slice(0, 1).map(read);
}

function read(path: string): string {
  return readFileSync(path, "utf8");
}
