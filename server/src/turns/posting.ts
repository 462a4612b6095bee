import { join } from "node:path";
import { parse } from "unbash";
import { fieldsOf, type ShellCall, type ToolCall } from "../agents/dialects/dialect.ts";

/** What a tool call shows of the comments that it wrote, and nothing of those that it only read. */
export interface Posting {
  /** Holds the text of its comments. */
  input: string;
  /** Holds their ids. */
  output: string;
}

const NOTHING: Posting = { input: "", output: "" };

const FORGE_PROGRAM = /(?<![\w.-])(?=(?:gh|tea|glab|curl)\s)/;
/** Each is tried on a script from one of those programs to the next. */
const POSTS = [
  /^gh (?:\S+ ){0,2}(?:pr|issue) (?:\S+ ){0,2}(?:comment|review|close|reopen)\b/,
  /^tea (?:\S+ ){0,5}?(?:comment|c|review|approve|lgtm|reject)\s/,
  /^glab (?:mr|issue) (?:note|comment)\b/,
  /^\w+ api\b.*(?:\s(?:-[fF]|--field|--raw-field)[ =]?\S*body\]?=|\s--input\b|\bmutation\b)/,
  /^curl\b(?!.*graphql)[^|]*\s(?:-d|--data[\w-]*|--json)\b/,
  /^curl\b.*\bmutation\b/,
];
/** What `gh pr comment` prints, and so what a script around it is likely to. */
const COMMENT_LINK = /^https?:\/\/\S+#[\w-]+\d(?=\s*$)/gm;
/** The answer to a reply names the comment that it replies to. */
const REPLY_TO = /in_?reply_?to\w*\W+\d+/gi;
const BODY_FILE =
  /(?:--body-file[ =]|--input[ =]|\s-F |[= ]@|\$\(cat |(?<!<)< ?)["']?([\w./@+-]+)(?![\w./@+=-])/g;
const WRITING_TOOL = /(?:add|create|post|reply|submit)\S*(?:comment|review|note|reply)/i;

export function postingOf(call: ToolCall, shell: ShellCall | undefined): Posting {
  if (shell === undefined) return postingOfTool(call);
  const { posts, reads } = sortCommands(shell.script);
  const input = posts.length > 0 ? shell.script : "";
  if (posts.length > 0 && reads === 0) return { input, output: shell.output.replace(REPLY_TO, "") };
  // A program that we do not know may post too. More links than posts are a list that was read.
  const links = shell.output.match(COMMENT_LINK) ?? [];
  const mostLinks = reads === 0 ? 1 : posts.length;
  return { input, output: links.length <= mostLinks ? links.join("\n") : "" };
}

/** The files from which a script takes the text of a comment, from the session's directory. */
export function bodyFilesOf({ script, directory = "." }: ShellCall): string[] {
  const { posts } = sortCommands(script);
  const names = posts.flatMap((post) => [...post.matchAll(BODY_FILE)].map(([, name = ""]) => name));
  if (names.length === 0) return [];
  const moved = firstCd(script) ?? ".";
  const start = moved.startsWith("/") ? moved : join(directory, moved);
  return [...new Set(names)].map((name) => (name.startsWith("/") ? name : join(start, name)));
}

function firstCd(script: string): string | undefined {
  const first = parse(script).commands[0]?.command;
  const command = first?.type === "AndOr" ? first.commands[0] : first;
  if (command?.type !== "Command" || command.name?.value !== "cd") return undefined;
  const target = command.args.at(-1);
  return target?.type === "Word" ? target.value : undefined;
}

/** By their words and not by the shell's grammar, so that a loop or a `bash -c` counts too. */
function sortCommands(script: string): { posts: string[]; reads: number } {
  const commands = ` ${script.replace(/(?:\\\n|\s)+/g, " ")} `.split(FORGE_PROGRAM).slice(1);
  const posts = commands.filter((command) => POSTS.some((pattern) => pattern.test(command)));
  return { posts, reads: commands.length - posts.length };
}

/** A forge's own tool, such as an MCP server's. One that reads is given no text to post. */
function postingOfTool({ kind, title, rawInput, rawOutput, content }: ToolCall): Posting {
  const hasBody = typeof fieldsOf(rawInput).body === "string";
  const isBuiltIn = kind !== undefined && kind !== null && kind !== "other" && kind !== "execute";
  if (isBuiltIn || !(hasBody || WRITING_TOOL.test(title ?? ""))) return NOTHING;
  return { input: textIn(rawInput), output: textIn([rawOutput, content]).replace(REPLY_TO, "") };
}

/** Every string and number in a value, one to a line. Tools differ in where they put things. */
function textIn(value: unknown): string {
  const parts: string[] = [];
  JSON.stringify(value, (key, part: unknown) => {
    const isLeaf = typeof part === "string" || typeof part === "number";
    if (isLeaf && !/reply_?to/i.test(key)) parts.push(String(part));
    return part;
  });
  return parts.join("\n");
}
