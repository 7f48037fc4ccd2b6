// The whole product between two clients, on any runtime. It gives what each step came to.

export async function journey({ client, testing }, relay, folder) {
  const open = (name, more) =>
    client.connect({ home: `${folder}/${name}`, approver: testing.alwaysApproves(), ...more });
  const alice = await open("alice", { name: "Alice", relay });
  let bob = await open("bob", { name: "Bob", relay });
  const found = {};

  let joining;
  const toBob = await alice.pair({ show: (code) => void (joining = bob.join(code)) });
  found.names = [toBob.name.asString(), (await joining).name.asString()];

  await bob.close();
  await Promise.all([toBob.send("one"), toBob.send(Uint8Array.of(116, 119, 111))]);
  const content = new Uint8Array(2_000_000).map((_, at) => at % 251);
  const sent = await toBob.sendFile(new File([content], "a.bin"));
  await toBob.sendFile(new Blob(["streamed"]).stream(), { name: "b.txt" });

  bob = await open("bob");
  found.mail = [];
  for await (const { text, file } of bob.messages()) {
    if (!file) found.mail.push(text);
    else if (file.size < 10) found.mail.push(await new Response(file.stream()).text());
    else found.mail.push((await file.read()).filter((byte, at) => byte === content[at]).length);
    if (found.mail.length === 4) break;
  }
  await sent.delivered();

  found.agreed = (await alice.agree({ meet: "Friday" }, [toBob])).content.value;
  bob.onNegotiation(({ proposal }) => (proposal.value.price < 9 ? { price: 9 } : client.ACCEPT));
  const decide = ({ proposal }) => (proposal ? client.ACCEPT : { price: 5 });
  found.negotiated = (await alice.negotiate(toBob, "A price", decide)).content.value;

  await bob.offer("double", async ({ input, attach }) => {
    await attach(new Blob(["working"]), { name: "notes.txt" });
    return input.value * 2;
  });
  const { value, files } = await toBob.delegate("double", 21);
  found.task = [value, files[0].name.asString(), await (await files[0].blob()).text()];

  await alice.renew();
  await toBob.send("renewed");
  found.afterRenewal = (await bob.messages().next()).value.text;
  await Promise.all([alice.close(), bob.close()]);
  return found;
}

export const EXPECTED = {
  names: ["Bob", "Alice"],
  mail: ["one", "two", 2_000_000, "streamed"],
  agreed: { meet: "Friday" },
  negotiated: { price: 9 },
  task: [42, "notes.txt", "working"],
  afterRenewal: "renewed",
};
