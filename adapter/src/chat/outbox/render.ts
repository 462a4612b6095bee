import type { Dialect } from "./dialect.ts";

/** An agent writes Markdown. Homeward's own notices are plain text. */
export type TextKind = "markdown" | "notice";

/** One message before it is rendered. The label stays apart from the text until then. */
export interface Draft {
  body: string;
  kind: TextKind;
  label?: string | undefined;
  markerId?: string | undefined;
  /** The address whose sender it begins by mentioning, if the dialect does that. */
  mentions?: string | undefined;
}

/** The only place where a label joins a text, so that no path can omit or double it. */
export function render(dialect: Dialect, draft: Draft, form: "markup" | "plain"): string {
  const label = form === "markup" && draft.label ? dialect.escape(draft.label) : draft.label;
  const body = form === "markup" ? markupOf(dialect, draft) : draft.body;
  const separator = dialect.labelOnOwnLine ? "\n\n" : " ";
  const mention =
    draft.mentions === undefined ? undefined : dialect.mention?.(draft.mentions, form);
  const head = [mention, label].filter(Boolean).join(" ");
  const labelled = head ? `${head}${separator}${body}` : body;
  const marker = draft.markerId && dialect.marker?.(draft.markerId);
  return marker ? `${labelled}\n\n${marker}` : labelled;
}

function markupOf(dialect: Dialect, { body, kind }: Draft): string {
  return kind === "markdown" && dialect.fromMarkdown
    ? dialect.fromMarkdown(body)
    : dialect.escape(body);
}

export function sizeIn({ limit }: Pick<Dialect, "limit">, text: string): number {
  return limit.unit === "bytes" ? Buffer.byteLength(text) : text.length;
}

/** The plain form must fit too, because it is what a refused message falls back to. */
export function fits(dialect: Dialect, draft: Draft): boolean {
  return (["plain", "markup"] as const).every(
    (form) => sizeIn(dialect, render(dialect, draft, form)) <= dialect.limit.size,
  );
}

/** Judged on the raw reply. Models also write the sentinel as code, or with a space in it. */
export function isSilent({ sentinel }: Dialect, reply: string): boolean {
  if (reply.trim() === "") return true;
  return sentinel !== undefined && bare(reply) === bare(sentinel);
}

/** Whether a reply that is still being written could yet turn out to be silent. */
export function mayBecomeSilent({ sentinel = "" }: Dialect, start: string): boolean {
  return bare(sentinel).startsWith(bare(start));
}

function bare(text: string): string {
  return text.replace(/[\s`]/g, "").toLowerCase();
}
