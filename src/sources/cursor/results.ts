// A call in the editor's database, with its result.

import { present } from '../../common/lists.js';
import type { Call, CallStatus, FileChange } from '../../model/thread.js';
import { diffOfFiles, fileChange, wholeFile } from '../file-changes.js';
import { type Json, number, object, objects, parseJson, prettyJson, text } from '../storage/json.js';
import { useOf } from './tools.js';

/** Gives a whole file by its key. */
export type Contents = (key: unknown) => string | undefined;

const STATUSES: Record<string, CallStatus> = { completed: 'ok', success: 'ok', error: 'failed', cancelled: 'aborted' };

const parsed = (value: unknown): unknown => parseJson(text(value)) ?? value;

function statusOf(stored: Json, result: Json, exitCode: number | undefined): CallStatus {
  if (result.rejected || stored.userDecision === 'rejected') return 'denied';
  const status = STATUSES[String(stored.status)] ?? 'unknown';
  if (status !== 'ok') return status;
  if (exitCode || result.isApplied === false) return 'failed';
  if (result.isRunningInBackground) return 'running';
  return STATUSES[String(object(stored.additionalData).status)] ?? 'ok';
}

/** A chunk has a space after each sign. */
function diffOfChunks(chunks: Json[]): string {
  const range = (start: unknown, count: unknown): string => `${number(start) ?? 0},${number(count) ?? 0}`;
  return chunks
    .map(({ diffString, oldStart, oldLines, newStart, newLines }) => {
      const rows = (text(diffString) ?? '').replace(/^([-+ ]) /gm, '$1');
      return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${rows}`;
    })
    .join('\n');
}

/** Only the lines that changed leave here, and not the two whole files. */
function recordedChange(file: FileChange<string>, result: Json, contents: Contents): FileChange<string> {
  const chunks = objects(object(result.diff).chunks);
  const after = contents(result.afterContentId);
  const before = result.beforeContentId ? contents(result.beforeContentId) : '';
  if (chunks.length) return fileChange(file.path, 'update', diffOfChunks(chunks));
  if (after === undefined || before === undefined) return file;
  return before === ''
    ? fileChange(file.path, 'add', wholeFile(after, 'add'))
    : fileChange(file.path, 'update', diffOfFiles(before, after));
}

function outputOf({ action }: Pick<Call<string>, 'action'>, result: Json, error: Json): string | undefined {
  const complaint = text(error.modelVisibleErrorMessage ?? error.clientVisibleErrorMessage);
  if (action === 'patch' || action === 'plan') return complaint;
  if (action === 'command') return present([text(result.output), complaint]).join('\n');
  return complaint ?? text(result.contents) ?? text(result.result) ?? prettyJson(result);
}

/** Undefined for the stub that ordinary replies carry. */
export function callOf(stored: Json, at: number | undefined, contents: Contents): Call<string> | undefined {
  const name = text(stored.name);
  if (!name) return undefined;
  const raw = parsed(stored.rawArgs);
  // `params` also holds ids of the account, so an unknown tool shows the model's own arguments where they are stored.
  const known = useOf(name, { ...object(raw), ...object(parsed(stored.params)) });
  const isOpaque = known.action === 'tool' && !known.carries;
  const use = isOpaque && raw ? useOf(name, raw) : known;
  const result = object(parsed(stored.result));
  const reported = use.action === 'command' ? number(result.exitCode ?? result.exitCodeV2) : undefined;
  const status = statusOf(stored, result, reported);
  return {
    kind: 'call',
    name,
    at,
    ...use,
    status,
    exitCode: use.action === 'command' && status === 'ok' ? 0 : reported,
    output: outputOf(use, result, object(parsed(stored.error))),
    files: use.files?.length === 1 ? use.files.map((file) => recordedChange(file, result, contents)) : use.files,
  };
}
