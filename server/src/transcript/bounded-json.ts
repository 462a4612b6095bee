import { MAX_UPDATE_CHARACTERS } from "../limits.ts";

const CUT_STRING_CHARACTERS = MAX_UPDATE_CHARACTERS / 8;

/**
 * What an agent sent, as JSON of a size that may be stored. If it is too large its long strings are
 * cut, which keeps its shape. If that is not enough there is nothing.
 */
export function boundedJson(value: object): string | undefined {
  const whole = JSON.stringify(value);
  if (whole.length <= MAX_UPDATE_CHARACTERS) return whole;
  const cut = JSON.stringify(value, cutLongString);
  return cut.length <= MAX_UPDATE_CHARACTERS ? cut : undefined;
}

function cutLongString(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || value.length <= CUT_STRING_CHARACTERS) return value;
  const kept = value.slice(0, CUT_STRING_CHARACTERS).toWellFormed();
  return `${kept}\n[${value.length - CUT_STRING_CHARACTERS} more characters were not kept.]`;
}
