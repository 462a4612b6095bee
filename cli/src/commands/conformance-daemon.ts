import { describeError, quoteForShell } from "@homeward/base";
import { type Driver, homewardDriver, parseDriver } from "@homeward/conformance/driver";
import type { JudgeOptions } from "@homeward/conformance/judge";
import { readText } from "../home/read-text.ts";
import { UsageError } from "../usage-error.ts";

const COMMAND = "homeward conformance";

export interface DaemonChoice {
  url?: string;
  token?: string;
  allowPrompts?: boolean;
  driver?: string;
}

/** The daemon that the flags name, and the command line that names it again. */
export function chooseDaemon(choice: DaemonChoice): Pick<JudgeOptions, "daemon" | "command"> {
  if (choice.url !== undefined) return runningDaemon(choice.url, choice);
  if (choice.token !== undefined) {
    throw new UsageError(
      "--token goes with --url. A daemon that the suite starts gets a new token.",
    );
  }
  if (choice.driver !== undefined) {
    const command = `${COMMAND} --driver ${quoteForShell(choice.driver)}`;
    return { daemon: { driver: loadDriver(choice.driver) }, command };
  }
  const driver = homewardDriver([process.execPath, ...process.argv.slice(1, 2)]);
  return { daemon: { driver }, command: COMMAND };
}

export function loadDriver(path: string): Driver {
  return asUsage(() => parseDriver(readText(path), path));
}

/** Whatever goes wrong in `read` is wrong with an argument, or with the file that one names. */
export function asUsage<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new UsageError(describeError(error), { cause: error });
  }
}

function runningDaemon(
  text: string,
  choice: DaemonChoice,
): Pick<JudgeOptions, "daemon" | "command"> {
  const url = URL.parse(text);
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.username ||
    url.password ||
    url.search ||
    url.hash
  ) {
    throw new UsageError(
      "--url must be like http://127.0.0.1:4180, with no query or password. Give the token with --token.",
    );
  }
  // Not HOMEWARD_TOKEN: that is the key to the user's own daemon, and this may be another.
  const token = (choice.token ?? process.env.HOMEWARD_CONFORMANCE_TOKEN)?.trim() || undefined;
  if (token && !/^[!-~]+$/.test(token)) {
    throw new UsageError(
      "The token must be one word of printable ASCII, as it is sent in a header.",
    );
  }
  const words = [COMMAND, "--url", quoteForShell(url.href)];
  if (choice.token) words.push('--token "$TOKEN"');
  if (choice.allowPrompts) words.push("--allow-prompts");
  const daemon = { url: url.href, token, allowPrompts: choice.allowPrompts };
  return { daemon, command: words.join(" ") };
}
