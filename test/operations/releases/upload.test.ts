import { ghCli } from "hubkeep/node";
import { describe, expect, it, onTestFinished } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { hasGh, startGh } from "../../support/gh.js";
import { failure, setUp } from "../../support/set-up.js";

const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const file = { tag: "v1", name: "app.bin", base64: bytes.toString("base64") };

function withDraft(options = {}, seed = {}) {
  const context = setUp(options);
  const release = context.repo.addRelease({ tag: "v1", draft: true, ...seed });
  return { ...context, release, upload: (more = {}) => context.github.releases.upload({ ...file, ...more }) };
}

describe("releases.upload", () => {
  it.each([
    ["github.com", "https://uploads.github.com/repos/"],
    ["acme.ghe.com", "https://uploads.acme.ghe.com/repos/"],
    ["git.example.com", "https://git.example.com/api/uploads/repos/"],
  ])("sends the exact bytes to the uploads address of %s", async (host, address) => {
    const { sandbox, release, upload } = withDraft({ sandbox: { host } });
    expect(await upload({ label: "The app & more" })).toMatchObject({
      name: "app.bin",
      size: 256,
      changed: true,
    });
    expect(release.assets).toMatchObject([{ content: bytes, label: "The app & more" }]);
    expect(sandbox.writes.map(({ url }) => url.slice(0, address.length))).toEqual([address]);
  });

  it("gives the same file a new label, and leaves the label if none is given", async () => {
    const { sandbox, release, upload, tool } = withDraft();
    await upload({ label: "Old" });
    expect(await upload({ label: "New" })).toMatchObject({ changed: true, relabelled: true });
    expect(await upload({ label: "New" })).toMatchObject({ changed: false });
    expect(await upload()).toMatchObject({ changed: false });
    expect(release.assets).toMatchObject([{ content: bytes, label: "New" }]);
    expect(sandbox.writes.map(({ method }) => method)).toEqual(["POST", "PATCH"]);
    const { output } = await tool("releases.upload").call({ ...file, label: "Newer" });
    expect(output).toMatch(/^Already there, and now relabelled: app.bin/);
  });

  it.each(["https://elsewhere.example", "https://uploads.github.com.elsewhere.example"])(
    "sends nothing when the release names %s",
    async (origin) => {
      const { sandbox, release, upload } = withDraft({}, { draft: false });
      const { body } = await sandbox.request(`GET /repos/acme/app/releases/${release.id}`);
      const forged = { ...body, upload_url: `${origin}/assets{?name,label}` };
      sandbox.route("GET /repos/{owner}/{repo}/releases/tags/{tag}", () => ({ status: 200, body: forged }));
      expect((await failure(upload())).code).toBe("bad_response");
      expect(sandbox.writes).toEqual([]);
    },
  );

  it.skipIf(!hasGh)("sends the exact bytes and their length through gh", async () => {
    const { sandbox, release, connect } = withDraft();
    const { ghPath, close } = await startGh(sandbox);
    onTestFinished(close);
    await connect({ transport: ghCli({ ghPath }) }).releases.upload(file);
    expect(release.assets).toMatchObject([{ content: bytes }]);
    expect(sandbox.writes[0].headers["content-length"]).toBe("256");
  });

  it("stops listing releases once it has the published one", async () => {
    const { sandbox, repo, upload } = withDraft({}, { draft: false });
    for (let count = 0; count < 210; count++) repo.addRelease({ tag: `later-${count}` });
    await upload();
    expect(sandbox.requests.filter(({ url }) => /[?&]page=/.test(url))).toEqual([]);
  });

  it("takes the same file again as done, and replaces no other", async () => {
    const { sandbox, upload } = withDraft();
    await upload();
    expect(await upload()).toMatchObject({ changed: false });
    expect((await failure(upload({ base64: "AAAA" }))).code).toBe("conflict");
    expect(sandbox.writes).toHaveLength(1);
  });

  it("does not take a starter for its file, hides it from readers, and clears it on the next try", async () => {
    const { sandbox, github, release, upload } = withDraft();
    sandbox.inject(/^POST .*assets/, "bad-gateway");
    sandbox.before(/^POST /, () => void release.assets.push({ name: file.name, size: 0, state: "starter" }), {
      times: 1,
    });
    expect((await withoutWaiting(() => failure(upload()))).message).toContain("can be sent again");
    expect((await github.releases.get({ tag: "v1" })).assets).toEqual([]);
    await upload();
    expect(release.assets).toMatchObject([{ content: bytes }]);
  });

  it("clears a starter that the release did not show, once GitHub refuses the name", async () => {
    const { sandbox, release, upload } = withDraft();
    sandbox.before(/^POST /, () => void release.assets.push({ name: file.name, size: 0, state: "starter" }), {
      times: 1,
    });
    await upload();
    expect(release.assets).toMatchObject([{ content: bytes }]);
  });

  it("refuses a credential in text, in bytes and in UTF-16", async () => {
    const { sandbox, upload } = withDraft();
    const text = `token=${sandbox.token}`;
    const forms = [Buffer.concat([bytes, Buffer.from(` ${text}`)]), Buffer.from(text, "utf16le")];
    for (const more of [
      { base64: undefined, content: text },
      ...forms.map((form) => ({ base64: form.toString("base64") })),
    ])
      expect((await failure(upload(more))).code).toBe("blocked");
    expect(sandbox.writes).toEqual([]);
  });

  it("refuses a path, a name that GitHub would change, an empty file and an immutable release", async () => {
    const { sandbox, repo, upload } = withDraft();
    for (const more of [
      { path: "app.bin" },
      { name: "dist/app.bin" },
      { name: ".env" },
      { name: "my app" },
      { base64: "" },
      { base64: "./app.bin" },
    ])
      expect((await failure(upload(more))).code).toBe("invalid_input");
    repo.addRelease({ tag: "v2", immutable: true });
    expect((await failure(upload({ tag: "v2" }))).message).toContain("Upload to a draft");
    expect(sandbox.writes).toEqual([]);
  });

  it("counts as publishing once the release is public", async () => {
    const allow = [{ action: "gh.update", org: "acme", repo: "app", release: "*", only: ["draft"] }];
    const { repo, release, upload } = withDraft({ policy: { allow, writes: "deny" } });
    await upload();
    repo.publish(release);
    expect((await failure(upload({ name: "late.bin" }))).code).toBe("permission_denied");
  });
});
