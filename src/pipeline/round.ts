/** A write's place in a round. */
export interface Seat {
  /** Resolves, with the round's name, once every other write is about to plan too or has ended its step. */
  ready(): Promise<string>;
}

/**
 * Takes one step for each write of a batch, and has all the plans in it start at the same moment. Their small queries
 * then travel as one request, and so do reads that are alike.
 */
export function inOneRound<Member extends { write: { seat?: Seat } }, Result>(
  members: readonly Member[],
  step: (member: Member, index: number) => Promise<Result>,
): Promise<Result[]> {
  const name = crypto.randomUUID();
  const awaited = new Set(members);
  let start = (): void => undefined;
  const started = new Promise<string>((resolve) => {
    start = () => resolve(name);
  });
  return Promise.all(
    members.map(async (member, index) => {
      function ready(): Promise<string> {
        member.write.seat = undefined;
        awaited.delete(member);
        if (awaited.size === 0) start();
        return started;
      }
      member.write.seat = { ready };
      try {
        return await step(member, index);
      } finally {
        void ready();
      }
    }),
  );
}
