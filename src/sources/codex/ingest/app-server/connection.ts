// JSON-RPC with `codex app-server` over a child's standard streams, one object a line.

import { setTimeout as pause } from 'node:timers/promises';
import { ThreadreelError } from '../../../../common/errors.js';
import { LIMITS } from '../../../../common/limits.js';
import { byteSize, shortLine } from '../../../../common/wording.js';
import { isObject, type Json, number, object, parseJson, text } from '../../../storage/json.js';
import { ServerProcess } from './server-process.js';

const SILENCE_SECONDS = 60;
/** Codex's code for "overloaded; retry later". */
const OVERLOADED = -32001;
const RETRY_PAUSES_MS = [100, 200, 400, 800, 1600, 3200];
const KEPT_STDERR = 2000;
/** What a shell exits with when it cannot find or run the program. */
const NOT_FOUND = [126, 127, 9009];
/** `cmd` exits with 1 then, like many a program. It has put the name in quotes, in any language, or is Wine's. */
const NOT_FOUND_ON_WINDOWS = /^['"«„][^\r\n]{1,300}['"»“] \p{L}|^Can't recognize/u;

/** The server understood the request and refused it. */
export class RefusedRequest extends ThreadreelError {}

export class Connection {
  private readonly server: ServerProcess;
  private waiting?: { id: number; resolve(reply: Json): void; reject(error: Error): void };
  private lastId = 0;
  private unread = '';
  private stderr = '';
  private strayLine?: string;
  private failure?: ThreadreelError;
  private timer?: NodeJS.Timeout;

  /** `command` is the user's own command line, so their shell runs it. */
  constructor(private readonly command: string) {
    this.server = new ServerProcess(command);
    const { child } = this.server;
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => this.receive(chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR);
    });
    child.on('error', (error) => this.fail(`could not be started: ${error.message}.`));
    child.on('close', (code, signal) =>
      this.fail(
        NOT_FOUND.includes(code ?? 0) || (code === 1 && NOT_FOUND_ON_WINDOWS.test(this.stderr))
          ? 'could not be started. Install Codex, or pass its command: --app-server "/path/to/codex app-server".'
          : `ended early (${signal ?? `exit code ${code}`}). Run it by hand to see why.`,
      ),
    );
  }

  /** One request at a time. Overload is no refusal: a caller that took it for one would leave data out. */
  async request(method: string, params: Json, pauses: number[] = RETRY_PAUSES_MS): Promise<Json> {
    const { result, error } = await this.exchange(method, params);
    if (!error) return object(result);
    const { code, message } = object(error);
    if (code !== OVERLOADED)
      throw new RefusedRequest(`The app-server refused ${method}: ${text(message) ?? 'it gave no reason'}.`);
    if (pauses.length === 0)
      throw new ThreadreelError(
        `The app-server is still too overloaded to answer ${method}. Try again later, or export from the files.`,
      );
    await pause(pauses[0]);
    return this.request(method, params, pauses.slice(1));
  }

  send(message: Json): void {
    this.server.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    clearTimeout(this.timer);
    return this.server.end();
  }

  private exchange(method: string, params: Json): Promise<Json> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting = { id: ++this.lastId, resolve, reject };
      const seconds = Number(process.env.THREADREEL_APP_SERVER_TIMEOUT) || SILENCE_SECONDS;
      const problem =
        `did not answer ${method} within ${seconds} s. ` +
        'Check that it starts an app-server, or raise THREADREEL_APP_SERVER_TIMEOUT.';
      this.timer = setTimeout(() => this.fail(problem), seconds * 1000);
      this.send({ id: this.lastId, method, params });
    });
  }

  private receive(chunk: string): void {
    const [first = '', ...rest] = chunk.split('\n');
    const lines = [this.unread + first, ...rest];
    this.unread = lines.pop() ?? '';
    if (this.unread.length > LIMITS.lineBytes) {
      this.unread = '';
      this.fail(`sent a line of over ${byteSize(LIMITS.lineBytes)}. Export this thread from its files.`);
    }
    // A long reply that is still arriving is not silence.
    if (this.unread.length > chunk.length) this.timer?.refresh();
    for (const line of lines) this.handle(line);
  }

  private handle(line: string): void {
    const message = parseJson(line);
    // A login banner may come first. It matters only if nothing else does.
    if (!isObject(message)) this.strayLine ??= text(line.trim());
    const { waiting } = this;
    if (!isObject(message) || message.method || !waiting || number(message.id) !== waiting.id) return;
    clearTimeout(this.timer);
    this.waiting = undefined;
    waiting.resolve(message);
  }

  private fail(problem: string): void {
    const lastWords = text(this.stderr.trim().split('\n').at(-1));
    const details = [
      this.strayLine && `\nIt printed something that is not JSON-RPC: ${shortLine(this.strayLine, 160)}`,
      lastWords && `\nIt said: ${shortLine(lastWords, 300)}`,
    ];
    clearTimeout(this.timer);
    this.failure ??= new ThreadreelError(`"${this.command}" ${problem}${details.filter(Boolean).join('')}`);
    this.waiting?.reject(this.failure);
    this.waiting = undefined;
  }
}
