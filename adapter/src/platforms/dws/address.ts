/** The message that a reaction goes on. */
export interface Origin {
  conversationId: string;
  messageId: string;
}

export type DwsAddress = { origin?: Origin } & (
  | { kind: "group" | "direct" | "todo"; id: string }
  | { kind: "document"; id: string; commentKey: string }
);

export function readAddress(address: string): DwsAddress {
  return JSON.parse(address);
}

export function writeAddress(address: DwsAddress): string {
  return JSON.stringify(address);
}

export function chatOf(address: string): string {
  const { kind, id } = readAddress(address);
  return `${kind}:${id}`;
}
