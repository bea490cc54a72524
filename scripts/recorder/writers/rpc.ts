// JSON-RPC with `codex app-server`, as an editor whose user declines every approval and picks every first option.

import type { Codex } from '../world/codex.js';
import { type Config, LineProcess, overrides } from './line-process.js';

interface Message {
  id?: number;
  method?: string;
  params?: { threadId?: string; questions?: { id: string; options: { label: string }[] }[] };
  result?: unknown;
  error?: { message: string };
}

export class Rpc {
  readonly process: LineProcess<Message>;
  private lastId = 0;

  constructor(
    private readonly codex: Codex,
    config: Config = {},
  ) {
    this.process = new LineProcess(codex, [...overrides(config), 'app-server'], (message) => this.answer(message));
  }

  async initialize(): Promise<this> {
    await this.request('initialize', {
      clientInfo: { name: 'codex_vscode', title: 'Editor', version: '1.0.0' },
      capabilities: { experimentalApi: true },
    });
    this.process.send({ method: 'initialized' });
    return this;
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.lastId;
    const { result, error } = await this.process.after(
      () => this.process.send({ id, method, params }),
      (message) => message.id === id && !message.method,
    );
    if (error) throw new Error(`${method}: ${error.message.slice(0, 200)}`);
    return result as Result;
  }

  close(): Promise<void> {
    return this.process.close();
  }

  private answer({ id, method, params }: Message): void {
    if (id === undefined || !method) return;
    const answers = params?.questions?.map((question) => [question.id, { answers: [question.options[0]?.label] }]);
    const decision = this.codex.minor >= 80 ? 'decline' : 'denied';
    this.process.send({ id, result: answers ? { answers: Object.fromEntries(answers) } : { decision } });
  }
}
