import { basename } from "node:path";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { SessionAddress } from "../../delivery/daemons.ts";
import type { CardState } from "./card.ts";
import type { Dialect } from "./dialect.ts";
import { extractMarkers } from "./markers.ts";
import type { Part } from "./outbox-store.ts";
import { type Draft, fits, isSilent } from "./render.ts";
import { split } from "./split.ts";
import type { Transport } from "./transport.ts";

const MAX_NAME_LENGTH = 100;
/** What a streamed card ends with, if its turn has nothing to say. */
const NO_REPLY = "(No reply.)";

type Piece = Pick<Part, "body" | "kind" | "content">;

export interface Plan {
  draft: Draft;
  /** The session whose files the reply's markers may name. Without it they stay text. */
  filesOf: SessionAddress | undefined;
  /** The card that the reply makes, or replaces. */
  card: (CardState & { cardId: string }) | undefined;
}

/** What a reply is shown as, in order. Undefined if the limit leaves no room for its text. */
export function planPieces(
  { dialect, media, cards }: Pick<Transport, "dialect" | "media" | "cards">,
  { draft, filesOf, card }: Plan,
): Piece[] | undefined {
  if (isSilent(dialect, draft.body)) {
    if (card === undefined) return [];
    const content = { form: "card", cardId: card.cardId, kind: "reply", state: "silent" } as const;
    return [{ body: NO_REPLY, kind: "notice", content }];
  }
  const { text, markers } =
    filesOf && media?.send ? extractMarkers(draft.body) : { text: draft.body, markers: [] };
  // A file cannot carry a label, so one goes ahead of it. A card needs some last words too.
  const names = markers.map(({ path }) => oneLine(basename(path), MAX_NAME_LENGTH));
  const isBare = isSilent(dialect, text);
  const lead: Draft = isBare
    ? { ...draft, kind: "notice", body: draft.label || card ? names.join(", ") : "" }
    : { ...draft, body: text };
  const pieces: Piece[] | undefined = split(dialect, lead)?.map((body) => ({
    ...{ body, kind: lead.kind, content: undefined },
  }));
  if (pieces === undefined) return undefined;
  if (card?.kind === "permission") return asPermissionCard(dialect, cards, lead, pieces, card);
  const [first] = pieces;
  if (card && first) first.content = { form: "card", ...card };
  const files = markers.map(
    (marker, index): Piece => ({
      body: names[index] ?? "",
      kind: "notice",
      content: filesOf && { form: "file", ...marker, session: filesOf },
    }),
  );
  return [...pieces, ...files];
}

/** Nobody should approve what they have not seen, so a long request goes whole ahead of its card. */
function asPermissionCard(
  dialect: Dialect,
  cards: Transport["cards"],
  draft: Draft,
  pieces: Piece[],
  card: NonNullable<Plan["card"]>,
): Piece[] {
  const ofCard = { ...dialect, limit: cards?.permissionLimit ?? dialect.limit };
  const piece = { kind: draft.kind, content: { form: "card", ...card } } as const;
  if (pieces.length === 1 && fits(ofCard, draft)) return [{ ...piece, body: draft.body }];
  if (card.state !== "waiting")
    return [{ ...piece, body: split(ofCard, draft)?.[0] ?? card.state }];
  return [...pieces, { ...piece, body: "Allow the request above?" }];
}
