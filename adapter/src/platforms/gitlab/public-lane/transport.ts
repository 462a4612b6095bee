import type { Clock } from "@homeward/base";
import { z } from "zod";
import { type Dialect, markdownDialect } from "../../../chat/outbox/dialect.ts";
import type { SendResult, Transport } from "../../../chat/outbox/transport.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Client } from "../client.ts";
import { type Address, demand, notesRoute } from "./mentions.ts";
import { CLOCK_SKEW_MS } from "./todos.ts";

const MAX_NOTE_LENGTH = 1_000_000;
/** GitLab runs a line such as `/merge` as the note's author. A space before it makes it text. */
const QUICK_ACTION = /^(?=\/\w+(?:\s|$))/gm;

export const gitlabDialect: Dialect = {
  ...markdownDialect(MAX_NOTE_LENGTH),
  // GitLab drops carriage returns before it looks for quick actions, so one could hide a match.
  fromMarkdown: (markdown) => markdown.replace(/\r\n?/g, "\n").replace(QUICK_ACTION, " "),
};

const noteShape = z.object({
  body: z.string(),
  author: z.object({ username: z.string() }),
  created_at: timeShape,
});

export function createTransport(client: Client, clock: Clock): Transport {
  return {
    dialect: gitlabDialect,
    async send({ address, text }): Promise<SendResult> {
      const { internal, ...place }: Address = JSON.parse(address);
      const answer = await client.post(notesRoute(place), { body: text, internal });
      if (answer.ok) return { outcome: "sent" };
      const { cause, message: reason, status, neverSent } = answer;
      if (cause === "limited" || neverSent) {
        const untilMs = client.limitedUntilMs();
        return { outcome: "deferred", reason, retryAfterMs: untilMs && untilMs - clock.now() };
      }
      if (status === undefined || status >= 500) return { outcome: "unclear", reason };
      const advice = " The token needs the api scope, and its user the right to comment.";
      return { outcome: "refused", reason: reason + (cause === "forbidden" ? advice : "") };
    },
    async findSent({ address, marker, sentAtMs }) {
      const { username } = demand(await client.user());
      const route = `${notesRoute(JSON.parse(address))}?order_by=created_at&sort=desc`;
      const sinceMs = sentAtMs - CLOCK_SKEW_MS;
      const { items } = demand(
        await client.list(route, noteShape, (note) => note.created_at >= sinceMs),
      );
      const isSent = items.some(
        ({ author, body }) => author.username === username && body.includes(marker),
      );
      return { outcome: isSent ? "found" : "absent" };
    },
  };
}
