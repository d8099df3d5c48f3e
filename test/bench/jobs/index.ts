import { ciInMiddle, ciNearEnd } from "./ci.js";
import { change, read } from "./files.js";
import { poll, triage } from "./issues.js";
import { review } from "./review.js";

export const JOBS = [review, triage, ciNearEnd, ciInMiddle, read, change, poll];
