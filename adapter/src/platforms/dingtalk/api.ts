import { describeError, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { type Answer, type Call, NotSent, request } from "../../chat/wire/request.ts";
import { createToken } from "../../chat/wire/token.ts";
import type { DingTalkConfig } from "./config.ts";

const STALE_TOKEN = ["40014", "42001", "InvalidAuthentication"];
const BAD_CREDENTIALS = ["40001", "40013", "40089", "40096", "90002", "90003", "authFailed"];
/** The newer API throttles with status 403, and a webhook with status 200. */
const THROTTLED = /^(130101|410100|90018)$|QpsLimit|^Throttling|too\.fast/i;
/** No answer says how long to wait, and a webhook's allowance is by the minute. */
export const THROTTLE_WAIT_MS = MINUTE_MS;

/** `oapi.dingtalk.com` has the first two, and `api.dingtalk.com` the others. */
const faultSchema = z
  .object({
    errcode: z.coerce.string(),
    errmsg: z.string(),
    code: z.coerce.string(),
    message: z.string(),
  })
  .partial()
  .catch({});
const tokenSchema = z.object({ access_token: z.string(), expires_in: z.number().default(7200) });
const uploadSchema = z.object({ media_id: z.string() });

interface Fault {
  code: string;
  /** No further try will help until someone changes the config. */
  isPermanent: boolean;
  reason: string;
}

export interface DingTalkApi {
  apiUrl: string;
  /** Throws unless DingTalk takes the credentials. */
  signIn(): Promise<void>;
  /** A call to `/v1.0/…`, with the access token. */
  call(path: string, call: Call): Promise<Answer>;
  /** Resolves to the media id, or to why there is none. */
  upload(kind: "image" | "file", file: File): Promise<string | SendResult>;
}

export function createApi(
  { clientId, clientSecret, baseUrl }: DingTalkConfig,
  host: Pick<ChannelHost, "fetch" | "now">,
): DingTalkApi {
  const apiUrl = baseUrl ?? "https://api.dingtalk.com";
  const olderUrl = baseUrl ?? "https://oapi.dingtalk.com";

  const token = createToken(host.now, async () => {
    const query = new URLSearchParams({ appkey: clientId, appsecret: clientSecret });
    const answer = await request(host.fetch, `${olderUrl}/gettoken?${query}`);
    const { access_token, expires_in } = read(answer, tokenSchema);
    return { value: access_token, lifeMs: expires_in * SECOND_MS };
  });

  const isStale = (answer: Answer): boolean =>
    answer.status === 401 || STALE_TOKEN.includes(faultOf(answer)?.code ?? "");

  async function upload(type: "image" | "file", file: File): Promise<string | SendResult> {
    const body = new FormData();
    body.set("media", file);
    const answer = await token
      .use((access_token) => {
        const url = `${olderUrl}/media/upload?${new URLSearchParams({ access_token, type })}`;
        return request(host.fetch, url, { body, timeLimitMs: 2 * MINUTE_MS });
      }, isStale)
      .catch((error) => {
        throw new NotSent(describeError(error));
      });
    const result = resultOf(answer);
    if (result.outcome === "unclear") throw new NotSent(result.reason);
    return uploadSchema.safeParse(answer.json).data?.media_id ?? refusalOf(result);
  }

  return {
    apiUrl,
    upload,
    signIn: async () => void (await token.get()),
    call: (path, call) =>
      token.use((value) => {
        const headers = { "x-acs-dingtalk-access-token": value };
        return request(host.fetch, `${apiUrl}/v1.0${path}`, { ...call, headers });
      }, isStale),
  };
}

function refusalOf(result: SendResult): SendResult {
  if (result.outcome !== "sent") return result;
  return { outcome: "refused", reason: "DingTalk took the file, and gave it no id." };
}

/** Status 200 can hold an error too. */
export function faultOf({ status, json }: Answer): Fault | undefined {
  const { errcode, errmsg, code = errcode, message = errmsg } = faultSchema.parse(json);
  if (status === 200 && (code === undefined || code === "0")) return undefined;
  const isPermanent = status === 401 || BAD_CREDENTIALS.includes(code ?? "");
  const words = `${code ?? status}${message ? `: ${message.replace(/[.。]$/, "")}` : ""}`;
  const advice = isPermanent ? " Check the channel's clientId and clientSecret." : "";
  return {
    code: code ?? String(status),
    isPermanent,
    reason: `DingTalk answered ${words}.${advice}`,
  };
}

/** Throws if the answer is a refusal, or has another shape. */
export function read<Result>(answer: Answer, schema: z.ZodType<Result>): Result {
  const fault = faultOf(answer);
  const { data } = schema.safeParse(answer.json);
  if (fault === undefined && data !== undefined) return data;
  throw new Error(fault?.reason ?? "DingTalk's answer could not be read.");
}

export function resultOf(answer: Answer): SendResult {
  const fault = faultOf(answer);
  if (fault === undefined) {
    if (answer.json !== undefined) return { outcome: "sent" };
    return { outcome: "unclear", reason: "DingTalk's answer could not be read." };
  }
  const { code, reason } = fault;
  if (answer.status === 429 || THROTTLED.test(code)) {
    return { outcome: "deferred", reason, retryAfterMs: answer.retryAfterMs ?? THROTTLE_WAIT_MS };
  }
  return { outcome: answer.status >= 500 ? "unclear" : "refused", reason };
}
