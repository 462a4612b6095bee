import { SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { type Answer, type Call, request } from "../../chat/wire/request.ts";
import { createToken } from "../../chat/wire/token.ts";
import type { FeishuConfig } from "./config.ts";

const STALE_TOKEN = [99991661, 99991663, 99991664];
const RATE_LIMITED = [230020, 99991400];
/** The card could not be built, for example because it has over five tables. */
const BAD_CARD = 230099;
const CHECK_CREDENTIALS =
  "Check the channel's clientId and clientSecret, and for Lark its baseUrl.";
const ADVICE: Record<number, string> = {
  514: CHECK_CREDENTIALS,
  10003: CHECK_CREDENTIALS,
  10014: CHECK_CREDENTIALS,
  230006: "Give the application the Bot capability, and publish it.",
  230013: "Add this person to those who may use the application.",
};

const verdictSchema = z.object({ code: z.number(), msg: z.string().default("") });
const tokenSchema = z.object({ tenant_access_token: z.string(), expire: z.number() });

export interface FeishuApi {
  /** A call to `/open-apis/…`, with the access token. */
  call(path: string, call?: Call): Promise<Answer>;
  download(path: string): Promise<Uint8Array>;
}

export function createApi(
  config: FeishuConfig,
  host: Pick<ChannelHost, "fetch" | "now" | "download">,
): FeishuApi {
  const { baseUrl } = config;
  const urlOf = (path: string): string => `${baseUrl}/open-apis${path}`;
  const bearing = (value: string): Record<string, string> => ({ authorization: `Bearer ${value}` });

  const token = createToken(host.now, async () => {
    const answer = await request(host.fetch, urlOf("/auth/v3/tenant_access_token/internal"), {
      json: { app_id: config.clientId, app_secret: config.clientSecret },
    });
    const { tenant_access_token: value, expire } = read(answer, tokenSchema);
    return { value, lifeMs: expire * SECOND_MS };
  });

  async function download(path: string): Promise<Uint8Array> {
    return host.download(urlOf(path), { hosts: [baseUrl], headers: bearing(await token.get()) });
  }

  return {
    call: (path, call) =>
      token.use(
        (value) => request(host.fetch, urlOf(path), { ...call, headers: bearing(value) }),
        (answer) => STALE_TOKEN.includes(codeOf(answer) ?? 0),
      ),
    // A failed download does not say whether the token was to blame.
    download: (path) =>
      download(path).catch(() => {
        token.forget();
        return download(path);
      }),
  };
}

/** 0 is success. Undefined if something else answered in Feishu's place. */
export function codeOf({ json }: Answer): number | undefined {
  return verdictSchema.safeParse(json).data?.code;
}

function reasonOf({ json, status }: Answer): string {
  const { data } = verdictSchema.safeParse(json);
  if (!data?.code) return `Feishu's answer, of status ${status}, could not be read.`;
  const words = `Feishu answered ${data.code}: ${data.msg.replace(/\.$/, "")}.`;
  return `${words} ${ADVICE[data.code] ?? ""}`.trim();
}

/** Throws if the answer is a refusal, or has another shape. */
export function read<Result>(answer: Answer, schema: z.ZodType<Result>): Result {
  const { data } = schema.safeParse(answer.json);
  if (codeOf(answer) !== 0 || data === undefined) throw new Error(reasonOf(answer));
  return data;
}

export function resultOf(answer: Answer): SendResult {
  const code = codeOf(answer);
  if (code === 0) return { outcome: "sent" };
  const reason = reasonOf(answer);
  if (answer.status === 429 || RATE_LIMITED.includes(code ?? 0)) {
    const seconds = Number(answer.headers.get("x-ogw-ratelimit-reset")) || 1;
    return { outcome: "deferred", reason, retryAfterMs: seconds * SECOND_MS };
  }
  if (code === BAD_CARD) return { outcome: "bad-markup", reason };
  return { outcome: code === undefined || answer.status >= 500 ? "unclear" : "refused", reason };
}
