// `handfast/stores/file` where there are no files. Code that a server and a page share still builds.

import { refusal } from "../js/error.js";

export const FileStore = {
  open(): never {
    throw refusal(
      "invalid_argument",
      "FileStore needs Node's file system; in a browser, use handfast/stores/indexeddb",
    );
  },
};
