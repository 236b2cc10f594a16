/** Exports. */
import type { Session } from './session.ts';

export type ExportsApi = Record<never, never>;

export function exportHandlers(_session: Session): ExportsApi {
  return {};
}
