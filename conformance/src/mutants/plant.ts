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

/** Runs `load` with the patches in place of what is on disk. They stay for the life of the thread. */
export async function loadPatched<Loaded>(
  root: string,
  patches: Patch[],
  load: () => Promise<Loaded>,
): Promise<Loaded> {
  const unused = patchSources(root, patches);
  registerHooks({
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context);
      const source = unused.get(url);
      unused.delete(url);
      return source === undefined ? loaded : { ...loaded, source };
    },
  });
  const loaded = await load();
  const [missed] = unused.keys();
  if (missed !== undefined) throw new Error(`The simulation never loads ${missed}.`);
  return loaded;
}
