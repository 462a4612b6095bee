import { Hono } from "hono";
import type { DaemonOptions } from "../options.ts";
import { checkHost, checkToken, limitBody } from "./access.ts";
import { answerError, answerNotFound } from "./answer-error.ts";

/** An app with no routes yet, behind the checks of host, origin, token and body size. */
export function createGuardedApp(
  options: Pick<DaemonOptions, "token" | "allowedHosts" | "page" | "log">,
): Hono {
  const app = new Hono();
  app.use(checkHost(options.allowedHosts ?? []));
  if (options.page !== undefined) app.use(options.page);
  app.use(checkToken(options.token), limitBody);
  app.notFound((c) => answerNotFound(options, c));
  app.onError((error, c) => answerError(options, error, c));
  return app;
}
