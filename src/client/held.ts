import type { Displayed } from "../render/sections.js";
import type { Receipt, Session } from "../transport/connection.js";

/**
 * Something long, kept from one page of a read to the next. Without it every page would parse and render the
 * whole again, and download it too where it is over the size that the cache takes.
 */
export interface Held {
  readonly name: string;
  readonly value: unknown;
  readonly receipt?: Receipt;
  /** How a tool shows the value, where that is the read's whole data. */
  sections?: Displayed[];
}

/** Gives the earlier value if it has this name and GitHub confirms every answer behind it. Otherwise does the work. */
export async function resumeOrRead(
  session: Session,
  name: string,
  earlier: Held | undefined,
  work: () => Promise<unknown>,
): Promise<Held> {
  if (earlier?.name === name && earlier.receipt && (await session.isCurrent(earlier.receipt))) return earlier;
  const value = await work();
  return { name, value, receipt: session.receipt() };
}
