import { SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import { type Answer, type Call, request } from "../../chat/wire/request.ts";
import { createToken, type Token } from "../../chat/wire/token.ts";
import type { QqConfig } from "./config.ts";

const tokenSchema = z.object({ access_token: z.string(), expires_in: z.coerce.number() });
const refusalSchema = z.object({ code: z.number(), message: z.string().default("") });
const STALE_TOKEN_CODES = [11243, 11244];

export interface QqAnswer extends Answer {
  /** QQ's own code for what went wrong. */
  code: number | undefined;
  reason: string;
}

export interface QqApi {
  token: Token;
  call(path: string, call?: Call): Promise<QqAnswer>;
  /** Throws unless the answer has this shape. */
  read<Result>(path: string, schema: z.ZodType<Result>): Promise<Result>;
}

export function createApi(config: QqConfig, host: Pick<ChannelHost, "fetch" | "now">): QqApi {
  const { baseUrl } = config;
  const apiUrl = baseUrl ?? `https://${config.sandbox ? "sandbox." : ""}api.sgroup.qq.com`;

  const token = createToken(host.now, async () => {
    const url = `${baseUrl ?? "https://bots.qq.com"}/app/getAppAccessToken`;
    const json = { appId: config.appID, clientSecret: config.appSecret };
    const answer = withReason(await request(host.fetch, url, { json }));
    const { data } = tokenSchema.safeParse(answer.json);
    if (!data) throw new Error(`${answer.reason} Check the channel's appID and appSecret.`);
    return { value: data.access_token, lifeMs: data.expires_in * SECOND_MS };
  });

  function call(path: string, options: Call = {}): Promise<QqAnswer> {
    return token.use(
      async (value) => {
        const headers = { authorization: `QQBot ${value}` };
        return withReason(await request(host.fetch, apiUrl + path, { ...options, headers }));
      },
      ({ status, code = 0 }) => status === 401 || STALE_TOKEN_CODES.includes(code),
    );
  }

  async function read<Result>(path: string, schema: z.ZodType<Result>): Promise<Result> {
    const answer = await call(path);
    const parsed = schema.safeParse(answer.json);
    if (!parsed.success) throw new Error(answer.reason);
    return parsed.data;
  }

  return { token, call, read };
}

function withReason(answer: Answer): QqAnswer {
  const { data } = refusalSchema.safeParse(answer.json);
  const what = data ? `${data.code}: ${data.message}` : `with status ${answer.status}`;
  return { ...answer, code: data?.code, reason: `QQ answered ${what}.` };
}
