import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, Fragment, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ExternalLink } from "../controls/external-link.tsx";
import { CodeBlock, Scrollable } from "../controls/scrollable.tsx";
import { words } from "../words/language.ts";

const parser = new MarkdownIt({ html: false, linkify: true });
// Otherwise a file name such as `setup.py` would be taken for a host.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** Elements that are made as the parser names them, and never with an attribute. */
const PLAIN_TAGS = new Set("p ul li blockquote strong em s thead tbody tr th td".split(" "));

/** Builds elements from the parser's tokens. No string is ever read as markup. */
export function Markdown({ text }: { text: string }): VNode {
  const content = useMemo(() => nest(parser.parse(text, {})), [text]);
  return <div class="markdown">{content}</div>;
}

/** The tokens are a flat list, in which one opens an element and a later one closes it. */
function nest(tokens: Token[]): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    const parent = token.nesting === -1 ? open.pop() : undefined;
    if (parent !== undefined) {
      parent.siblings.push(container(parent.token, children));
      children = parent.siblings;
    } else if (token.nesting === 1) {
      open.push({ token, siblings: children });
      children = [];
    } else {
      children.push(leaf(token));
    }
  }
  return children;
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  switch (token.type) {
    case "link_open": {
      const href = String(token.attrGet("href"));
      return <ExternalLink href={href}>{children.length > 0 ? children : href}</ExternalLink>;
    }
    case "heading_open":
      // Text from outside does not get to change the page's outline.
      return <p class="heading">{children}</p>;
    case "ordered_list_open":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
    case "table_open":
      return (
        <Scrollable class="table-box">
          <table>{children}</table>
        </Scrollable>
      );
    default:
      return PLAIN_TAGS.has(token.tag) && !token.hidden
        ? h(token.tag, null, children)
        : h(Fragment, null, children);
  }
}

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return nest(token.children ?? []);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <CodeBlock text={token.content} />;
    case "image":
      return <ImageLink href={String(token.attrGet("src"))} description={token.content} />;
    case "softbreak":
      return "\n";
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return token.content;
  }
}

/** Loading an image would tell its host that it was read, and whatever its URL was made to hold. */
function ImageLink({ href, description }: { href: string; description: string }): VNode {
  const { image } = words.value.transcript;
  return (
    <ExternalLink href={href}>[{description ? `${image}: ${description}` : image}]</ExternalLink>
  );
}
