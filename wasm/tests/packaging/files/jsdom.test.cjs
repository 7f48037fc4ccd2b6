const { readFileSync, writeFileSync } = require("node:fs");

test("handfast/slim starts from bytes that the test reads", () => {
  jest.isolateModules(() => {
    const slim = require("handfast/slim");
    expect(() => slim.threadId("a")).toThrow("call init or initSync first");
    slim.initSync(readFileSync(require.resolve("handfast/handfast.wasm")));
    expect(slim.threadId("a")).toHaveLength(32);
  });
});

test("every entry", async () => writeFileSync("found.json", await require("./check.cjs").check()));
