import { timingSafeEqual } from "node:crypto";

/** Compares in a time that does not tell how much of the secret was right. */
export function isSecret(offered: unknown, secret: string): boolean {
  if (typeof offered !== "string" || secret === "") return false;
  const offeredBytes = Buffer.from(offered);
  const secretBytes = Buffer.from(secret);
  return offeredBytes.length === secretBytes.length && timingSafeEqual(offeredBytes, secretBytes);
}
