export interface Import {
  from: string;
  to: string;
}

/**
 * Within every folder, its files and subfolders must form no cycle, where a subfolder stands for
 * all that it holds. Returns one import for each step of each cycle found.
 *
 * dependency-cruiser's own rule for folders misses `a/x → b/inner/y` with `b/z → a/w`.
 */
export function findFolderCycles(imports: Import[]): Import[][] {
  const steps = new Map<string, Map<string, Import>>();
  for (const each of imports) {
    const { from, to } = asSiblings(each);
    steps.set(from, (steps.get(from) ?? new Map()).set(to, each));
  }

  const cycles: Import[][] = [];
  const finished = new Set<string>();
  function visit(entry: string, trail: { entry: string; by: Import }[]): void {
    const start = trail.findIndex((step) => step.entry === entry);
    if (start >= 0) cycles.push(trail.slice(start).map(({ by }) => by));
    if (start >= 0 || finished.has(entry)) return;
    for (const [next, by] of steps.get(entry) ?? []) visit(next, [...trail, { entry, by }]);
    finished.add(entry);
  }
  for (const entry of steps.keys()) visit(entry, []);
  return cycles;
}

/** The two entries of the nearest shared folder that hold the importer and what it imports. */
function asSiblings(each: Import): Import {
  const from = each.from.split("/");
  const to = each.to.split("/");
  const depth = from.findIndex((name, index) => name !== to[index]) + 1;
  return { from: from.slice(0, depth).join("/"), to: to.slice(0, depth).join("/") };
}
