import path from 'node:path';
import type Sqlite from 'better-sqlite3';
import { reasonOf } from '../../../common/errors.js';
import { words } from '../../../common/lists.js';
import type { Note } from '../../../model/thread.js';
import { type Json, parseJson, text, time } from '../../storage/json.js';
import { columnsOf, newestDatabase, withDatabase } from '../../storage/sqlite.js';
import { MissingDriver } from '../../storage/sqlite-driver.js';
import type { CatalogRow } from '../stores.js';
import { asTyped } from './messages/composer.js';
import { asksForTitle, decodeRequest } from './messages/request.js';
import { decodeSource } from './rollout/header.js';
import { approvalName, sandboxName } from './rollout/settings.js';

/** Those that the table has are read. Account columns are left alone on purpose. */
const COLUMNS = words(`id rollout_path created_at updated_at created_at_ms updated_at_ms source cwd name
  archived git_sha git_branch git_origin_url cli_version originator model reasoning_effort
  approval_mode sandbox_policy memory_mode agent_nickname attached_thread_parent_id`);

const SPACE = 'char(32, 9, 10, 13)';

/** Some Desktop installs keep their catalog in a folder of its own. */
export function findCatalog(sqliteHome: string): string | undefined {
  return newestDatabase(sqliteHome, 'state') ?? newestDatabase(path.join(sqliteHome, 'sqlite'), 'state');
}

/** Policies and sources are a bare word or JSON, and repeat from row to row. */
function memoized<Result>(decode: (value: unknown) => Result): (value: unknown) => Result {
  const seen = new Map<unknown, Result>();
  return (value) => {
    if (!seen.has(value)) seen.set(value, decode(parseJson(text(value)) ?? value));
    return seen.get(value) as Result;
  };
}

function readRows(database: Sqlite.Database, idPart: string | undefined): CatalogRow[] {
  const present = columnsOf(database, 'threads');
  if (!present.has('id')) throw new Error('it has no table of threads');
  const [sourceOf, approvalOf, sandboxOf] = [memoized(decodeSource), memoized(approvalName), memoized(sandboxName)];
  const [title, first, preview] = ['title', 'first_user_message', 'preview'].map((column) =>
    present.has(column) ? `nullif(CAST(${column} AS TEXT), '')` : 'NULL',
  );
  // Three columns usually hold the same prompt, and one copy is enough. Only a rename makes the title differ.
  const selected = {
    ...Object.fromEntries(
      COLUMNS.filter((column) => present.has(column)).map((column) => [
        column,
        `iif(typeof(${column}) = 'blob', NULL, ${column})`,
      ]),
    ),
    prompt: `coalesce(${first}, ${preview}, ${title})`,
    renamed:
      `CASE WHEN ${title} IS NOT ${preview} AND trim(${title}, ${SPACE}) IS NOT trim(${first}, ${SPACE}) ` +
      `THEN ${title} END`,
  };
  // SQLite writes JSON, and V8 parses it, faster than the binding builds objects.
  const fields = Object.entries(selected).map(([name, value]) => `'${name}', ${value}`);
  // The source of a sub-agent or a reviewer is JSON. One of them may belong to the thread that is wanted.
  const wanted = [
    ':part IS NULL OR instr(id, :part)',
    ...(present.has('source') ? ["source LIKE '{%'"] : []),
    // A name such as a date looks like part of an id.
    ...['name', 'title'].filter((column) => present.has(column)).map((column) => `trim(${column}) LIKE :part`),
  ].join(' OR ');
  const rows = database
    .prepare(`SELECT json_object(${fields}) FROM threads WHERE ${wanted}`)
    .pluck()
    .iterate({ part: idPart ?? null }) as Iterable<string>;
  return Array.from(rows, (json): CatalogRow | undefined => {
    const row: Json = JSON.parse(json);
    const [id, renamed, preview] = [text(row.id), text(row.renamed), text(row.prompt)];
    if (!id) return undefined;
    const source = sourceOf(row.source);
    const writer = {
      createdAt: time(row.created_at_ms) ?? time(row.created_at, 1000),
      codexVersion: text(row.cli_version),
      client: text(row.originator),
    };
    const isHelper = row.attached_thread_parent_id || (row.source === 'exec' && asksForTitle(preview));
    return {
      id,
      ...writer,
      role: isHelper ? 'internal' : source.role,
      archived: Boolean(row.archived),
      rolloutPath: text(row.rollout_path),
      name: text(row.name) ?? (renamed && text(decodeRequest(renamed).text)),
      preview: preview && asTyped(decodeRequest(preview).text, writer),
      updatedAt: time(row.updated_at_ms) ?? time(row.updated_at, 1000),
      cwd: text(row.cwd),
      model: text(row.model),
      effort: text(row.reasoning_effort),
      approval: approvalOf(row.approval_mode),
      sandbox: sandboxOf(row.sandbox_policy),
      branch: text(row.git_branch),
      commit: text(row.git_sha),
      remote: text(row.git_origin_url),
      memoryMode: text(row.memory_mode),
      parentId: source.parentId,
      agentName: text(row.agent_nickname),
    };
  }).filter((row) => row !== undefined);
}

/** A home without a catalog is normal. An unreadable one costs a note. */
export function readCatalog(sqliteHome: string, notes: Note<string>[], idPart?: string): Map<string, CatalogRow> {
  let file: string | undefined;
  try {
    file = findCatalog(sqliteHome);
    return new Map(
      file ? withDatabase(file, (database) => readRows(database, idPart)).map((row) => [row.id, row]) : [],
    );
  } catch (error) {
    const name = file ? `The catalog ${path.basename(file)}` : 'The catalog';
    const message =
      error instanceof MissingDriver
        ? error.message
        : `${name} could not be read (${reasonOf(error)}). Names that only it holds are missing.`;
    notes.push({ code: 'unreadable-store', message });
    return new Map();
  }
}
