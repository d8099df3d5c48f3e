// How long the process lives after its last call: node exit.js URL TOKEN.
import { createGitHub } from "../../../dist/index.js";

const [baseUrl, token] = process.argv.slice(2);
const github = createGitHub({ baseUrl, token, defaultRepo: "acme/app", approve: () => "allowed-once" });
const codeOf = (call) => call.then(() => "ok").catch(({ code }) => code);

const outcomes = await Promise.all(
  [
    github.issues.list(),
    github.issues.comment({ number: 1, body: "Done." }, { callId: "once" }),
    github.issues.get({ number: 404 }),
    github.repos.listTags({}, { signal: AbortSignal.timeout(200) }),
    github.search.issues({ query: "anything" }),
  ].map(codeOf),
);
const end = performance.now();
process.on("exit", () => console.log(JSON.stringify({ outcomes, lingered: performance.now() - end })));
