import { Agent, request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";

const KEPT_CHARACTERS = 600;
const LARGEST_ANSWER_BYTES = 64 * 1024 * 1024;

const keptConnections = new Agent({ keepAlive: true, timeout: 1000 });

export interface RawRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal;
  hangUp: boolean | undefined;
}

/** One request and what came back, as a report shows it. It never holds `Authorization`. */
export interface Exchange {
  operation: string;
  request: string;
  requestHeaders: Record<string, string>;
  requestBody?: string;
  /** Absent when there was no answer. */
  status?: number;
  code?: string;
  answer: string;
}

/** On node:http, because `fetch` will not send another `Host`. */
export function sendRaw(raw: RawRequest): Promise<IncomingMessage> {
  const { method, url, headers, body, signal, hangUp } = raw;
  const isSecure = url.protocol === "https:";
  // The daemon may close a kept connection just as we write to it, and only a GET can be sent again.
  const agent = method === "GET" && !isSecure && keptConnections;
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    const options = { method, headers: { connection: "keep-alive", ...headers }, signal, agent };
    const sending = (isSecure ? httpsRequest : httpRequest)(url, options, (response) => {
      isAnswered = true;
      resolve(response);
    });
    sending.on("error", (error) => {
      if (sending.reusedSocket && !isAnswered && !signal.aborted) resolve(sendRaw(raw));
      else reject(error);
    });
    if (hangUp) sending.on("finish", () => sending.destroy(new Error("the suite hung up")));
    sending.end(body);
  });
}

export async function readAnswer(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LARGEST_ANSWER_BYTES) throw new Error("the answer is over 64 MiB");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString("utf8");
}

/** Hides the secrets before it cuts, since half of a secret would no longer be found. */
export function excerpt(text: string, secrets: string[], most = KEPT_CHARACTERS): string {
  const safe = secrets.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
  if (safe.length <= most) return safe;
  return `${safe.slice(0, most)}… (${safe.length} characters)`;
}
