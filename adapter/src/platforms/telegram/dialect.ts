import type { MarkedToken, Token, Tokens } from "marked";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { blocksOf } from "../../chat/wire/markdown.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const STYLE_TAGS = { strong: "b", em: "i", del: "s", heading: "b" };
const LANGUAGE = /^[\w+#.-]{1,30}$/;

/**
 * What the text is already inside. Telegram lets a style hold or be held by anything but code, and
 * lets no other entity hold another. Markdown that cannot nest is shown as it was written.
 */
type Inside = "nothing" | "style" | "entity";

export const telegramDialect: Dialect = {
  limit: { size: 4096, unit: "characters" },
  escape: escapeHtml,
  fromMarkdown,
  sentinel: "<no-reply/>",
};

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

function fromMarkdown(markdown: string): string {
  return blocks(blocksOf(markdown) ?? [], "nothing", "\n\n") || escapeHtml(markdown);
}

function blocks(tokens: Token[], inside: Inside, gap: string): string {
  return tokens
    .map((token) => html(token as MarkedToken, inside).trimEnd())
    .filter((block) => block !== "")
    .join(gap);
}

function inline(tokens: Token[], inside: Inside): string {
  return tokens.map((token) => html(token as MarkedToken, inside)).join("");
}

function html(token: MarkedToken, inside: Inside): string {
  return markup(token, inside) ?? escapeHtml(token.raw);
}

function markup(token: MarkedToken, inside: Inside): string | undefined {
  switch (token.type) {
    case "paragraph":
    case "text":
      return token.tokens && inline(token.tokens, inside);
    case "strong":
    case "em":
    case "del":
    case "heading":
      return element(
        STYLE_TAGS[token.type],
        inline(token.tokens, inside === "nothing" ? "style" : inside),
      );
    case "escape":
      return escapeHtml(token.text);
    case "br":
      return "\n";
    case "list":
      return list(token, inside);
    case "link":
      return inside === "entity" ? undefined : link(token);
    default:
      return inside === "nothing" ? outermost(token) : undefined;
  }
}

function outermost(token: MarkedToken): string | undefined {
  switch (token.type) {
    case "codespan":
      return element("code", escapeHtml(token.text));
    case "code":
      return codeBlock(token);
    case "table":
      return element("pre", escapeHtml(token.raw.trimEnd()));
    case "blockquote":
      return element("blockquote", blocks(token.tokens, "entity", "\n\n"));
    default:
      return undefined;
  }
}

function list({ items }: Tokens.List, inside: Inside): string {
  const lines = items.map((item) => {
    const bullet = /^\s*(\d+[.)])/.exec(item.raw)?.[1] ?? "•";
    const parts = item.tokens.map((token) => {
      const part = html(token as MarkedToken, inside).trimEnd();
      if (token.type === "checkbox") return `${part} `;
      // Indenting a nested list must not reach into the code that it holds.
      const indents = token.type === "list" && !part.includes("<pre>");
      return part && `${indents ? part.replace(/^/gm, "  ") : part}\n`;
    });
    return `${bullet} ${parts.join("").trimEnd()}`;
  });
  return lines.join("\n");
}

function link({ raw, href, title, tokens }: Tokens.Link): string | undefined {
  const isPlainLink = raw.startsWith("[") && raw.endsWith(")") && !title;
  if (!isPlainLink || !/^https?:\/\/\S+$/i.test(href)) return undefined;
  return element("a", inline(tokens, "entity"), ` href="${escapeHtml(href)}"`);
}

function codeBlock({ lang = "", text }: Tokens.Code): string | undefined {
  if (lang === "") return element("pre", escapeHtml(text));
  if (!LANGUAGE.test(lang)) return element("pre", escapeHtml(`${lang}\n${text}`));
  return element("pre", element("code", escapeHtml(text), ` class="language-${lang}"`) ?? "");
}

/** Undefined if there is nothing to show: Telegram drops an empty element, or refuses the message. */
function element(tag: string, content: string, attributes = ""): string | undefined {
  return content.trim() === "" ? undefined : `<${tag}${attributes}>${content}</${tag}>`;
}
