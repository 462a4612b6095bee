import { HOUR_MS } from "@homeward/base";
import { type Schemas, unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions, JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";

type Counts = Schemas["BackfillResult"]["workspaces"][number];

const COLUMNS = [
  ["Workspace", "workspaceCwd"],
  ["Sessions", "scanned"],
  ["Bound now", "bound"],
  ["Bound before", "alreadyBound"],
  ["No room", "overLimit"],
  ["Unresolved", "unresolved"],
] as const;

export async function backfill(options: HomeOptions & JsonOptions): Promise<void> {
  // It reads every transcript of every workspace.
  const client = findDaemon(options).patientClient(HOUR_MS);
  const result = await unwrap(client.POST("/sessions/backfill-prs"));
  const { workspaces } = result;
  if (workspaces.some(({ error, writeErrors }) => error || writeErrors > 0)) process.exitCode = 1;
  if (options.json) return printJson(result);
  if (workspaces.length === 0) return print("There is no trusted workspace to look through.");

  const rows = workspaces.map((counts) => COLUMNS.map(([, key]) => String(counts[key])));
  print(table([COLUMNS.map(([heading]) => heading), ...rows]).join("\n"));
  for (const note of workspaces.flatMap(notesOn)) print(note, "yellow");
}

function notesOn({ workspaceCwd, error, ghError, forgeError, writeErrors }: Counts): string[] {
  const notes = [
    error,
    forgeError,
    ghError && `gh could not be asked, so no pull request was checked with it. ${ghError}`,
    writeErrors > 0 &&
      `${writeErrors} sessions' bindings could not be stored. See the daemon's log.`,
  ];
  return notes.filter(Boolean).map((note) => `${workspaceCwd}: ${note}`);
}
