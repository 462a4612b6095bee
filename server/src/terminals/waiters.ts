import type { Clock } from "@homeward/base";
import type { TerminalOfferSchema } from "@homeward/openapi";
import type { z } from "zod";
import { TERMINAL_WAIT_MS } from "../limits.ts";

export type HandedOffer = z.infer<typeof TerminalOfferSchema>;

interface Address {
  conversationId: string;
  pid: number | undefined;
}

/** The hooks that wait for a prompt to hand to their terminals. */
export interface Waiters {
  /** Resolves with nothing when the time is up, or a later hook has taken this one's place. */
  wait(address: Address, hungUp: AbortSignal): Promise<HandedOffer | undefined>;
  has(address: Address): boolean;
  hand(address: Address, offer: HandedOffer): void;
  stop(): void;
}

export function createWaiters(clock: Clock): Waiters {
  const answers = new Map<string, (offer?: HandedOffer) => void>();
  const keyOf = ({ conversationId, pid }: Address): string => `${pid} ${conversationId}`;

  function wait(address: Address, hungUp: AbortSignal): Promise<HandedOffer | undefined> {
    const key = keyOf(address);
    answers.get(key)?.();
    return new Promise((resolve) => {
      const cancelTimer = clock.after(TERMINAL_WAIT_MS, () => answer());
      function answer(offer?: HandedOffer): void {
        if (answers.get(key) === answer) answers.delete(key);
        cancelTimer();
        resolve(offer);
      }
      answers.set(key, answer);
      hungUp.addEventListener("abort", () => answer());
    });
  }

  return {
    wait,
    has: (address) => answers.has(keyOf(address)),
    hand: (address, offer) => answers.get(keyOf(address))?.(offer),
    stop() {
      for (const answer of answers.values()) answer();
    },
  };
}
