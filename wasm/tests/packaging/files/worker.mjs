import "handfast";

export default {
  // A worker gets randomness only while it handles something.
  async test() {
    await import("./quickstart.mjs");
  },
};
