import type { Address } from "handfast";

export function relayOf(mailbox: Address): string {
  return mailbox.slice(0, mailbox.lastIndexOf("/m/"));
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1])$/.test(new URL(url).hostname);
}
