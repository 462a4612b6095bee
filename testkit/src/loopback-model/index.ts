export {
  type LoopbackModel,
  type ModelFault,
  type ModelStep,
  startModel,
} from "./loopback-model.ts";
