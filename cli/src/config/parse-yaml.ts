import { describeError } from "@homeward/base";
import {
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import { UsageError } from "../usage-error.ts";
import type { KeyPath } from "./problem.ts";

const MAX_NESTING = 32;

/** What a file picks up when it is pasted from a page, and which a parser's message would not name. */
const PASTING_FAULTS = [
  [/^[ -]*(\w+:)?\u00a0/m, "it has a no-break space. Type an ordinary space in its place"],
  [/^```/m, "it has a Markdown code fence. Remove it"],
] as const;

interface ParsedYaml {
  value: unknown;
  /** The line of the key at `path`, or of the nearest one above it that the file has. */
  lineOf(path: KeyPath): number;
}

export function parseYaml(source: string, fileName: string): ParsedYaml {
  const text = source.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  // The pretty errors quote the line, which may hold a token.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });

  function refuse(offset: number, fault: string): never {
    throw new UsageError(`${fileName}, line ${lineCounter.linePos(offset).line}: ${fault}.`);
  }

  for (const [pattern, fault] of PASTING_FAULTS) {
    if (pattern.test(text)) refuse(text.search(pattern), fault);
  }
  const [error] = document.errors;
  if (error?.code === "MULTIPLE_DOCS") refuse(error.pos[0], "a second document begins. Remove it");
  if (error) refuse(error.pos[0], `this is not valid YAML. ${error.message.replace(/: ".*/s, "")}`);

  visit(document, {
    Alias(_key, alias, ancestors): void {
      const target = alias.resolve(document);
      if (target !== undefined && !ancestors.includes(target)) return;
      refuse(alias.range?.[0] ?? 0, "a value that starts with * is an alias. Put it in quotes");
    },
    Collection(_key, collection, ancestors): void {
      if (ancestors.filter(isCollection).length < MAX_NESTING) return;
      refuse(collection.range?.[0] ?? 0, `it nests over ${MAX_NESTING} levels deep`);
    },
  });

  function lineOf(path: KeyPath): number {
    const start = startOfChild(document.getIn(path.slice(0, -1), true), path.at(-1));
    if (start !== undefined) return lineCounter.linePos(start).line;
    return path.length > 1 ? lineOf(path.slice(0, -1)) : 1;
  }

  try {
    return { value: document.toJS() ?? {}, lineOf };
  } catch (cause) {
    throw new UsageError(`${fileName} cannot be read as YAML: ${describeError(cause)}.`);
  }
}

function startOfChild(parent: unknown, key: PropertyKey | undefined): number | undefined {
  let child: unknown;
  if (isSeq(parent)) child = parent.items[Number(key)];
  if (isMap(parent)) {
    child = parent.items.find((pair) => isScalar(pair.key) && `${pair.key.value}` === key)?.key;
  }
  return isNode(child) ? child.range?.[0] : undefined;
}
