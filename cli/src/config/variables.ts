import { expandTilde } from "../home/expand-path.ts";
import type { KeyPath } from "./problem.ts";

/**
 * `$NAME` as a whole value or as the start of a path, `${NAME}` anywhere, and `$$` to escape either.
 * A dollar sign elsewhere, as in a password or a shell script, is plain text.
 */
const REFERENCE = /^\$(\$?)([A-Za-z_]\w*)(?=$|\/)|\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** A place where the file reads the environment. */
export interface Variable {
  path: KeyPath;
  name: string;
}

/**
 * Puts in `~` and the environment's values. An unset variable stays as written, and is listed. A key with
 * nothing after it, as when its lines are commented out, counts as not given.
 */
export function expandVariables(
  document: unknown,
  env: NodeJS.ProcessEnv,
): { value: unknown; read: Variable[]; unset: Variable[] } {
  const read: Variable[] = [];
  const unset: Variable[] = [];

  function expandText(text: string, path: KeyPath): string {
    return expandTilde(text).replace(
      REFERENCE,
      (reference, bareEscape, bareName, bracedEscape, bracedName) => {
        if (bareEscape || bracedEscape) return reference.slice(1);
        const name: string = bareName ?? bracedName;
        const value = Object.hasOwn(env, name) ? env[name]?.trim() : undefined;
        (value ? read : unset).push({ path, name });
        return value || reference;
      },
    );
  }

  function expand(value: unknown, path: KeyPath): unknown {
    if (value === null) return undefined;
    if (typeof value === "string") return expandText(value, path);
    if (typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item, index) => expand(item, [...path, index]));
    const entries = Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, expand(item, [...path, key])]));
  }

  return { value: expand(document, []), read, unset };
}
