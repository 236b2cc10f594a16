import { type BirpcReturn, createBirpc } from 'birpc';
import type { CoreApi, CoreEvents } from '../core/api/contract.ts';

/** Calls wait until the preload script has handed over the port. */
export function connectToCore(events: CoreEvents): BirpcReturn<CoreApi, CoreEvents> {
  const port = new Promise<MessagePort>((resolve) => {
    window.addEventListener(
      'message',
      (event) => event.source === window && event.data === 'core-port' && resolve(event.ports[0]),
    );
  });
  return createBirpc<CoreApi, CoreEvents>(events, {
    timeout: -1,
    post: async (message) => (await port).postMessage(message),
    on: async (receive) => {
      (await port).onmessage = (event) => receive(event.data);
    },
  });
}
