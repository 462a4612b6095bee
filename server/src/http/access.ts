import { timingSafeEqual } from "node:crypto";
import type { Log } from "@homeward/base";
import { type Context, Hono, type MiddlewareHandler, type Next } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_ATTACHMENT_BODY_BYTES, MAX_BODY_BYTES, MAX_PROMPT_FILE_BYTES } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import { answerError, answerNotFound } from "./answer-error.ts";

const LOCAL_ADDRESS = /^https?:\/\/(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])(?::\d+)?$/i;

/** By the end of the path. */
const LARGE_BODIES = new Map([
  ["/files", MAX_PROMPT_FILE_BYTES],
  ["/attachments", MAX_ATTACHMENT_BODY_BYTES],
]);

const HOOK_PATHS = ["/terminals/report", "/terminals/wait"];

/** Keeps out web pages: those on other sites by `Origin`, and DNS rebinding by `Host`. */
function checkHost(allowedHosts: readonly string[]): MiddlewareHandler {
  const allowed = new Set(allowedHosts.map((host) => host.trim().toLowerCase()));

  function isAllowed(address: string): boolean {
    if (LOCAL_ADDRESS.test(address)) return true;
    const url = URL.parse(address);
    return url !== null && (allowed.has(url.hostname) || allowed.has(url.host));
  }

  return (c, next) => {
    const host = c.req.header("host") ?? new URL(c.req.url).host;
    if (!isAllowed(`http://${host}`)) {
      const message = `The host ${JSON.stringify(host)} is not local. Add it to allowedHosts.`;
      throw new Refusal("host_not_allowed", message);
    }
    const origin = c.req.header("origin");
    if (origin !== undefined && !isAllowed(origin)) {
      const message = `The origin ${JSON.stringify(origin)} is not local. Add its host to allowedHosts.`;
      throw new Refusal("origin_not_allowed", message);
    }
    return next();
  };
}

function checkToken({ token, hookToken = "" }: AccessOptions): MiddlewareHandler {
  return (c, next) => {
    if (c.req.path === "/openapi.yaml") return next();
    const offered = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (isSecret(offered, token)) return next();
    if (HOOK_PATHS.includes(c.req.path) && isSecret(offered, hookToken)) return next();
    const fault =
      offered === undefined ? "The request has no bearer token." : "The bearer token was rejected.";
    throw new Refusal(
      "unauthorized",
      `${fault} Send the one in HOMEWARD_TOKEN, or else in the daemon's home folder.`,
    );
  };
}

/** Hono's own check makes a web stream of every body, which adds a third to an admission's work. */
function limitBody(c: Context, next: Next): ReturnType<MiddlewareHandler> {
  if (c.req.method === "GET") return next();
  const maxSize = LARGE_BODIES.get(c.req.path.slice(c.req.path.lastIndexOf("/"))) ?? MAX_BODY_BYTES;
  const length = c.req.header("content-length");
  if (length === undefined)
    return bodyLimit({ maxSize, onError: () => refuseBody(maxSize) })(c, next);
  return Number(length) > maxSize ? refuseBody(maxSize) : next();
}

function refuseBody(maxBytes: number): never {
  const message = `The body is over the limit of ${maxBytes / 1024 / 1024} MiB. Send less.`;
  throw new Refusal("body_too_large", message);
}

export interface AccessOptions {
  log: Log;
  /** The bearer token that every request must carry. */
  token: string;
  /** Stands in for it in the requests of a terminal's hooks, and in no others. */
  hookToken?: string | undefined;
  /** Names besides the local ones that `Host` and `Origin` may carry. */
  allowedHosts?: readonly string[] | undefined;
  /** Runs after the `Host` check and before the token check, to serve the page's files. */
  page?: MiddlewareHandler | undefined;
}

/** An app with no routes yet, behind the checks of host, origin, token and body size. */
export function createGuardedApp(options: AccessOptions): Hono {
  const app = new Hono();
  app.use(checkHost(options.allowedHosts ?? []));
  if (options.page !== undefined) app.use(options.page);
  app.use(checkToken(options), limitBody);
  app.notFound((c) => answerNotFound(options, c));
  app.onError((error, c) => answerError(options, error, c));
  return app;
}

/** Compares in a time that does not tell how much of the secret was right. */
function isSecret(offered: unknown, secret: string): boolean {
  if (typeof offered !== "string" || secret === "") return false;
  const offeredBytes = Buffer.from(offered);
  const secretBytes = Buffer.from(secret);
  return offeredBytes.length === secretBytes.length && timingSafeEqual(offeredBytes, secretBytes);
}

/** Nothing else of `_meta` is kept, so the credential reaches neither the disk nor the agent. */
export function isRelayed(
  meta: Record<string, unknown> | undefined,
  relayCredential: string,
): boolean {
  return (
    meta?.["qwen.channel.prompt"] === true &&
    meta["qwen.daemon.channelBoundRelay"] === true &&
    isSecret(meta["qwen.daemon.channelPromptAuthorization"], relayCredential)
  );
}
