import type { Reader } from "../../core/api.js";
import { GitHubError, reword } from "../../core/errors.js";
import { lazyPer } from "../../core/lazy.js";
import { parseRepo, type Repo } from "../../core/names.js";
import type { Chunk, Chunks } from "../../core/sequence.js";
import { batchesOf, mapStrings } from "../../core/values.js";
import type { Sequence } from "../../define/operation.js";
import { authorOf } from "../../operations/common/authors.js";
import type { RawActor } from "../../operations/common/graphql.js";
import { authorshipOf } from "../../operations/common/users.js";
import { operations } from "../../operations/registry.js";
import { decide } from "../../permissions/decide.js";
import { needs } from "../../permissions/needs.js";
import type { Author, Line, Screen } from "../../render/line.js";
import { authoredIn, notice, OUTSIDERS_TEXT, type View } from "../../render/sections.js";
import type { Call } from "../call.js";
import type { Input } from "../validate.js";
import { unquoting } from "./quotes.js";
import { unlessAborted, Writers } from "./writers.js";
import { type Writing, writingsIn } from "./writings.js";

type Authored = Pick<Writing, "text" | "author">;

const MOST_NODES = 100;
const EDITORS = "query($ids:[ID!]!){nodes(ids:$ids){...on Comment{editor{__typename login}}}}";
/** A SHA, a pull request's ref and `owner:branch` can all name a commit that only a stranger's fork holds. */
const MAY_BE_A_FORKS = /^[0-9a-f]{4,64}(?:[~^]|$)|(?:^|\/)pull\/|:/i;
/** The fields in which a built-in operation takes a revision whose commits it shows. */
const REVISION_FIELDS = ["ref", "sha", "base", "head", "to"];
/** No revision has these, unlike most prose, addresses and times. */
const NO_REVISION = /\s|:\/\/|:.*:/;

const NOTE = "The policy withholds what people without write access wrote. No other call shows it.";
const IN_DOUBT = " GitHub did not confirm every author's access, so a maintainer's text may be among it.";

/** `outsiders: "withhold"` for one call of a model. Texts are first judged, which can take requests, and then screened. */
export class Withholding {
  private readonly writers: Writers;
  /** What GitHub's answers held, by its text. */
  private readonly written = new Map<string, Writing[]>();
  /** By node id. Null if nobody edited it. */
  private readonly editors = new Map<string, RawActor | null>();
  /** By place and login: why their texts are shown, or false. */
  private readonly standings = new Map<string, "writer" | "trusted" | false>();
  /** Whether the commits that the call names are on the repository's own branches. */
  private areCommitsOurs = false;
  private hasDoubt = false;
  private hasReplaced = false;
  /** A user's operation need not name its authors, so its texts are caught on their way from GitHub. */
  private readonly isUsersOwn: boolean;

  constructor(
    private readonly call: Call,
    private readonly input: Input,
  ) {
    this.writers = new Writers(call);
    this.isUsersOwn = !operations.some(({ name }) => name === call.operation);
  }

  /**
   * The same session, whose answers are noted. A user's own read gets them with outsiders' texts replaced. A write
   * never does, since it could send the placeholder back.
   */
  watch<Session extends Reader>(session: Session, kind: "read" | "write"): Session {
    const blanks = this.isUsersOwn && kind === "read";
    const see = async <Answer>(given: Answer | Promise<Answer>): Promise<Answer> => {
      // Reads in flight together share one answer.
      const answer = blanks ? structuredClone(await given) : await given;
      const writings = this.note(answer);
      for (const { holder, key } of blanks ? await this.withheldAmong(writings) : []) {
        holder[key] = OUTSIDERS_TEXT;
        this.hasReplaced = true;
      }
      return answer;
    };
    const writes = ["write", "mutate"].filter((name) => name in session);
    const watched = ["get", "query", ...writes].map((name) => [
      name,
      (...args: unknown[]) => see(Reflect.apply(Reflect.get(session, name) as () => unknown, session, args)),
    ]);
    return {
      ...session,
      ...Object.fromEntries(watched),
      async *pages(...args: Parameters<Reader["pages"]>) {
        for await (const page of session.pages(...args)) yield { ...page, body: await see(page.body) };
      },
    };
  }

  /** Judges the authors in a view, for {@link screen}. Gives the notice to show, if anything is withheld. */
  async judge(view: View): Promise<Line | undefined> {
    const withheld = await this.withheldAmong(authoredIn(view));
    return withheld.length > 0 || this.hasReplaced
      ? notice(NOTE + (this.hasDoubt ? IN_DOUBT : ""))
      : undefined;
  }

