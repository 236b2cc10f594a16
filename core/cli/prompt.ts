import { createInterface } from 'node:readline/promises';

export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** An empty answer gives `usual`. */
export async function ask(question: string, usual?: string): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(`${question}${usual ? ` [${usual}]` : ''}: `)).trim() || usual;
  } finally {
    terminal.close();
  }
}
