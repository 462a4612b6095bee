import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Patch } from "./mutant.ts";

/** The patched text of each file, by its URL. Throws if a patch does not apply. */
export function patchSources(root: string, patches: Patch[]): Map<string, string> {
  const sources = new Map<string, string>();
  for (const { file, find, replace } of patches) {
    const url = pathToFileURL(join(root, file));
    const around = (sources.get(url.href) ?? readFileSync(url, "utf8")).split(find);
    const count = around.length - 1;
    if (count !== 1) {
      throw new Error(`${file} must hold this text once, and holds it ${count} times: ${find}`);
    }
    sources.set(url.href, around.join(replace));
  }
  return sources;
}

/** Imports a module as it would be with these patches in place of what is on disk. */
export type ImportPatched = <Loaded>(url: string, patches: Patch[]) => Promise<Loaded>;

/**
 * Call it once in a thread, before the product is loaded. A patched import loads anew only the patched
 * files and those that lead to them, under URLs with a query of its own. All else is shared.
 */
export function watchImports(root: string): ImportPatched {
  const importers = new Map<string, Set<string>>();
  const variants = new Map<string, { sources: Map<string, string>; reloaded: Set<string> }>();
  const split = (url: string): string[] => url.split(/(?=\?mutant=)/);

  registerHooks({
    resolve(specifier, context, nextResolve) {
      const resolved = nextResolve(specifier, context);
      const [parent = "", query = ""] = split(context.parentURL ?? "");
      importers.set(resolved.url, (importers.get(resolved.url) ?? new Set()).add(parent));
      const isReloaded = variants.get(query)?.reloaded.has(resolved.url);
      return isReloaded ? { ...resolved, url: resolved.url + query } : resolved;
    },
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context);
      const [file = "", query = ""] = split(url);
      const source = variants.get(query)?.sources.get(file);
      return source === undefined ? loaded : { ...loaded, source };
    },
  });

  return async (url, patches) => {
    if (patches.length === 0) return import(url);
    const sources = patchSources(root, patches);
    const missed = sources.keys().find((file) => !importers.has(file));
    if (missed !== undefined) throw new Error(`The simulation never loads ${missed}.`);
    const reloaded = new Set(sources.keys());
    for (const file of reloaded) for (const each of importers.get(file) ?? []) reloaded.add(each);
    const query = `?mutant=${variants.size}`;
    variants.set(query, { sources, reloaded });
    return import(url + query);
  };
}
