/** Reports. */
import type { Session } from './session.ts';

export type ReportApi = Record<never, never>;

export function reportHandlers(_session: Session): ReportApi {
  return {};
}
