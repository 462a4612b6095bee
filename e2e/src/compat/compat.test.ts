import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readContract } from "@homeward/openapi";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readStored } from "./read-stored.ts";
import { listSurface } from "./surface.ts";

const ROOT = join(import.meta.dirname, "../../..");
const RELEASES = join(ROOT, "e2e/releases");

/** An event's kinds and reasons are open lists, so a new one is no break. */
function withOpenLists(contract: string) {
  const document = parse(contract);
  const { properties } = document.components.schemas.ChannelEvent;
  Object.assign(properties, { kind: { type: "string" }, reason: { type: "string" } });
  return JSON.stringify(document);
}

function findBreaks(releasedPath: string, contract: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "released.json"), withOpenLists(readFileSync(releasedPath, "utf8")));
  writeFileSync(join(folder, "openapi.json"), withOpenLists(contract));
  const { status, stdout, stderr } = spawnSync(
    join(ROOT, "openapi/node_modules/.bin/redocly"),
    // Without that ruleset, nothing counts as a break.
    ["diff", "released.json", "openapi.json", "--extends", "diff-recommended"],
    {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" },
    },
  );
  return status === 0 ? "" : stdout + stderr;
}

// Each release's program*.ts is held to today's types by the type checker.
describe.each(readdirSync(RELEASES))("release %s", (version) => {
  const folder = join(RELEASES, version);
  const read = (name: string) => readFileSync(join(folder, name), "utf8");

  test("a client of its contract works with today's", () => {
    expect(findBreaks(join(folder, "openapi.yaml"), readContract())).toBe("");
  });

  test("a contract that had renamed one of its routes would be found out", () => {
    const renamed = readContract().replace("  /session/{id}/settle:", "  /session/{id}/void:");
    expect(findBreaks(join(folder, "openapi.yaml"), renamed)).toContain("settle");
  });

  test("each of its exports, commands, flags and config keys is still there", () => {
    const today = new Set(listSurface());
    const lost = read("surface.txt")
      .trim()
      .split("\n")
      .filter((line) => !today.has(line));
    expect(lost).toEqual([]);
  });

  test("its databases open, with everything in them", async () => {
    expect((await readStored(folder)).answers).toMatchObject(JSON.parse(read("answers.json")));
  });

  test("its databases migrate to the schema of new ones, so no released migration was edited", async () => {
    expect((await readStored(folder)).schema).toEqual((await readStored(scratchFolder())).schema);
  });
});
