import { createHash } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getMimeType } from "hono/utils/mime";

/** No route of the API ends like this, so a request for the API never waits for the page. */
const FILE_PATH = /^\/([\w-]+\.(?:js|css|svg|woff2|txt))?$/;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, the browser itself refuses to turn any string into markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": CONTENT_SECURITY_POLICY,
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

interface PageFile {
  body: Uint8Array<ArrayBuffer>;
  headers: Record<string, string>;
}

/** Serves the page's files, which hold no secret and so need no token. */
export function servePage(): MiddlewareHandler {
  let files: Promise<Map<string, PageFile>> | undefined;
  return async (context, next) => {
    const match = FILE_PATH.exec(context.req.path);
    if (match === null || !["GET", "HEAD"].includes(context.req.method)) return next();
    files ??= loadFiles();
    const file = (await files).get(match[1] ?? "index.html");
    if (file === undefined) return next();
    const isCurrent = context.req.header("If-None-Match") === file.headers.ETag;
    return isCurrent
      ? context.body(null, 304, file.headers)
      : context.body(file.body, 200, file.headers);
  };
}

async function loadFiles(): Promise<Map<string, PageFile>> {
  const { buildPage } = await import("@homeward/web");
  const files = Object.entries(await buildPage());
  return new Map(files.map(([name, base64]) => [name, describeFile(name, base64)]));
}

function describeFile(name: string, base64: string): PageFile {
  return {
    body: Buffer.from(base64, "base64"),
    headers: {
      ...HEADERS,
      "Content-Type": getMimeType(name) ?? "application/octet-stream",
      ETag: `"${createHash("sha256").update(base64).digest("base64url")}"`,
    },
  };
}
