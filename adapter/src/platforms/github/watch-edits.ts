import { type Clock, DAY_MS, MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import { timeShape } from "../../pulls/forge/time.ts";
import { BATCH_SIZE } from "./api/batch-sizes.ts";
import { readNodes } from "./api/batches.ts";
import { defineQuery } from "./api/graphql.ts";
import type { Http } from "./api/http.ts";
import { SUBMITTED_STATES } from "./api/reviews.ts";

/** GitHub charges a point for a hundred fetches of a list, rounded, and never less than one point. */
export const FETCHES_IN_A_POINT = 149;
const MAX_REVIEWS = 100;
const TURN_EVERY_MS = 10 * MINUTE_MS;

const EDITS = defineQuery(`
  query ReviewEdits($ids: [ID!]!, $reviews: Int!) {
    nodes(ids: $ids) {
      ... on PullRequest {
        reviews(last: $reviews, states: ${SUBMITTED_STATES}) {
          nodes { lastEditedAt comments(first: 100) { nodes { lastEditedAt } } }
        }
      }
    }
  }`);

export const editedShape = z.object({ lastEditedAt: timeShape.nullish() });

const reviewShape = editedShape.extend({
  comments: z.object({ nodes: z.array(editedShape) }).optional(),
});
const editsShape = z.object({ reviews: z.object({ nodes: z.array(reviewShape) }) });

interface Entry {
  reviews: number;
  turnAtMs: number;
  editedAtMs: Promise<number>;
}

/** Pull requests whose reviews the probe has no room for take turns in one more request. */
interface EditsWatch {
  add(nodeId: string, reviews: number): void;
  /** Asks about those that have waited longest, as many as one point pays for. */
  takeTurns(nodeIds: readonly string[]): void;
  /** The latest edit that its turns have shown, or 0. */
  editedAtMs(nodeId: string): Promise<number>;
}

export function createEditsWatch(http: Http, clock: Clock): EditsWatch {
  const entries = new Map<string, Entry>();
  const waitedMs = ({ turnAtMs }: Entry): number => Math.abs(clock.now() - turnAtMs);

  function nextShare(nodeIds: readonly string[]): { share: [string, Entry][]; reviews: number } {
    const asked = new Set(nodeIds);
    const due = [...entries]
      .filter(([id, entry]) => asked.has(id) && waitedMs(entry) >= TURN_EVERY_MS)
      .sort(([, a], [, b]) => a.turnAtMs - b.turnAtMs);
    const share: [string, Entry][] = [];
    let reviews = 0;
    for (const [id, entry] of due) {
      const most = Math.max(reviews, entry.reviews);
      if (share.length === BATCH_SIZE) break;
      if ((share.length + 1) * (most + 1) > FETCHES_IN_A_POINT) continue;
      share.push([id, entry]);
      reviews = most;
    }
    return { share, reviews };
  }

  return {
    add(nodeId: string, count: number): void {
      const reviews = Math.min(count, MAX_REVIEWS);
      const entry = entries.get(nodeId);
      if (entry) entry.reviews = reviews;
      else entries.set(nodeId, { reviews, turnAtMs: clock.now(), editedAtMs: Promise.resolve(0) });
    },
    takeTurns(nodeIds: readonly string[]): void {
      const { share, reviews } = nextShare(nodeIds);
      const ids = share.map(([id]) => id);
      const answers = readNodes(http, EDITS, ids, editsShape, { reviews });
      share.forEach(([, entry], index) => {
        entry.turnAtMs = clock.now();
        entry.editedAtMs = Promise.all([entry.editedAtMs, answers[index]]).then(
          ([before, answer]) => (answer?.ok ? latestEdit(answer.value.reviews.nodes) : before),
        );
      });
      const asked = new Set(nodeIds);
      for (const [id, entry] of entries) {
        if (!asked.has(id) && waitedMs(entry) > DAY_MS) entries.delete(id);
      }
    },
    editedAtMs: async (nodeId) => entries.get(nodeId)?.editedAtMs ?? 0,
  };
}

/** Of these and of their inline comments, or 0 if none was edited. */
export function latestEdit(list: z.infer<typeof reviewShape>[]): number {
  const words = list.flatMap((node) => [node, ...(node.comments?.nodes ?? [])]);
  return Math.max(0, ...words.map(({ lastEditedAt }) => lastEditedAt ?? 0));
}
