// Questions for the person at the keyboard. They go to the terminal itself, so that nothing on a
// pipe can read or answer them.

import { openSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { isatty, ReadStream, WriteStream } from "node:tty";

import { refusal } from "../../js/error.js";

const SHORTEST_PASSPHRASE = 12;
const [KEYBOARD, SCREEN] =
  process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"];

/** Several clients in one process share the one terminal. */
let last: Promise<unknown> = Promise.resolve();

export function ask(question: string, signal?: AbortSignal): Promise<string> {
  return inTurn(() => readLine(question, true, signal));
}

export function askSecretly(question: string, signal?: AbortSignal): Promise<string> {
  return inTurn(() => readLine(question, false, signal));
}

export async function choosePassphrase(): Promise<string> {
  const passphrase = checkPassphrase(await askSecretly("Choose a passphrase for your root: "));
  if ((await askSecretly("Again: ")) === passphrase) return passphrase;
  throw refusal("invalid_argument", "the passphrases differ");
}

export function checkPassphrase(passphrase: string): string {
  if (Array.from(passphrase).length >= SHORTEST_PASSPHRASE) return passphrase;
  const reason = `a passphrase has at least ${String(SHORTEST_PASSPHRASE)} characters`;
  throw refusal("invalid_argument", reason);
}

function inTurn(read: () => Promise<string>): Promise<string> {
  const line = last.then(read);
  last = line.catch(() => undefined);
  return line;
}

async function readLine(question: string, echoes: boolean, signal?: AbortSignal): Promise<string> {
  signal?.throwIfAborted();
  const { input, show, close } = openTerminal();
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (echoes) show(chunk.toString());
      done();
    },
  });
  const lines = createInterface({ input, output, terminal: true, historySize: 0 });
  // Line editing redraws the prompt, so only the last line is one.
  const start = echoes ? question.lastIndexOf("\n") + 1 : question.length;
  try {
    show(question.slice(0, start));
    return await new Promise((resolve, reject) => {
      lines.once("close", () => {
        reject(new Error("the terminal gave no answer"));
      });
      lines.once("SIGINT", () => {
        lines.close();
        process.kill(process.pid, "SIGINT");
      });
      lines.question(question.slice(start), { signal }).then(resolve, reject);
    });
  } finally {
    lines.close();
    if (!echoes) show("\n");
    if (signal?.aborted) show("That question no longer waits.\n");
    close();
  }
}

function openTerminal() {
  if (isatty(0) && isatty(2)) {
    const show = (text: string) => void process.stderr.write(text);
    return { input: process.stdin, show, close: () => undefined };
  }
  const [input, screen] = [new ReadStream(open(KEYBOARD)), new WriteStream(open(SCREEN))];
  const close = () => {
    input.destroy();
    screen.destroy();
  };
  return { input, show: (text: string) => void screen.write(text), close };
}

function open(device: string): number {
  try {
    return openSync(device, "r+");
  } catch (cause) {
    const reason =
      "there is no terminal to ask the person in; run this in one, or give another approver";
    throw refusal("invalid_argument", reason, { cause });
  }
}
