import { setImmediate } from "node:timers/promises";

import type { Platform } from "../platform.js";
import { newFolder, openPath, save } from "./disk.js";
import { FolderHome } from "./home.js";
import { NodeHttp } from "./http.js";

export const NODE: Platform = {
  home: (name) => new FolderHome(name),
  http: () => new NodeHttp(),
  breathe: () => setImmediate(),
  openPath,
  save,
  newFolder,
};
