export { chooseMutants } from "./catalog.ts";
export { runMutants } from "./run-mutants.ts";