  /**
   * The same chunks, each after those of its pieces that a page could take are judged. A withheld text then takes up no
   * room on the page.
   */
  async *judging<Piece>(
    chunks: Chunks<Piece>,
    { view, limit = Infinity }: Sequence<Piece>,
    start: number,
  ): AsyncGenerator<Chunk<Piece>> {
    let [first, left] = [start, limit];
    for await (const chunk of chunks) {
      const pieces = chunk.items.slice(first, first + left);
      await this.judge(pieces.flatMap((piece) => view(piece)));
      [first, left] = [0, left - pieces.length];
      yield chunk;
    }
  }

  /** Withholds whatever has not been judged and let through. */
  readonly screen: Screen = Object.assign(
    (text: string, author: Author) => (text === "" || this.shows({ text, author }) ? text : OUTSIDERS_TEXT),
    { hasWriteAccess: (author: Author) => this.standings.get(this.keyOf(author)) === "writer" },
  );

  /** Whether this text, from an answer in this call, is withheld. */
  async withholds(text: string): Promise<boolean> {
    return (await this.withheldAmong(this.written.get(text) ?? [])).length > 0;
  }

  /** A copy of plain data without what it quotes of outsiders' texts in this call's answers. */
  async clean<Value>(value: Value): Promise<Value> {
    if (value === undefined) return value;
    const strings = new Set<string>();
    mapStrings(value, (text) => {
      strings.add(text);
      return text;
    });
    const isQuoted = (text: string): boolean => {
      const unquote = unquoting(text);
      return [...strings].some((quoting) => unquote(quoting) !== quoting);
    };
    const quoted = [...this.written].flatMap(([text, writings]) => (isQuoted(text) ? writings : []));
    const texts = new Set((await this.withheldAmong(quoted)).map(({ text }) => text));
    this.hasReplaced ||= texts.size > 0;
    // The longest go first, since one that holds a shorter one would no longer be recognised.
    const unquotes = [...texts].sort((one, other) => other.length - one.length).map(unquoting);
    return texts.size === 0
      ? value
      : mapStrings(value, (text) => unquotes.reduce((rest, unquote) => unquote(rest), text));
  }

  /** What a write gave. The built-in ones keep their data exact, since their views name each author. */
  async cleanResult(data: unknown): Promise<unknown> {
    return this.isUsersOwn ? this.clean(data) : data;
  }

  async cleanError<Thrown>(error: Thrown): Promise<Thrown | GitHubError> {
    if (!(error instanceof GitHubError) || error.code === "aborted") return error;
    const message = await this.clean(error.message);
    return message === error.message ? error : reword(error, message);
  }

  private note(answer: unknown): Writing[] {
    const writings = writingsIn(answer);
    for (const writing of writings) {
      const same = this.written.get(writing.text) ?? [];
      same.push(writing);
      this.written.set(writing.text, same);
    }
    return writings;
  }

  private async withheldAmong<Text extends Authored>(texts: readonly Text[]): Promise<Text[]> {
    await Promise.all([
      this.judgeAuthors(texts.flatMap(({ author }) => (author.via ? [author, author.via] : author))),
      texts.some(({ author }) => author.isClaimed && !author.via) && this.judgeCommits(),
    ]);
    const passed = texts.filter(({ author }) => this.believes(author));
    await this.readEditors(passed.flatMap((text) => this.sourcesOf(text)));
    await this.judgeAuthors(passed.flatMap((text) => this.editorsOf(text)));
    return texts.filter((text) => !this.shows(text));
  }

  private shows(text: Authored): boolean {
    return [text.author, ...this.editorsOf(text)].every((author) => this.believes(author));
  }

  private believes(author: Author): boolean {
    if (!this.standings.get(this.keyOf(author))) return false;
    return author.via ? this.believes(author.via) : !author.isClaimed || this.areCommitsOurs;
  }

  private async judgeAuthors(authors: readonly Author[]): Promise<void> {
    const unjudged = new Map(authors.map((author) => [this.keyOf(author), author]));
    await Promise.all(
      [...unjudged].map(async ([key, author]) => {
        if (!this.standings.has(key)) this.standings.set(key, await this.standingOf(author));
      }),
    );
  }

