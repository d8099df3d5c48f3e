import { expect, it, onTestFinished, vi } from "vitest";
import { setUp } from "../support/set-up.js";

// It has a file to itself, since a client made before the modules are reset would load half of its code afresh.
it("awaits no other call's promise where requests are isolated, as on workerd", async () => {
  vi.stubGlobal("WebSocketPair", {});
  vi.resetModules();
  // Later files share this worker, and must not get the copy that was loaded as on workerd.
  onTestFinished(() => void vi.unstubAllGlobals().resetModules());
  const { sandbox, repo } = setUp();
  const pull = repo.addPull({ changes: { "a.txt": "one\n" } });
  // The first call stands for a cancelled request, whose promises never settle.
  const approve = vi.fn(() => true).mockReturnValueOnce(new Promise(() => {}));
  const options = { token: sandbox.token, fetch: sandbox.fetch, defaultRepo: "acme/app", approve };
  const github = (await import("hubkeep")).createGitHub(options);
  const submit = () =>
    github.reviews.submit({ number: 1, event: "COMMENT", body: "Fine." }, { callId: "call-1" });
  void submit();
  await expect.poll(() => approve.mock.calls, { timeout: 20_000 }).toHaveLength(1);
  await Promise.all([submit(), submit()]);
  expect(pull.reviews).toHaveLength(1);
});
