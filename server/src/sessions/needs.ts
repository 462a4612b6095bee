import { type Clock, isoTime } from "@homeward/base";
import type { NeedSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { PendingLookups } from "../bindings/pending-lookups.ts";
import type { SpentWorktree } from "../checkout/spent-store.ts";
import { LOOKUP_NEED_MS, TURN_NEED_MS } from "../limits.ts";
import type { LiveSession } from "../turns/live-sessions.ts";

/** Something that only a person can move on. `GET /needs` lists them, and the adapter shows them. */
export type Need = z.infer<typeof NeedSchema>;

const MAX_CALL_TITLE_CHARACTERS = 160;

export function needsOfSession(live: LiveSession, clock: Clock): Need[] {
  const { id: sessionId, permissions, waiting, running } = live;
  const attach = `homeward attach ${sessionId}`;
  if (permissions.size > 0) {
    return [...permissions].map(([key, { shown }]) => {
      const title = shown.toolCall.title?.slice(0, MAX_CALL_TITLE_CHARACTERS) ?? "a tool call";
      const cause = `Session ${sessionId} asks for permission (${title}).`;
      const remedy = `To answer, run: ${attach}`;
      return { kind: "permission", key, sessionId, cause, remedy, dismissible: false };
    });
  }
  const about = { key: sessionId, sessionId };
  if (running?.isSilent()) {
    const cause = `The agent of session ${sessionId} has shown no sign of life for an hour.`;
    return [
      {
        ...about,
        kind: "silent",
        cause,
        remedy: `To look, or to /cancel its turn, run: ${attach}`,
      },
    ];
  }
  if (waiting?.reason === undefined || clock.now() - waiting.sinceMs < TURN_NEED_MS) return [];
  return [
    {
      ...about,
      kind: "held",
      since: isoTime(waiting.sinceMs),
      cause: `Session ${sessionId} is held back. ${waiting.reason}`,
      remedy: `Its turn runs once that is over. To see it, run: ${attach}`,
    },
  ];
}

export function needsOfLookups(lookups: PendingLookups, clock: Clock): Need[] {
  return lookups
    .failing()
    .filter(({ askedAt }) => clock.now() - askedAt >= LOOKUP_NEED_MS)
    .map(({ sessionId, askedAt, cause }) => ({
      kind: "lookup",
      key: sessionId,
      sessionId,
      since: isoTime(askedAt),
      cause: `Session ${sessionId} may have a pull request that nobody watches, as the forge cannot be asked (${cause}).`,
      remedy: `Homeward keeps trying. Run homeward doctor, or bind it yourself: homeward follow PR --session ${sessionId}`,
    }));
}

export function needOfWorktree({ sessionId, cwd, since, keptBecause }: SpentWorktree): Need {
  return {
    kind: "worktree",
    key: sessionId,
    since: isoTime(since),
    cause: `The worktree ${cwd} is no longer needed, but was kept: ${keptBecause}.`,
    remedy: "Push or discard what it holds, and it goes within 10 minutes.",
  };
}