  /**
   * Of GitHub's associations only `OWNER` proves write access: a member may lack it, and a private member looks like
   * a stranger.
   */
  private async standingOf(author: Author): Promise<"writer" | "trusted" | false> {
    const login = author.login?.toLowerCase();
    const place = this.placeOf(author);
    if (login && this.call.client.rules.trusted?.includes(login)) return "trusted";
    if (!login || !place) return false;
    if (author.association === "OWNER") return "writer";
    // An answer can quote a repository that the policy lets no request go to.
    const { rules } = this.call.client;
    if (decide(rules, { lasting: [], once: [] }, needs.metadata(parseRepo(place) as Repo)).fenced)
      return false;
    // A bot never counts as a writer, whatever its access, since it may repeat what a stranger told it.
    const [canPush, viewer] = await Promise.all([
      !author.isBot && !login.endsWith("[bot]") && this.writers.canPush(place, login),
      this.writers.viewer(place),
    ]);
    if (canPush) return "writer";
    if (login === viewer) return "trusted";
    this.hasDoubt ||= canPush === undefined;
    return false;
  }

  /** A commit can name anyone as its author, which is worth something only once a writer has pushed or merged it. */
  private async judgeCommits(): Promise<void> {
    const { repo, cursor: _, ...fields } = this.input;
    // A user's own operation may give its fields any names.
    const values = this.isUsersOwn ? Object.values(fields) : REVISION_FIELDS.map((name) => fields[name]);
    const doubtful = values.filter(
      (value) => typeof value === "string" && MAY_BE_A_FORKS.test(value) && !NO_REVISION.test(value),
    );
    const pull = fields.pr ?? (this.isUsersOwn ? fields.number : undefined);
    const merged = await Promise.all(
      doubtful.map((name) => repo && this.writers.isMerged(repo, String(name))),
    );
    this.areCommitsOurs = pull === undefined && merged.every(Boolean);
  }

  /** Where in this call's answers the text came from. */
  private sourcesOf({ text, author }: Authored): Writing[] {
    return this.written.get(text)?.filter((writing) => writing.author.login === author.login) ?? [];
  }

  /** Who else edited the text. An editor whom GitHub did not name has no login, and counts as an outsider. */
  private editorsOf(text: Authored): Author[] {
    return this.sourcesOf(text).flatMap(({ editor, editedNode }) => {
      const found = editedNode === undefined ? null : this.editors.get(editedNode);
      const who = editor ?? (found === null ? undefined : authorOf(authorshipOf(found)));
      return who && who.login !== text.author.login ? { ...who, url: text.author.url } : [];
    });
  }

  /** REST does not say who edited a text. */
  private async readEditors(writings: readonly Writing[]): Promise<void> {
    const ids = [...new Set(writings.flatMap(({ editedNode }) => editedNode ?? []))].filter(
      (id) => !this.editors.has(id),
    );
    for (const some of batchesOf(ids, MOST_NODES)) {
      const answer = await this.call
        .open({ repo: this.input.repo })
        .query<{ nodes: ({ editor?: RawActor | null } | null)[] }>(
          EDITORS,
          { ids: some },
          { tolerate: ({ type }) => type === "NOT_FOUND" },
        )
        .catch(unlessAborted);
      for (const [index, id] of some.entries()) {
        const node = answer?.nodes[index];
        if (node) this.editors.set(id, node.editor ?? null);
        else this.hasDoubt = true;
      }
    }
  }

  /** The repository in which an author wrote, in lower case. An address that names none leaves it unknown. */
  private placeOf({ url }: Author): string | undefined {
    const path =
      url && URL.canParse(url) ? new URL(url).pathname.replace(/^(?:\/api\/v3)?\/repos\//, "/") : undefined;
    return parseRepo(path?.split("/").slice(1, 3).join("/") ?? this.input.repo ?? "")?.fullName.toLowerCase();
  }

  private keyOf(author: Author): string {
    return `${this.placeOf(author)} ${author.login?.toLowerCase() ?? ""}`;
  }
}

const withholdingsOf = lazyPer<Call, Map<string | undefined, Withholding>>(() => new Map());

/** Undefined unless the policy withholds and a model will see the result. Every step of a call gets the same one. */
export function withholdingFor(call: Call, input: Input, forModel = true): Withholding | undefined {
  if (!forModel || call.client.rules.outsiders !== "withhold") return undefined;
  const byRepo = withholdingsOf(call);
  const withholding = byRepo.get(input.repo) ?? new Withholding(call, input);
  byRepo.set(input.repo, withholding);
  return withholding;
}
