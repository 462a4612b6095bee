export { readContract } from "../document.ts";
export * from "./generated/routes.ts";
