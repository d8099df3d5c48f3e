import * as z from "zod";
import { parseOrRefuse } from "../core/problems.js";
import type { Store } from "../core/store.js";
import { isRecord } from "../core/values.js";
import type { Dialect } from "../tools/dialects.js";

/** What every adapter takes after its tools. An unknown key is an error. */
export interface AdapterOptions {
  /** The form in which schemas are given to the model. Default `"plain"`. */
  dialect?: Dialect;
  /**
   * What happens to an approved call whose plan is not in the store. `"stored"`, the default, refuses it.
   * `"stateless"` takes the framework's word that it was approved, and gives up the once-only guarantee.
   */
  resume?: "stored" | "stateless";
  /** Where the plans of hand-made tools wait; ours use their client's store. Default: in memory, with the tool. */
  store?: Store;
}

const optionsSchema = z
  .strictObject({
    dialect: z.enum(["plain", "openai-strict", "gemini"]),
    resume: z.enum(["stored", "stateless"]),
    store: z.custom<Store>((store) => isRecord(store) && typeof store.claim === "function", {
      error: "expected a store, such as redisStore(client)",
    }),
  })
  .partial();

export function readAdapterOptions(options: AdapterOptions): AdapterOptions {
  return parseOrRefuse(optionsSchema, options);
}
