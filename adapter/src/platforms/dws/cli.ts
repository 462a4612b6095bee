import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { describeError, HOUR_MS, parseJson, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { Link } from "../../chat/wire/link.ts";

const TIME_LIMIT_MS = 45 * SECOND_MS;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const MAX_COMPLAINT_LENGTH = 16 * 1024;
/** dws itself refuses a subscription for this long after one that cannot succeed. */
const HOPELESS_WAIT_MS = HOUR_MS;
const AUTH_EXIT_CODE = 2;
export const LOG_IN = 'Run "dws auth login".';

/** What dws needs to find its login and the network. Other channels' tokens stay with us. */
const PASSED_ON =
  /^(DWS_.*|XDG_.*|LC_.*|LANG|PATH|PATHEXT|HOME|USER|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|TE?MP|TMPDIR|TZ|(HTTPS?|NO)_PROXY|SSL_CERT_(DIR|FILE))$/i;

const faultSchema = z
  .object({
    code: z.unknown(),
    message: z.string(),
    hint: z.string(),
    retryable: z.boolean(),
    retry_after_seconds: z.number(),
  })
  .partial();
const complaintSchema = z
  .object({ error: faultSchema })
  .transform(({ error }) => error)
  .or(faultSchema);
const envelopeSchema = z.object({
  success: z.boolean().optional(),
  result: z.unknown().optional(),
});

interface FailureDetails {
  /** Only `unstarted` proves that the command had no effect. `refused` is DingTalk's plain no. */
  kind: "unstarted" | "refused" | "logged-out" | "failed";
  isHopeless?: boolean;
  retryAfterMs?: number | undefined;
}

export class DwsFailure extends Error {
  readonly details: FailureDetails;

  constructor(message: string, details: FailureDetails) {
    super(message);
    this.details = details;
  }
}

export interface Cli {
  /** Resolves to the command's result, or throws a `DwsFailure`. */
  run<Result>(args: string[], schema: z.ZodType<Result>, signal?: AbortSignal): Promise<Result>;
  /** Runs `event consume` for as long as the link lasts, and resolves once it is ready. */
  consume(args: string[], link: Link, onEvent: (event: unknown) => void): Promise<void>;
}

export function createCli(command: string, profile?: string): Cli {
  const selecting = profile === undefined ? [] : ["--profile", profile];
  const passed = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
  const options = { env: { ...Object.fromEntries(passed), NO_COLOR: "1" }, windowsHide: true };

  function unstarted(error: unknown): DwsFailure {
    const advice = "Install DingTalk's workspace CLI, or give its path as the channel's command.";
    const message = `Cannot start ${command}: ${describeError(error)}. ${advice}`;
    return new DwsFailure(message, { kind: "unstarted" });
  }

  function output(args: string[], signal: AbortSignal | undefined): Promise<string> {
    const limits = { timeout: TIME_LIMIT_MS, maxBuffer: MAX_OUTPUT_BYTES, signal };
    return new Promise((resolve, reject) => {
      const all = [...selecting, ...args, "--format", "json"];
      const child = execFile(
        command,
        all,
        { ...options, ...limits, killSignal: "SIGKILL" },
        (error, stdout, stderr) => {
          if (error === null) resolve(stdout);
          else if (child.pid === undefined) reject(unstarted(error));
          // The error's own message quotes the arguments, which hold a reply.
          else reject(readComplaint(stderr || stdout, error.code ?? error.signal));
        },
      );
      child.stdin?.end();
    });
  }

  return {
    async run(args, schema, signal) {
      const text = await output(args, signal);
      const json = parseJson(text);
      const { data: envelope } = envelopeSchema.safeParse(json);
      if (envelope?.success === false) throw readComplaint(text, 0);
      const { data } = schema.safeParse(envelope?.result ?? json);
      if (data !== undefined) return data;
      const message = `The answer to "dws ${args.slice(0, 2).join(" ")}" could not be read.`;
      throw new DwsFailure(message, { kind: "failed" });
    },

    consume(args, link, onEvent) {
      link.signal.throwIfAborted();
      // Its input stays open, because it ends when that does. So it cannot outlive us either.
      const all = [...selecting, "event", "consume", ...args, "--format", "compact"];
      const child = spawn(command, all, options);
      const { promise: ready, resolve, reject } = Promise.withResolvers<void>();
      let complaint = "";
      link.signal.addEventListener("abort", () => {
        // SIGKILL would leave its subscription behind at DingTalk.
        child.kill("SIGTERM");
        reject(link.signal.reason);
      });
      child.on("error", (error) => link.drop(unstarted(error).message));
      child.on("close", (code, signal) => {
        const { message, details } = readComplaint(complaint, code ?? signal);
        const isFinal = details.isHopeless && details.kind !== "logged-out";
        link.drop(message, { retryAfterMs: isFinal ? HOPELESS_WAIT_MS : details.retryAfterMs });
      });
      createInterface(child.stderr).on("line", (line) => {
        const isReady = line.startsWith("[event] ready");
        complaint = isReady ? "" : `${complaint}${line}\n`.slice(-MAX_COMPLAINT_LENGTH);
        if (isReady) resolve();
      });
      createInterface(child.stdout).on("line", (line) => {
        try {
          if (!link.signal.aborted) onEvent(parseJson(line));
        } catch (error) {
          link.drop(`A message could not be taken: ${describeError(error)}`);
        }
      });
      return ready;
    },
  };
}

/** Lines of progress may come before the JSON. */
function readComplaint(text: string, ending: number | string | null | undefined): DwsFailure {
  const json = parseJson(text.slice(Math.max(text.search(/^\{/m), 0)));
  const fault = complaintSchema.safeParse(json).data ?? {};
  const words = oneLine(fault.message ?? text.trim().split("\n").at(-1) ?? "", 300);
  const isLoggedOut = ending === AUTH_EXIT_CODE || fault.code === "AUTH_TOKEN_EXPIRED";
  const advice = isLoggedOut ? LOG_IN : oneLine(fault.hint ?? "", 300);
  const said = words === "" ? "" : `: ${words.replace(/\.$/, "")}`;
  return new DwsFailure(`dws ended with ${ending}${said}. ${advice}`.trim(), {
    kind: isLoggedOut ? "logged-out" : ending === 0 && fault.message ? "refused" : "failed",
    isHopeless: fault.retryable === false,
    retryAfterMs: (fault.retry_after_seconds ?? 0) * SECOND_MS || undefined,
  });
}
