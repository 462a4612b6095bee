import { z } from "zod";
import { type Dialect, markdownDialect } from "../../../chat/outbox/dialect.ts";
import { success } from "../../../pulls/forge/answer.ts";
import type { Comments } from "../../../pulls/forge/comment-transport.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Client } from "../client.ts";
import { type Address, notesRoute } from "./mentions.ts";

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

export function noteComments(client: Client): Comments {
  return {
    dialect: gitlabDialect,
    timeAt: client.timeAt,
    limitedUntilMs: client.limitedUntilMs,
    async post(address: string, body: string): ReturnType<Comments["post"]> {
      const { internal, ...place }: Address = JSON.parse(address);
      const answer = await client.post(notesRoute(place), { body, internal });
      if (answer.ok) return success({});
      if (answer.cause !== "forbidden") return answer;
      const advice = "The token needs the api scope, and its user the right to comment.";
      return { ...answer, message: `${answer.message} ${advice}` };
    },
    async readOwn(address: string, sinceMs: number): ReturnType<Comments["readOwn"]> {
      const user = await client.user();
      if (!user.ok) return user;
      const route = `${notesRoute(JSON.parse(address))}?order_by=created_at&sort=desc`;
      const all = await client.list(route, noteShape, (note) => note.created_at >= sinceMs);
      if (!all.ok) return all;
      return success(
        all.value.items.filter(({ author }) => author.username === user.value.username),
      );
    },
  };
}
