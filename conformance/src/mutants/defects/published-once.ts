import type { Defect } from "../mutant.ts";

export const publishedOnce: Defect[] = [
  {
    name: "repost-after-unclear-post",
    mistake: "A reply whose POST had no clear answer is posted again.",
    file: "adapter/src/pulls/forge/comment-transport.ts",
    find: 'isRefusal ? "refused" : "unclear"',
    replace: '"refused"',
  },
  {
    name: "post-before-intent",
    mistake: "A reply is posted before the intent to post it is stored.",
    file: "adapter/src/chat/outbox/send-part.ts",
    find: "store.save(part);",
    replace: "",
  },
];
