import type { components } from "./generated/contract.ts";
import { isRecord } from "./is-record.ts";

export type Hold = components["schemas"]["Hold"];

export function readHold(value: unknown): Hold | undefined {
  const { cause, message, retryAt } = isRecord(value) ? value : {};
  if (typeof cause !== "string" || typeof message !== "string") return undefined;
  return { cause, message, ...(isTime(retryAt) && { retryAt }) };
}

export function isTime(value: unknown): value is string {
  return typeof value === "string" && !Number.isNaN(Date.parse(value));
}
