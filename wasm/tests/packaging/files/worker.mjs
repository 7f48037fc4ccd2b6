import "handfast";

export default {
  // A worker gets randomness only while it handles something.
  async test() {
    const { done } = await import("./main.mjs");
    await done;
  },
};
