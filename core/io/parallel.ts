import { setMaxListeners } from 'node:events';

/**
 * Works through `items`, at most `slots` at a time. The first failure aborts the signal that the others were given.
 * It settles only when all have stopped, so nothing is still writing when the caller goes on.
 */
export async function inParallel<Item>(
  items: Item[],
  slots: number,
  signal: AbortSignal | undefined,
  work: (item: Item, signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any([...(signal ? [signal] : []), failure.signal]);
  setMaxListeners(0, stop);
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) if (!stop.aborted) await work(item, stop);
  };
  await Promise.all(
    Array.from({ length: Math.min(slots, items.length) }, () => worker().catch((error) => failure.abort(error))),
  );
  stop.throwIfAborted();
}
