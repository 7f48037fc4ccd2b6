// Questions for the person at the keyboard.

import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";

const SHORTEST_PASSPHRASE = 12;

/** A coding agent's shell is usually a pipe, and all that is printed there goes to its model. */
export function requireTerminal(): void {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new Error("this is for the person, who must run it in a terminal of their own");
  }
}

export function ask(question: string): Promise<string> {
  return readLine(process.stderr, (lines) => lines.question(question));
}

export async function askSecretly(question: string): Promise<string> {
  const nowhere = new Writable({
    write(_chunk, _encoding, done) {
      done();
    },
  });
  const answer = await readLine(nowhere, (lines) => {
    process.stderr.write(question);
    return lines.question("");
  });
  process.stderr.write("\n");
  return answer;
}

export async function choosePassphrase(): Promise<string> {
  const passphrase = await askSecretly("Choose a passphrase for your root: ");
  if (Array.from(passphrase).length < SHORTEST_PASSPHRASE) {
    throw new Error(`a passphrase has at least ${String(SHORTEST_PASSPHRASE)} characters`);
  }
  if ((await askSecretly("Again: ")) !== passphrase) throw new Error("the passphrases differ");
  return passphrase;
}

async function readLine(
  output: Writable,
  read: (lines: ReturnType<typeof createInterface>) => Promise<string>,
): Promise<string> {
  requireTerminal();
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  lines.once("SIGINT", () => process.exit(130));
  return read(lines).finally(() => {
    lines.close();
  });
}
