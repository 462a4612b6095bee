import type { Context, MiddlewareHandler, Next } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_BODY_BYTES } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import { isSecret } from "../secret.ts";

const LOCAL_ADDRESS = /^https?:\/\/(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])(?::\d+)?$/i;

/** Keeps out web pages: those on other sites by `Origin`, and DNS rebinding by `Host`. */
export function checkHost(allowedHosts: readonly string[]): MiddlewareHandler {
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

export function checkToken(token: string): MiddlewareHandler {
  return (c, next) => {
    if (c.req.path === "/openapi.yaml") return next();
    const offered = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (isSecret(offered, token)) return next();
    const fault =
      offered === undefined ? "The request has no bearer token." : "The bearer token was rejected.";
    throw new Refusal(
      "unauthorized",
      `${fault} Send the one in HOMEWARD_TOKEN, or else in the daemon's home folder.`,
    );
  };
}

function refuseBody(): never {
  throw new Refusal("body_too_large", "The body is over the limit of 1 MiB. Send less.");
}

const limitStreamedBody = bodyLimit({ maxSize: MAX_BODY_BYTES, onError: refuseBody });

/** Hono's own check makes a web stream of every body, which costs more than an admission does. */
export function limitBody(c: Context, next: Next): ReturnType<MiddlewareHandler> {
  if (c.req.method === "GET") return next();
  const length = c.req.header("content-length");
  if (length === undefined) return limitStreamedBody(c, next);
  return Number(length) > MAX_BODY_BYTES ? refuseBody() : next();
}
