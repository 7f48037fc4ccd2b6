// A plain script that starts a page's module, so that something is left to say why it did not start.

void (async (module: string) => {
  const notice = document.querySelector("#loading");
  try {
    const { start } = (await import(module)) as { start: () => void };
    document.body.classList.add("started");
    start();
    notice?.remove();
  } catch (error) {
    document.body.classList.remove("started");
    notice?.classList.add("problem");
    notice?.replaceChildren(`This page could not start. ${cause(error)} (${String(error)})`);
  }

  function cause(error: unknown): string {
    if (location.protocol === "file:")
      return "A browser loads no module from a file, so put this folder on a web server.";
    if (!("WebAssembly" in window))
      return "It needs WebAssembly, which is turned off in this browser. Allow it for this site.";
    if (error instanceof WebAssembly.CompileError)
      return "Its WebAssembly module is damaged, or this browser is too old for it. Reload, or update the browser.";
    return "One of its files did not load. Check your connection, and reload.";
  }
})("./main.js");
