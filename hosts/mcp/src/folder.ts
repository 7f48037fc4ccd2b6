// The one folder whose files a model may send, and under which received files are saved.

import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

import { wrongCall } from "./host.js";
import { rootPaths } from "./root.js";

export class Folder {
  readonly path: string;
  readonly #home: string;

  constructor(path: string, home: string) {
    if (!existsSync(path) || !statSync(path).isDirectory()) {
      throw new Error(`--files: ${path} is not a folder`);
    }
    [this.path, this.#home] = [realpathSync.native(path), home];
    if (isInAHome(this.path))
      throw new Error(`--files: ${path} is in a home; choose another folder`);
  }

  /** The real path of a file that may be sent. One refusal serves all, and so tells nothing. */
  toSend(given: string): string {
    const path = resolve(this.path, given);
    const real = existsSync(path) && realpathSync.native(path);
    if (real && this.#holds(real) && statSync(real).isFile() && !this.#mayBeSecret(real))
      return real;
    throw wrongCall(
      `give an ordinary file in ${this.path}; hidden files, keys and links to elsewhere are not sent`,
    );
  }

  /** A folder of their own, so that a peer's file is never taken for the person's. */
  toSave(): string {
    const path = join(this.path, "received");
    mkdirSync(path, { recursive: true });
    const real = realpathSync.native(path);
    if (this.#holds(real)) return real;
    throw wrongCall(`${path} leads out of ${this.path}; ask your person to remove it`);
  }

  #holds(real: string): boolean {
    const inside = relative(this.path, real);
    const isHiddenOrAbove = inside.split(sep).some((name) => name.startsWith("."));
    return !isAbsolute(inside) && !isHiddenOrAbove && !isInAHome(real);
  }

  #mayBeSecret(real: string): boolean {
    // The home's keys may be links to files elsewhere, and a hard link shows no origin.
    const keys = [...Object.values(rootPaths(this.#home)), join(this.#home, "store.key")];
    const store = realpathSync.native(join(this.#home, "store"));
    return (
      statSync(real).nlink > 1 ||
      /(^|\.)root\.(key|json)/i.test(basename(real)) ||
      dirname(real) === store ||
      keys.some((key) => existsSync(key) && realpathSync.native(key) === real)
    );
  }
}

/** Another identity's home counts too. */
function isInAHome(path: string): boolean {
  return (
    existsSync(join(path, "store.key")) || (dirname(path) !== path && isInAHome(dirname(path)))
  );
}
