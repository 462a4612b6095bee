import { join } from "node:path";
import { buildPage } from "./build-page.ts";

const BUILDER = join(import.meta.dirname, "build-page.ts");

interface BundlerPlugin {
  name: string;
  load(id: string): Promise<string | undefined>;
}

/** Puts the built page in the place of its builder, so that the package needs no bundler. */
export function inlinePage(): BundlerPlugin {
  return {
    name: "inline-page",
    async load(id: string): Promise<string | undefined> {
      if (id !== BUILDER) return undefined;
      return `export async function buildPage() { return ${JSON.stringify(await buildPage())}; }`;
    },
  };
}
