import { createPrivateKey } from "node:crypto";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { sign } from "hono/jwt";
import { z } from "zod";
import { type Answer, failure, parseAnswer, success } from "../../../pulls/forge/answer.ts";
import { createHttp, type HttpOptions, type ReadToken } from "./http.ts";
import { getAll } from "./pages.ts";

/** GitHub takes a claim of ten minutes at most, and advises dating it back by one. */
const CLAIM_FROM_MS = -MINUTE_MS;
const CLAIM_UNTIL_MS = 8 * MINUTE_MS;
const RENEW_BEFORE_MS = 5 * MINUTE_MS;

const BAD_KEY =
  "app.privateKey is not an RSA private key. Give it the text of the App's .pem file.";

export interface App {
  id: number | string;
  privateKey: string;
  installationId?: number | undefined;
}

const installationsShape = z.array(
  z.object({ id: z.number(), account: z.object({ login: z.string().optional() }).nullish() }),
);
const grantShape = z.object({ token: z.string(), expires_at: z.iso.datetime({ offset: true }) });

type Grant = z.infer<typeof grantShape>;

/** An installation's token lasts an hour. It is renewed before it runs out, and when it is rejected. */
export function appTokens(app: App, options: Omit<HttpOptions, "token">): ReadToken {
  const http = createHttp({ ...options, token: claim });
  const forgeNow = (): number => http.timeAt(options.clock.now());
  let grant: Grant | undefined;
  let renewal: Promise<Answer<string>> | undefined;

  async function claim(): Promise<Answer<string>> {
    const secondsAt = (offsetMs: number): number => Math.floor((forgeNow() + offsetMs) / SECOND_MS);
    const claims = {
      iss: String(app.id),
      iat: secondsAt(CLAIM_FROM_MS),
      exp: secondsAt(CLAIM_UNTIL_MS),
    };
    try {
      // A variable often holds the key on one line. GitHub gives it as PKCS#1, and `sign` takes PKCS#8.
      const key = createPrivateKey(app.privateKey.replaceAll("\\n", "\n"));
      const pem = key.export({ type: "pkcs8", format: "pem" }).toString();
      return success(await sign(claims, pem, "RS256"));
    } catch {
      return failure("rejected", BAD_KEY);
    }
  }

  async function findInstallation(): Promise<Answer<number>> {
    if (app.installationId !== undefined) return success(app.installationId);
    const list = await getAll(http, "/app/installations?per_page=100", installationsShape);
    if (!list.ok) return list;
    const [only, ...others] = list.value;
    if (only === undefined) return failure("rejected", "It is installed nowhere. Install it.");
    if (others.length === 0) return success(only.id);
    const ids = list.value.map(({ id, account }) => `${id} (${account?.login ?? "an enterprise"})`);
    return failure("rejected", `Set app.installationId to one of ${ids.join(", ")}.`);
  }

  async function askForGrant(): Promise<Answer<Grant>> {
    const id = await findInstallation();
    if (!id.ok) return id;
    const path = `/app/installations/${id.value}/access_tokens`;
    const reply = await http.rest(path, { method: "POST" });
    return reply.ok ? parseAnswer("GitHub", grantShape, reply.value.body) : reply;
  }

  async function renew(): Promise<Answer<string>> {
    const answer = await askForGrant();
    renewal = undefined;
    if (answer.ok) grant = answer.value;
    if (answer.ok) return success(answer.value.token);
    // A 404 here must not read as the loss of whichever pull request wanted the token.
    const cause =
      answer.cause === "limited" || answer.cause === "failed" ? answer.cause : "rejected";
    return failure(cause, `The GitHub App ${app.id} could not sign in. ${answer.message}`);
  }

  return async (rejected) => {
    const leftMs = Date.parse(grant?.expires_at ?? "") - forgeNow();
    if (grant && grant.token !== rejected && leftMs > RENEW_BEFORE_MS) return success(grant.token);
    renewal ??= renew();
    return renewal;
  };
}
