import { createClient } from "redis";
import { resume } from "../../../examples/restart.js";
import { aiSdkModel } from "./models.js";

// Resumes the pause that its parent sends, and reports what the model was told.
const redis = await createClient({ url: process.env.REDIS_URL }).connect();
process.once("message", async ({ paused, turns }) => {
  const seen = {};
  await resume(aiSdkModel(turns, seen), redis, paused, [paused.questions[0].approvalId]);
  await redis.close();
  process.send(seen.outputs, () => process.disconnect());
});
process.send("ready");
