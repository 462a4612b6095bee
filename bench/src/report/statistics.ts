/** By nearest rank: the smallest sample that `share` of all samples do not exceed. */
function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const value = sorted[Math.ceil(share * sorted.length) - 1];
  if (value === undefined) throw new Error("There are no samples to take a percentile of.");
  return value;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function p99(samples: readonly number[]): number {
  return percentile(samples, 0.99);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
