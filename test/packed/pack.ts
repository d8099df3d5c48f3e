import { cpSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install, manifest, ROOT, run } from "./support.js";

/** Packs the project, and installs it alone, far from the checkout's node_modules. */
export default async function pack({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "hubkeep-packed-")));
  await run(ROOT, "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  const alone = await install(scratch, tarball);
  cpSync(join(ROOT, "test/packed/programs"), alone, { recursive: true });
  provide("packed", { scratch, tarball, alone });
  return () => rm(scratch, { recursive: true, force: true });
}
