// What a request to the Responses API tells the scripted model.

import type { IncomingMessage } from 'node:http';

export interface ToolSpec {
  type: string;
  name: string;
  namespace?: string;
  parameters?: { properties: Record<string, { encrypted?: boolean }> };
}

/** As Codex sends it: a built-in tool has no name, and a namespace holds more tools. */
type OfferedTool = Omit<ToolSpec, 'name'> & { name?: string; tools?: OfferedTool[] };

interface InputItem {
  type?: string;
  role?: string;
  call_id?: string;
  output?: unknown;
  tools?: OfferedTool[];
}

interface Body {
  model: string;
  input: InputItem[];
  tools?: OfferedTool[];
  text?: { format?: { schema?: { properties?: { title?: unknown } } } };
}

export interface ModelRequest {
  model: string;
  threadId?: string;
  input: InputItem[];
  /** The results of every call so far. */
  results: InputItem[];
  tools: ToolSpec[];
  tool(name: string): ToolSpec | undefined;
  /** The model reaches the other tools only from a script. */
  codeMode: boolean;
  isCompaction: boolean;
  /** The server is to compact, and to answer with an opaque item. */
  isRemoteCompaction: boolean;
  /** Sent to `/compact`, which answers with plain JSON. */
  toCompactEndpoint: boolean;
  wantsTitle: boolean;
}

const THREAD_HEADERS = ['thread-id', 'thread_id', 'session-id', 'session_id'];

function flatten(offered: OfferedTool, namespace?: string): ToolSpec[] {
  if (offered.type !== 'namespace') return [{ ...offered, name: offered.name ?? offered.type, namespace }];
  return (offered.tools ?? []).flatMap((inner) =>
    flatten(inner, offered.name === 'functions' ? undefined : offered.name),
  );
}

export async function readRequest(incoming: IncomingMessage): Promise<ModelRequest> {
  const body: Body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
  const { model, input } = body;
  const header = (name: string): string | undefined => incoming.headers[name]?.toString();
  const tools = [body, ...input].flatMap((each) => each.tools ?? []).flatMap((offered) => flatten(offered));
  const tool = (name: string): ToolSpec | undefined => tools.findLast((each) => each.name === name);
  const toCompactEndpoint = Boolean(incoming.url?.endsWith('/compact'));
  return {
    model,
    threadId: THREAD_HEADERS.map(header).find(Boolean),
    input,
    results: input.filter(({ type }) => type?.endsWith('_output')),
    tools,
    tool,
    codeMode: Boolean(tool('exec')) && !tool('exec_command'),
    isCompaction: Boolean(header('x-codex-turn-metadata')?.includes('"request_kind":"compaction"')),
    isRemoteCompaction: toCompactEndpoint || input.some(({ type }) => type === 'compaction_trigger'),
    toCompactEndpoint,
    wantsTitle: Boolean(body.text?.format?.schema?.properties?.title),
  };
}
