import type { ForgeWords } from "../forge/forge.ts";
import type {
  CheckFailure,
  Comment,
  InlineComment,
  Review,
  Subject,
} from "../forge/observation.ts";
import type { Said } from "../kinds/comment.ts";

export const HEAD = "a1".repeat(20);

export const subject: Subject = {
  nodeId: "PR_7",
  type: "pull",
  repository: "acme/widgets",
  number: 7,
  url: "https://github.com/acme/widgets/pull/7",
  title: "Cache the parser",
  author: { login: "author", isBot: false },
  createdAtMs: 0,
};

function comment(body: string, id = 1): Comment {
  return {
    nodeId: `IC_${id}`,
    databaseId: String(id),
    author: { login: "reviewer", isBot: false },
    body,
    url: `${subject.url}#issuecomment-${id}`,
    createdAtMs: 0,
  };
}

export function said(body: string, id = 1): Said {
  return { kind: "comment", comment: comment(body, id) };
}

export function inline(fields: Partial<InlineComment> = {}): InlineComment {
  return {
    ...comment("Off by one."),
    url: `${subject.url}#discussion_r900`,
    path: "src/parser.ts",
    line: 12,
    startLine: undefined,
    diffHunk: "@@ -10,2 +10,3 @@\n+for (let i = 0; i <= n; i++)",
    threadId: "T_1",
    replyToId: "900",
    answers: [],
    ...fields,
  };
}

export function review(fields: Partial<Review> = {}): Said {
  const base: Review = { ...comment("Nearly there."), verdict: "changes_requested", comments: [] };
  return { kind: "review", review: { ...base, ...fields } };
}

export function failedCheck(fields: Partial<CheckFailure> = {}): CheckFailure {
  return {
    kind: "check_run",
    name: "lint",
    workflow: "CI",
    conclusion: "failure",
    url: "https://ci.example/jobs/5",
    databaseId: "5",
    failedSteps: ["Run the linter"],
    annotations: [{ path: "src/parser.ts", line: 3, message: "Unused import" }],
    moreAnnotations: 0,
    logExcerpt: "error: unused import",
    failsOnBase: false,
    ...fields,
  };
}

export const words: ForgeWords = {
  name: "GitHub",
  checksUrl: ({ url }) => `${url}/checks`,
  howToReply: ({ repository, number }) =>
    `A reply in a thread is a POST to /repos/${repository}/pulls/${number}/comments/ID/replies.`,
};
