import { describe, expect, it } from "vitest";
import { outputOf, setUp } from "../../support/set-up.js";

describe("account.status", () => {
  it("names the user and the quota left", async () => {
    const { github, sandbox } = setUp();
    sandbox.setQuota("graphql", 42);
    expect(await github.account.status()).toMatchObject({
      login: sandbox.login,
      quotas: { graphql: { remaining: 42 } },
    });
  });

  it("names an app, which has no user", async () => {
    const { connect, sandbox } = setUp();
    const github = connect({ token: sandbox.addToken({ kind: "installation" }) });
    expect((await github.account.status()).login).toBe("sandbox-app[bot]");
  });

  it("works on an Enterprise Server with no rate limits", async () => {
    const { tool } = setUp({
      sandbox: { host: "git.acme.example", rateLimits: false },
      baseUrl: "https://git.acme.example",
    });
    expect(await outputOf(tool("account.status"))).toContain("no rate limits");
  });
});
