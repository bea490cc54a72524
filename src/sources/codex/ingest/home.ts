import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { codeOf, reasonOf, ThreadreelError } from '../../../common/errors.js';
import { isFolder, withHomeExpanded } from '../../../common/paths.js';
import type { Note } from '../../../model/thread.js';
import { text } from '../../storage/json.js';

export interface HomeOptions {
  /** Default: `CODEX_HOME`, else `~/.codex`. */
  codexHome?: string;
  /** Default: `sqlite_home` in `config.toml`, else `CODEX_SQLITE_HOME`, else the Codex home. */
  sqliteHome?: string;
}

export interface Place {
  path: string;
  /** The option, variable or default that chose it. */
  chosenBy: string;
}

export function findHome(options: HomeOptions): Place {
  const [folder, chosenBy] = options.codexHome
    ? [options.codexHome, '--codex-home']
    : process.env.CODEX_HOME
      ? [process.env.CODEX_HOME, 'CODEX_HOME']
      : ['~/.codex', 'the default'];
  const resolved = path.resolve(withHomeExpanded(folder));
  return { path: isFolder(resolved) ? realpathSync(resolved) : resolved, chosenBy };
}

export function requireHome(options: HomeOptions): string {
  const home = findHome(options);
  if (isFolder(home.path)) return home.path;
  throw new ThreadreelError(
    `No Codex home at ${home.path} (chosen by ${home.chosenBy}). ` +
      'Pass --codex-home with the folder that holds "sessions", or give the path of a rollout.',
  );
}

async function configuredSqliteHome(home: string, notes: Note<string>[]): Promise<string | undefined> {
  try {
    const config = new TextDecoder().decode(readFileSync(path.join(home, 'config.toml')));
    if (!config.includes('sqlite_home')) return undefined;
    const { parse } = await import('smol-toml');
    return text(parse(config, { integersAsBigInt: 'asNeeded' }).sqlite_home);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    // A TOML error quotes the lines around it, and this file holds credentials.
    const line = (error as { line?: number }).line;
    const reason = line ? `line ${line} is not valid TOML` : reasonOf(error);
    notes.push({
      code: 'unreadable-store',
      message: `config.toml could not be read (${reason}), so its sqlite_home was not used.`,
    });
    return undefined;
  }
}

/** In Codex's own order, where the configuration beats the variable. */
export async function findSqliteHome(home: string, options: HomeOptions, notes: Note<string>[]): Promise<Place> {
  if (options.sqliteHome) {
    const folder = path.resolve(withHomeExpanded(options.sqliteHome));
    if (isFolder(folder)) return { path: folder, chosenBy: '--sqlite-home' };
    throw new ThreadreelError(`--sqlite-home ${folder} is not a folder. Pass the folder that holds state_5.sqlite.`);
  }
  const configured = await configuredSqliteHome(home, notes);
  if (configured)
    return { path: path.resolve(home, withHomeExpanded(configured)), chosenBy: 'sqlite_home in config.toml' };
  const variable = process.env.CODEX_SQLITE_HOME?.trim();
  if (variable) return { path: path.resolve(variable), chosenBy: 'CODEX_SQLITE_HOME' };
  return { path: home, chosenBy: 'the default' };
}

/** The Codex home that a rollout lies in, if any. */
export function homeAround(file: string): string | undefined {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (['sessions', 'archived_sessions'].includes(path.basename(folder))) return path.dirname(folder);
  }
  return undefined;
}
