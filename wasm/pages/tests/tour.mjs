// The playground's whole tour, in calls that both Playwright and Puppeteer have.

export async function takeTour(page) {
  const turn = (text) => page.waitForSelector(`xpath=//*[@id="turn"][contains(., "${text}")]`);
  const press = async (text) => {
    await turn(text);
    await page.keyboard.press("Enter");
  };
  const approve = async (name) => {
    await turn(`${name}'s turn: approve`);
    const code = await page.$eval(`#${name.toLowerCase()} .prompt code`, (it) => it.textContent);
    await page.keyboard.type(`${code}\n`);
  };

  for (const text of ["make a code", "type the code", "type the code"]) await press(text);
  for (const name of ["Bob", "Alice"]) await approve(name);
  await turn("send a message");
  await page.keyboard.type("Are you free on Friday?\n");
  await turn("propose a plan");
  await page.click("#alice [name=propose] button");
  for (const name of ["Alice", "Bob"]) await approve(name);
  await press("The stranger's turn");
  await turn("That was the tour");
}
