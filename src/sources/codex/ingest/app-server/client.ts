// Reads threads through Codex's API. It only lists and reads: no thread is ever resumed.

import { type Json, object } from '../../../storage/json.js';
import type { StoredRecord } from '../../entry.js';
import type { CatalogRow } from '../../stores.js';
import type { DecodeOptions } from '../messages/parts.js';
import { Connection, RefusedRequest } from './connection.js';
import { everyPage } from './pages.js';
import { decodeApiRow, decodeApiThread } from './thread.js';

/** An empty list would mean interactive sources only. */
const SOURCE_KINDS = [
  'cli',
  'vscode',
  'exec',
  'appServer',
  'subAgent',
  'subAgentReview',
  'subAgentCompact',
  'subAgentThreadSpawn',
  'subAgentOther',
  'unknown',
];

export class AppServer {
  private constructor(private readonly connection: Connection) {}

  static async start(command: string, version: string): Promise<AppServer> {
    const connection = new Connection(command);
    try {
      await connection.request('initialize', {
        clientInfo: { name: 'threadreel', version },
        capabilities: { experimentalApi: true },
      });
      connection.send({ method: 'initialized' });
      return new AppServer(connection);
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** A reverted thread is listed once for each of its files, newest first. */
  async rows(): Promise<Map<string, CatalogRow>> {
    const rows = new Map<string, CatalogRow>();
    for (const archived of [false, true]) {
      for (const thread of await everyPage(this.connection, 'thread/list', {
        modelProviders: [],
        sourceKinds: SOURCE_KINDS,
        archived,
      })) {
        const row = decodeApiRow(thread, archived);
        if (row.id && !rows.has(row.id)) rows.set(row.id, row);
      }
    }
    return rows;
  }

  /** A thread with its sub-agents and reviewers, by id. One of those that is refused is left for merge to note. */
  async readFamily(
    threadId: string,
    rows: Map<string, CatalogRow>,
    options: DecodeOptions,
  ): Promise<Map<string, StoredRecord[]>> {
    const family = new Map<string, StoredRecord[]>();
    const wanted = new Set([threadId]);
    for (const id of wanted) {
      const records = await this.read(id, options).catch((error) => {
        if (id === threadId || !(error instanceof RefusedRequest)) throw error;
      });
      if (!records) continue;
      family.set(id, records);
      for (const entry of records.flatMap(({ entries }) => entries))
        if ('agentId' in entry && entry.agentId) wanted.add(entry.agentId);
      for (const row of rows.values()) if (row.parentId === id && row.role === 'reviewer') wanted.add(row.id);
    }
    return family;
  }

  private async read(threadId: string, options: DecodeOptions): Promise<StoredRecord[]> {
    const thread = await this.readPaged(threadId).catch((error) => {
      if (error instanceof RefusedRequest) return this.readThread(threadId, true);
      throw error;
    });
    return decodeApiThread(thread, options);
  }

  private async readThread(threadId: string, includeTurns: boolean): Promise<Json> {
    return object((await this.connection.request('thread/read', { threadId, includeTurns })).thread);
  }

  private async readPaged(threadId: string): Promise<Json> {
    const turns = await everyPage(this.connection, 'thread/turns/list', {
      threadId,
      sortDirection: 'asc',
      itemsView: 'notLoaded',
    });
    const itemsByTurn = new Map(turns.map(({ id }): [unknown, Json[]] => [id, []]));
    for (const { turnId, item, startedAtMs, completedAtMs } of await everyPage(this.connection, 'thread/items/list', {
      threadId,
      sortDirection: 'asc',
    })) {
      if (!itemsByTurn.has(turnId)) {
        itemsByTurn.set(turnId, []);
        turns.push({ id: turnId });
      }
      itemsByTurn.get(turnId)?.push({ startedAtMs, completedAtMs, ...object(item) });
    }
    return {
      ...(await this.readThread(threadId, false)),
      turns: turns.map((turn) => ({ ...turn, items: itemsByTurn.get(turn.id) })),
    };
  }
}
