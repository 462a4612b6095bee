import { DEFAULT_TIMEOUT_MS, type DrivenDaemon } from "../driver/driven-daemon.ts";

/** The daemon that is being judged. */
export interface Target {
  baseUrl: string;
  token: string | undefined;
  /** What no report may show. */
  secrets: string[];
  allowsPrompts: boolean;
  timeoutMs: number;
  /** Present under a driver. */
  daemon?: DrivenDaemon;
}

export interface RunningDaemon {
  url: string;
  token?: string | undefined;
  allowPrompts?: boolean | undefined;
}

export function runningTarget({ url, token, allowPrompts = false }: RunningDaemon): Target {
  return {
    baseUrl: url,
    token,
    secrets: token ? [token] : [],
    allowsPrompts: allowPrompts,
    timeoutMs: DEFAULT_TIMEOUT_MS,
  };
}

export function drivenTarget(daemon: DrivenDaemon): Target {
  return {
    baseUrl: daemon.baseUrl,
    token: daemon.token,
    secrets: [daemon.token, daemon.relayCredential],
    allowsPrompts: true,
    timeoutMs: daemon.timeoutMs,
    daemon,
  };
}
