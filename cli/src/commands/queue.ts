import { type Schemas, unwrap } from "@homeward/sdk";
import { findNamed, SHORT_ID_LENGTH } from "../conversation/find-sessions.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";

type Turn = Schemas["QueuedTurns"]["turns"][number];

interface QueueOptions extends HomeOptions {
  withdraw?: true | string[];
}

export async function queue(name: string, options: QueueOptions): Promise<void> {
  const { client } = findDaemon(options);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const { sessionId: id } = findNamed(sessions, name);
  const params = { path: { id } };
  const { turns } = await unwrap(client.GET("/session/{id}/queue", { params }));
  const { withdraw } = options;

  const chosen = Array.isArray(withdraw) ? withdraw.map((start) => findTurn(turns, start)) : turns;
  if (chosen.length === 0) return print(`Session ${id} has no queued turn.`);
  if (withdraw === undefined) {
    const rows = turns.map((turn) => [
      shortId(turn),
      turn.relayed ? "a channel" : "you",
      turn.title,
    ]);
    return print(table([["ID", "FROM", "PROMPT"], ...rows]).join("\n"));
  }

  const body = { promptIds: chosen.map(({ promptId }) => promptId) };
  const withdrawn = await unwrap(client.POST("/session/{id}/withdraw", { params, body }));
  for (const turn of chosen) {
    const isWithdrawn = withdrawn.turns.some(({ promptId }) => promptId === turn.promptId);
    print(`${isWithdrawn ? "Withdrew" : "Too late for"} ${shortId(turn)}: ${turn.title}`);
    if (!isWithdrawn) process.exitCode = 1;
  }
}

function shortId({ promptId }: Turn): string {
  return promptId.slice(0, SHORT_ID_LENGTH);
}

function findTurn(turns: Turn[], start: string): Turn {
  const [turn, other] = turns.filter(({ promptId }) =>
    promptId.startsWith(start.trim().toLowerCase()),
  );
  if (turn !== undefined && other === undefined) return turn;
  throw new Error(
    turn === undefined
      ? `No queued turn has the id ${start}. If it has begun, /cancel it in homeward attach.`
      : `Several turns' ids begin with ${start}. Give more of the id.`,
  );
}
