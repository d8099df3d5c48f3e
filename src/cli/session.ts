import { fileStore, ghCli } from "hubkeep/node";
import { OPTIONS, textOf } from "./arguments.js";
import { readConfig } from "./config.js";
import { endDayIfOver, SHARED_CONVERSATION } from "./conversation.js";
import { environment, stateFolder } from "./folders.js";
import { repoOfClone } from "./remote.js";
import type { Arguments, Io, Session } from "./types.js";

/** Under the 30,000 characters at which Claude Code cuts a command's output, and the 10,000 tokens at which Codex cuts a tool's. */
const PAGE_CHARS = 24_000;

interface Whereabouts {
  /** The default repository, or `false` if none is needed. Default: `-R`, the environment, the file, the clone. */
  repo?: string | false;
  /** A folder in the clone. Default: the working folder. */
  clone?: string;
}

/** Gathers the sign-in, the repository, the policy and the state. */
export async function openSession(
  args: Arguments,
  io: Io,
  { repo = textOf(args, OPTIONS.repo), clone = io.cwd }: Whereabouts = {},
): Promise<Session> {
  const { options, named } = await readConfig(args, io);
  const { token, baseUrl: ownUrl, ...rest } = options;
  const hasToken = !!(token ?? environment("GH_TOKEN") ?? environment("GITHUB_TOKEN"));
  // As in the library, a token from the file never goes to a host that the environment chose.
  const ambientUrl = token
    ? undefined
    : (environment("GITHUB_API_URL") ?? (hasToken ? undefined : environment("GH_HOST")));
  const baseUrl = ownUrl ?? ambientUrl ?? "github.com";
  const session: Session = {
    options: {
      ...rest,
      ...(hasToken ? { token, baseUrl: ownUrl } : { transport: ghCli({ hostname: baseUrl }) }),
      limits: { maxOutputChars: PAGE_CHARS, ...options.limits },
      store: fileStore(stateFolder()),
      conversationId: environment("HUBKEEP_CONVERSATION") ?? options.conversationId ?? SHARED_CONVERSATION,
    },
    baseUrl,
    configFile: named,
  };
  const [defaultRepo] = await Promise.all([
    repo ?? environment("GITHUB_REPOSITORY") ?? options.defaultRepo ?? repoOfClone(clone, baseUrl),
    endDayIfOver(session),
    io.warmUp?.(),
  ]);
  session.options.defaultRepo = defaultRepo || undefined;
  return session;
}

/** Whether a person can be asked: they must see the question, and what is piped in is no answer. */
export function hasTerminal({ stdin, stderr }: Io): boolean {
  return stderr.isTTY === true && stdin.isTTY === true;
}
