import { Agent, type ErrorCode, HandfastError, type Output } from "handfast";

export function messages({ events }: Output): string[] {
  return events.flatMap(({ event }) => (event.type === "message" ? [event.body.forModel()] : []));
}

export function post({ packets }: Output): Promise<Response>[] {
  return packets.flatMap(({ to, bytes }) =>
    to.type === "mailbox" ? [fetch(to.address, { method: "POST", body: bytes })] : [],
  );
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return error instanceof HandfastError ? error.code : undefined;
}

export function mistakes(chain: string, key: Uint8Array, error: HandfastError): unknown[] {
  using agent = new Agent(chain, key, { policy: { guestBudget: { burst: 1 } } });
  return [
    // @ts-expect-error A body is bytes.
    agent.send(agent.root(), "hello"),
    // @ts-expect-error No boolean opens the gate.
    agent.approve("item", true),
    // @ts-expect-error Only some events have a body.
    agent.flush().events.map(({ event }) => event.body),
    // @ts-expect-error There is no such code.
    error.code === "oops",
  ];
}
