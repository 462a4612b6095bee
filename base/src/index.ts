export {
  type Clock,
  DAY_MS,
  HOUR_MS,
  isoTime,
  MINUTE_MS,
  SECOND_MS,
  systemClock,
  within,
} from "./clock.ts";
export { type Connection, type Database, migrate } from "./database.ts";
export { parseJson } from "./json.ts";
export { describeError, type Log, silentLog } from "./log.ts";
export { explainingFaults, openDatabase } from "./open-database.ts";
export {
  AONE_HOST,
  findPrLinks,
  hostOf,
  isAoneHost,
  isPrOfAny,
  keyOfAddress,
  type PrAddress,
  type PrLink,
  parsePrLink,
  parsePrUrl,
} from "./pr-address.ts";
export { type PrReference, parsePrReference, refersTo } from "./pr-reference.ts";
export { readUpTo } from "./read-up-to.ts";
export { sharingRuns } from "./sharing-runs.ts";
export { isStorageError, storageNeed } from "./storage-fault.ts";
export { counted, quoteForShell } from "./words.ts";
