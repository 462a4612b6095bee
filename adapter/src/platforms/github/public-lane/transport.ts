import { z } from "zod";
import { markdownDialect } from "../../../chat/outbox/dialect.ts";
import { parseAnswer, success } from "../../../pulls/forge/answer.ts";
import type { Comments } from "../../../pulls/forge/comment-transport.ts";
import { isOwnReply } from "../../../pulls/forge/forge.ts";
import { readComments } from "../api/comments.ts";
import type { GitHub } from "../forge.ts";
import { readAddress } from "./messages.ts";

const MAX_COMMENT_CHARACTERS = 65_536;

const postedShape = z.object({ html_url: z.string() }).transform(({ html_url: url }) => ({ url }));

export function issueComments({ http, signIn }: GitHub): Comments {
  return {
    dialect: markdownDialect(MAX_COMMENT_CHARACTERS),
    timeAt: http.timeAt,
    limitedUntilMs: http.limits.limitedUntilMs,
    async post(address: string, body: string): ReturnType<Comments["post"]> {
      const { repository, number } = readAddress(address);
      const path = `/repos/${repository}/issues/${number}/comments`;
      const reply = await http.rest(path, { method: "POST", body: { body } });
      return reply.ok ? parseAnswer("GitHub", postedShape, reply.value.body) : reply;
    },
    async readOwn(address: string, sinceMs: number): ReturnType<Comments["readOwn"]> {
      const viewer = await signIn();
      if (!viewer.ok) return viewer;
      const all = await readComments(http, readAddress(address).subjectId, sinceMs);
      return all.ok ? success(all.value.filter((one) => isOwnReply(one, viewer.value))) : all;
    },
  };
}
