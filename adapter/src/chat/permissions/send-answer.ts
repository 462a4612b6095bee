import { createClient, unwrap } from "@homeward/sdk";
import { type Answer, ask } from "../../core/daemon-requests.ts";
import type { Daemons, SessionAddress } from "../../core/turns/daemons.ts";
import type { Outcome } from "./decisions.ts";

export function sendAnswer(
  daemons: Daemons,
  session: SessionAddress,
  requestId: string,
  outcome: Outcome,
): Promise<Answer<unknown>> {
  const request = { params: { path: { id: session.sessionId, requestId } }, body: { outcome } };
  return ask(() => {
    const client = createClient(daemons.optionsFor(session));
    return unwrap(client.POST("/session/{id}/permission/{requestId}", request));
  });
}
