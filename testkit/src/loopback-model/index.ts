export { type LoopbackModel, type ModelStep, startModel } from "./loopback-model.ts";
