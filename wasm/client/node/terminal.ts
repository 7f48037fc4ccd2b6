// Questions for the person at the keyboard. They go to the terminal itself, so that nothing on a
// pipe can read or answer them.

import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { isatty, ReadStream, WriteStream } from "node:tty";

import { parseRecoveryPhrase, phraseForPerson, type RecoveryPhrase } from "handfast";

import { refusal } from "../../js/error.js";

const SHORTEST_PASSPHRASE = 12;
const PHRASE_WORDS = 24;
/** The screen, and what has scrolled off it. */
const CLEAR = "\x1b[H\x1b[2J\x1b[3J";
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

/** Shows a new recovery phrase until the person has written it down. */
export async function showPhrase(phrase: RecoveryPhrase, signal?: AbortSignal): Promise<void> {
  const question = "Press Enter once you have, to clear the screen: ";
  await ask(`\n${phraseForPerson(phrase)}\n\n${question}`, signal).finally(clearScreen);
}

/** Reads a recovery phrase, on any number of lines. It says what is wrong with one, and asks again. */
export async function askPhrase(signal?: AbortSignal): Promise<RecoveryPhrase> {
  const request = `Type or paste the ${String(PHRASE_WORDS)} words of your recovery phrase.`;
  const more = (typed: string) => {
    const count = typed.match(/\p{L}+/gu)?.length ?? 0;
    return count < PHRASE_WORDS ? `From word ${String(count + 1)}: ` : undefined;
  };
  for (let fault = ""; ;) {
    const question = `${fault}${request}\nFrom word 1: `;
    const typed = await inTurn(() => readLine(question, true, signal, more));
    try {
      const phrase = parseRecoveryPhrase(typed);
      clearScreen();
      return phrase;
    } catch (error) {
      fault = `${(error as Error).message}\n`;
    }
  }
}

function clearScreen(): void {
  const { show, close } = openTerminal();
  show(CLEAR);
  close();
}

function inTurn(read: () => Promise<string>): Promise<string> {
  const line = last.then(read);
  last = line.catch(() => undefined);
  return line;
}

/** It reads on for as long as `more` gives a prompt for the next line. */
async function readLine(
  question: string,
  echoes: boolean,
  signal?: AbortSignal,
  more?: (typed: string) => string | undefined,
): Promise<string> {
  signal?.throwIfAborted();
  const { input, show, close } = openTerminal();
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (echoes) show(chunk.toString());
      done();
    },
  });
  const lines = createInterface({ input, output, terminal: true, historySize: 0, signal });
  // Line editing redraws the prompt, so only the last line is one.
  const start = echoes ? question.lastIndexOf("\n") + 1 : question.length;
  try {
    show(question.slice(0, start));
    return await new Promise((resolve, reject) => {
      lines.once("close", () => {
        reject(new Error("the terminal gave no answer", { cause: signal?.reason }));
      });
      lines.once("SIGINT", () => {
        lines.close();
        process.kill(process.pid, "SIGINT");
      });
      const typed: string[] = [];
      const prompt = (text: string | undefined) => {
        if (text === undefined) {
          resolve(typed.join("\n"));
          return;
        }
        lines.setPrompt(text);
        lines.prompt();
      };
      lines.on("line", (line) => {
        typed.push(line);
        prompt(more?.(typed.join("\n")));
      });
      prompt(question.slice(start));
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
