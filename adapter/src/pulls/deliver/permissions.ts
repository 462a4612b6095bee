import type { Clock } from "@homeward/base";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { senderKey } from "../../channels/senders.ts";
import { createAllowance } from "../forge/allowance.ts";
import type { Answer } from "../forge/answer.ts";
import { success } from "../forge/answer.ts";
import type { Forge, Writers } from "../forge/forge.ts";
import type { Subject } from "../forge/observation.ts";

/** Access that is granted or taken away counts within this time. */
const ANSWER_LIFE_MS = 5 * MINUTE_MS;
/** Long enough that a crowd of comments meets one failed request, and not one each. */
const FAILURE_LIFE_MS = 5 * SECOND_MS;
const LOOK_UPS_AT_ONCE = 10;
const LOOK_UP_EVERY_MS = 30 * SECOND_MS;

/** The value is undefined when the forge cannot tell. */
export type MayPush = (subject: Subject, login: string) => Promise<Answer<boolean | undefined>>;

/**
 * Anyone can make us ask, so the cost must not grow with the number of strangers. A repository gets
 * a few look-ups, and then its list of writers is read. If that cannot be, each pull request gets a few.
 */
export function createMayPush(forge: Pick<Forge, "canWrite" | "writers">, clock: Clock): MayPush {
  const allowance = createAllowance(clock, LOOK_UPS_AT_ONCE, LOOK_UP_EVERY_MS);
  const users = createMemory<boolean>(clock);
  const lists = createMemory<Writers>(clock);

  return async ({ repository, nodeId }, login) => {
    const key = `${repository} ${login}`;

    function lookUp(payer: string): Promise<Answer<boolean>> | undefined {
      if (forge.canWrite === undefined || !allowance.has(payer)) return undefined;
      allowance.spend(payer);
      return users.keep(key, forge.canWrite(repository, login));
    }

    const answer = users.get(key) ?? lookUp(repository);
    if (answer) return answer;
    const writers = await (lists.get(repository) ??
      lists.keep(repository, forge.writers(repository)));
    if (!writers.ok) return lookUp(nodeId) ?? writers;
    const isAmong = (logins: string[]): boolean => logins.map(senderKey).includes(senderKey(login));
    const { certain, doubtful } = writers.value;
    return success(isAmong(certain) || (isAmong(doubtful) ? undefined : false));
  };
}

interface Memory<Value> {
  get(key: string): Promise<Answer<Value>> | undefined;
  keep(key: string, answer: Promise<Answer<Value>>): Promise<Answer<Value>>;
}

function createMemory<Value>(clock: Clock): Memory<Value> {
  const kept = new Map<string, { answer: Promise<Answer<Value>>; atMs: number; lifeMs: number }>();
  const isOld = ({ atMs, lifeMs }: { atMs: number; lifeMs: number }): boolean =>
    Math.abs(clock.now() - atMs) > lifeMs;
  return {
    get(key) {
      const entry = kept.get(key);
      return entry && !isOld(entry) ? entry.answer : undefined;
    },
    async keep(key, answer) {
      for (const [other, entry] of kept) if (isOld(entry)) kept.delete(other);
      kept.set(key, { answer, atMs: clock.now(), lifeMs: ANSWER_LIFE_MS });
      const result = await answer;
      if (!result.ok && result.cause !== "forbidden") {
        kept.set(key, { answer, atMs: clock.now(), lifeMs: FAILURE_LIFE_MS });
      }
      return result;
    },
  };
}
