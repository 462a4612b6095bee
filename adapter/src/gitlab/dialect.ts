import type { Dialect } from "../core/dialect.ts";
import { markdownDialect } from "../core/markdown-dialect.ts";

const MAX_NOTE_LENGTH = 1_000_000;
/** GitLab runs a line such as `/merge` as the note's author. A space before it makes it text. */
const QUICK_ACTION = /^(?=\/\w+(?:\s|$))/gm;

export const gitlabDialect: Dialect = {
  ...markdownDialect(MAX_NOTE_LENGTH),
  // GitLab drops carriage returns before it looks for quick actions, so one could hide a match.
  fromMarkdown: (markdown) => markdown.replace(/\r\n?/g, "\n").replace(QUICK_ACTION, " "),
};
