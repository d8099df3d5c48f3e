/** A write's place in a round: one step that a batch takes for all of its writes at once. */
export interface Seat {
  /**
   * Resolves once every other write is about to plan too, or has ended its step. It gives the round's name, under which
   * their sessions may share reads with each other and with nobody else.
   */
  ready(): Promise<string>;
}

/**
 * Takes one step for each write of a batch, and has all the plans in it start at the same moment. Their small queries
 * then travel as one request, and so do reads that are alike.
 */
export function inOneRound<Member extends { write: { seat?: Seat } }, Result>(
  members: readonly Member[],
  step: (member: Member) => Promise<Result>,
): Promise<Result[]> {
  const name = crypto.randomUUID();
  const awaited = new Set(members);
  let start = (): void => undefined;
  const started = new Promise<string>((resolve) => {
    start = () => resolve(name);
  });
  return Promise.all(
    members.map(async (member) => {
      function ready(): Promise<string> {
        member.write.seat = undefined;
        awaited.delete(member);
        if (awaited.size === 0) start();
        return started;
      }
      member.write.seat = { ready };
      try {
        return await step(member);
      } finally {
        void ready();
      }
    }),
  );
}
