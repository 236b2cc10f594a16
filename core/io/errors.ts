/** A fault in what the user gave. Its message is complete, and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function errorAtLine(file: string, line: number, cause: string): InputError {
  return new InputError(`${file}, line ${line}: ${cause}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
