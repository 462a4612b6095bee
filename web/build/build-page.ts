import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { rolldown } from "rolldown";

const SOURCE = join(import.meta.dirname, "../src");
const FONT = "@fontsource-variable/inter";

/** Each file's bytes in base64, by its name. This is plain JSON, so that it can be inlined. */
type PageFiles = Record<string, string>;

/** Builds the page in memory, so that a checkout has no build step and no stale output. */
export async function buildPage(): Promise<PageFiles> {
  const files = {
    ...(await bundleScripts()),
    "page.css": joinStyles(),
    "index.html": readFileSync(join(SOURCE, "index.html")),
    "icon.svg": readFileSync(join(SOURCE, "icon.svg")),
    "inter.woff2": readPackageFile(`${FONT}/files/inter-latin-wght-normal.woff2`),
    "inter-license.txt": readPackageFile(`${FONT}/LICENSE`),
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, body]) => [name, Buffer.from(body).toString("base64")]),
  );
}

async function bundleScripts(): Promise<Record<string, string>> {
  await using bundle = await rolldown({
    input: { page: join(SOURCE, "main.tsx") },
    platform: "browser",
    tsconfig: join(SOURCE, "../tsconfig.json"),
  });
  const { output } = await bundle.generate({ minify: true });
  return Object.fromEntries(
    output.filter((file) => file.type === "chunk").map((chunk) => [chunk.fileName, chunk.code]),
  );
}

/** The shared styles are in a cascade layer, so the order of the files does not matter. */
function joinStyles(): string {
  return globSync("**/*.css", { cwd: SOURCE })
    .sort()
    .map((path) => readFileSync(join(SOURCE, path), "utf8"))
    .join("\n");
}

function readPackageFile(specifier: string): Buffer {
  return readFileSync(fileURLToPath(import.meta.resolve(specifier)));
}
