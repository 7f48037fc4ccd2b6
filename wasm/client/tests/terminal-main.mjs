import { connect, terminalApprover } from "handfast/client";

const [relay, home, link] = process.argv.slice(2);
const me = await connect({ home, name: "Bob", relay, approver: terminalApprover() });
if (link) await me.join(link);
else await me.renew();
await me.close();
