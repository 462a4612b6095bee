import { createScanner, type JSONPath, type Node, parseTree, stripComments } from "jsonc-parser";

// The library's own `modify` lays out neighbouring lines anew, drops the comments around what it
// removes, and breaks a list whose last item it takes from a file of one line.

/** Of two members with one name, the later counts, as it does for whoever reads the file. */
function nodeAt(text: string, path: JSONPath): Node {
  let node = parseTree(text.replace(/^\uFEFF/, " "));
  for (const step of path)
    node =
      typeof step === "number"
        ? node?.children?.[step]
        : node?.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  if (node === undefined) throw new Error(`it has no ${path.join(".")}`);
  return node;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

/** Adds a last item to the list at `path`, or with `name`, a last member to the object there. */
export function append(text: string, path: JSONPath, value: unknown, name?: string): string {
  const parent = nodeAt(text, path);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const newLine = (/\r?\n/.exec(text)?.[0] ?? "\n") + indent.repeat(path.length);
  const label = name === undefined ? "" : `${JSON.stringify(name)}: `;
  const item = `\n${label}${JSON.stringify(value, null, indent)}`.replaceAll(
    "\n",
    newLine + indent,
  );
  const closing = endOf(parent) - 1;
  const at = text.slice(0, closing).trimEnd().length;
  const last = parent.children?.at(-1);
  const before = last
    ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}`
    : text.slice(0, at);
  return before + item + (at === closing && !last ? newLine : "") + text.slice(at);
}

/** An item of a list, or a member of an object with its name. */
function entryAt(text: string, path: JSONPath): Node {
  const node = nodeAt(text, path);
  return node.parent?.type === "property" ? node.parent : node;
}

export function holdsComment(text: string, path: JSONPath): boolean {
  const entry = entryAt(text, path);
  const source = text.slice(entry.offset, endOf(entry));
  return stripComments(source) !== source;
}

/** Takes out what is at `path`, with one comma, and its lines if nothing else is on them. */
export function cut(text: string, path: JSONPath): string {
  const entry = entryAt(text, path);
  const siblings = entry.parent?.children ?? [];
  const beforeComma = entry === siblings.at(-1) ? siblings.at(-2) : entry;
  const scanner = createScanner(text, true);
  scanner.setPosition(beforeComma ? endOf(beforeComma) : text.length);
  scanner.scan();
  const comma = scanner.getTokenOffset();
  const part = (from: number, to: number): string =>
    comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [part(0, entry.offset), part(endOf(entry), text.length)];
  return (/^\r?\n/.test(after) ? before.trimEnd() : before) + after;
}
