import { stripVTControlCharacters } from "node:util";
import { describeError } from "@homeward/base";
import { MAX_AGENT_ERROR_CHARACTERS } from "../../limits.ts";
import { type AgentError, fieldsOf, firstText } from "../dialects/dialect.ts";

const SECRET_NAME = /key|token|secret|password|credential/i;
const MIN_SECRET_CHARACTERS = 8;

export function readAgentError(error: unknown): AgentError {
  const { code, data } = fieldsOf(error);
  return {
    code: typeof code === "number" ? code : undefined,
    data,
    text: describeAgentError(error),
  };
}

/** Agents tend to answer "Internal error", and to put the cause in the error's data. */
export function describeAgentError(error: unknown): string {
  const data = error instanceof Error && "data" in error ? error.data : undefined;
  return data ? `${describeError(error)} ${JSON.stringify(data)}` : describeError(error);
}

/** An agent's words, fit for a log or an answer: one short line, without the secrets it was given. */
export function presentable(text: string, env: NodeJS.ProcessEnv): string {
  let clean = text;
  for (const [name, value = ""] of Object.entries(env)) {
    if (SECRET_NAME.test(name) && value.length >= MIN_SECRET_CHARACTERS) {
      clean = clean.replaceAll(value, () => `[${name}]`);
    }
  }
  const line = stripVTControlCharacters(clean).replace(/[\s\p{Cc}]+/gu, " ");
  if (line.length <= MAX_AGENT_ERROR_CHARACTERS) return line;
  const half = MAX_AGENT_ERROR_CHARACTERS / 2;
  return `${line.slice(0, half)} … ${line.slice(-half)}`.toWellFormed();
}

/** The sentence for people in an error, without the wrapping that the protocol put around it. */
export function wordsOf(error: unknown): string {
  const { message, details } = fieldsOf(fieldsOf(error).data);
  return firstText(message, details) ?? describeError(error).replace(/^Internal error: /, "");
}
