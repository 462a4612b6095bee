import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { MINUTE_MS } from "@homeward/base";
import { type Environment, programRunner, type RunResult } from "./run-program.ts";

interface Invocation {
  command: string;
  args: string[];
  env: Environment;
}

/** One JSON-RPC request. An error rejects with its message. */
type Ask = (method: string, params: object) => Promise<unknown>;

/** The agents' own programs. */
export interface Programs {
  run(invocation: Invocation): Promise<RunResult>;
  /** Talks JSON-RPC to a program, a line to a message, and ends it afterwards. */
  converse<Result>(invocation: Invocation, talk: (ask: Ask) => Promise<Result>): Promise<Result>;
}

export function createPrograms(signal: AbortSignal | undefined): Programs {
  return {
    run: ({ command, args, env }) => programRunner(command, env, {}, signal)(args),
    async converse({ command, args, env }, talk) {
      const child = spawn(command, args, {
        env,
        signal,
        timeout: MINUTE_MS,
        stdio: ["pipe", "pipe", "ignore"],
      });
      let fault = "it ended";
      child.on("error", (error) => {
        fault = error.message;
      });
      child.stdin.on("error", () => {});
      const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
      let lastId = 0;

      async function ask(method: string, params: object): Promise<unknown> {
        const id = ++lastId;
        child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
        for (let line = await lines.next(); !line.done; line = await lines.next()) {
          const message = JSON.parse(line.value);
          if (message.id !== id) continue;
          if (message.error) throw new Error(message.error.message);
          return message.result;
        }
        throw new Error(`${command} did not answer ${method}: ${fault}`);
      }

      return talk(ask).finally(() => child.stdin.end());
    },
  };
}
