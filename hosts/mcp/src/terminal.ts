/** A coding agent's shell is usually a pipe, and all that is printed there goes to its model. */
export function requireTerminal(): void {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new Error("this is for the person, who must run it in a terminal of their own");
  }
}
