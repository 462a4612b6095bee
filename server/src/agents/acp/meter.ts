import type { AgentUpdate, Metered } from "../agent.ts";
import { type Dialect, fieldsOf } from "../dialects/dialect.ts";

/** Gathers what one agent process says of its tokens and their cost. */
export interface Meter {
  /** Its conversation is new, so it has cost nothing yet. */
  beginAtZero(): void;
  hear(update: AgentUpdate, dialect: Dialect | undefined): void;
  beginTurn(): void;
  endTurn(answer: unknown, dialect: Dialect): Metered | undefined;
}

export function createMeter(): Meter {
  let spent: Metered["spent"];
  let spentBefore: number | undefined;
  let tokens: number | undefined;

  return {
    beginAtZero(): void {
      spentBefore = 0;
    },
    hear(update: AgentUpdate, dialect: Dialect | undefined): void {
      const more = amountOf(dialect?.tokensInUpdate(update));
      if (more !== undefined) tokens = (tokens ?? 0) + more;
      const cost = fieldsOf(update.sessionUpdate === "usage_update" && update.cost);
      const [amount, currency] = [amountOf(cost.amount), String(cost.currency)];
      if (amount !== undefined && /^[A-Z]{3}$/.test(currency)) spent = { amount, currency };
    },
    beginTurn(): void {
      spentBefore = spent?.amount ?? spentBefore;
      spent = undefined;
      tokens = undefined;
    },
    endTurn(answer: unknown, dialect: Dialect): Metered | undefined {
      const total = amountOf(dialect.tokensInAnswer(answer)) ?? tokens;
      if (total === undefined && spent === undefined) return undefined;
      return { tokens: total && Math.round(total), spent, spentBefore };
    },
  };
}

function amountOf(value: unknown): number | undefined {
  const isAmount = typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER;
  return isAmount ? value : undefined;
}
