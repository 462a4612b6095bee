import type {
  AgentCapabilities,
  ClientConnection,
  ClientContext,
  Implementation,
} from "@agentclientprotocol/sdk";
import type { AgentListener } from "../agent.ts";
import { chooseDialect } from "../dialects/choose-dialect.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { AgentChild } from "./agent-child.ts";

export interface Handshake {
  peer: ClientContext;
  capabilities: AgentCapabilities;
  info: Implementation | undefined;
  dialect: Dialect;
}

export async function connect(
  child: AgentChild,
  listener: Omit<AgentListener, "exited"> & { other(method: string, params: unknown): void },
): Promise<ClientConnection> {
  // Loaded here, so that a daemon whose sessions all sleep pays neither its time nor its memory.
  const [acp, { messageStream }] = await Promise.all([
    import("@agentclientprotocol/sdk"),
    import("./message-stream.ts"),
  ]);
  return acp
    .client({ name: "homeward" })
    .onNotification("session/update", ({ params }) => listener.update(params.update))
    .onNotification("*", ({ method, params }) => listener.other(method, params))
    .onRequest("session/request_permission", async ({ params }) => ({
      outcome: await listener.requestPermission(params),
    }))
    .connect(messageStream(child));
}

const PROTOCOL_VERSION = 1;

/** We offer no file or terminal methods: an agent works in its directory with its own tools. */
export async function shakeHands(
  { agent: peer }: ClientConnection,
  command: string,
): Promise<Handshake> {
  const answer = await peer.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (answer?.protocolVersion !== PROTOCOL_VERSION) {
    throw new Error(`it speaks ACP version ${answer?.protocolVersion}, and Homeward speaks 1`);
  }
  return {
    peer,
    capabilities: answer.agentCapabilities ?? {},
    info: answer.agentInfo ?? undefined,
    dialect: chooseDialect(answer.agentInfo?.name, command),
  };
}
