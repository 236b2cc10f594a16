#!/usr/bin/env node
/** The installed command: any set-up that installing left undone, then the command line. It must run on Node 20. */
import { existsSync } from 'node:fs';
import { onSuitableNode } from './setup/node.js';
import { SetupError } from './setup/shell.js';

const CLI = new URL('../out/cli.js', import.meta.url);
const args = process.argv.slice(2);
const onlyAsks = args.length === 0 || args[0] === 'help' || args.some((arg) => /^(-h|--help|-V|--version)$/.test(arg));

await onSuitableNode(async () => {
  if (!existsSync(CLI))
    throw new SetupError('Highwater was not built. From git, it must be installed without --ignore-scripts.');
  if (!onlyAsks) await (await import('./setup/build.js')).buildAddon();
  await import(CLI.href);
});
