// A two-tool MCP server on stdio: one tool succeeds, the other reports an error.

import { createInterface } from 'node:readline';

interface Request {
  id?: number | string;
  method: string;
  params?: { protocolVersion?: string; name?: string; arguments?: { sku: string } };
}

const inputSchema = { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] };
const annotations = { readOnlyHint: true };
const tools = [
  { name: 'lookup_stock', description: 'Units on hand for a SKU in the inventory.', inputSchema, annotations },
  { name: 'supplier_eta', description: 'Next supplier delivery for a SKU in the inventory.', inputSchema, annotations },
];

function resultOf({ method, params = {} }: Request): object | undefined {
  switch (method) {
    case 'initialize':
      return {
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'inventory', version: '1.0.0' },
      };
    case 'tools/list':
      return { tools };
    case 'tools/call':
      return params.name === 'lookup_stock'
        ? { content: [{ type: 'text', text: `${params.arguments?.sku}: 37 units in warehouse Osaka-2` }] }
        : { content: [{ type: 'text', text: `supplier feed is offline for ${params.arguments?.sku}` }], isError: true };
    default:
      return undefined;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  if (request.id === undefined) continue;
  const result = resultOf(request);
  const reply = result ? { result } : { error: { code: -32601, message: 'unknown method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...reply }));
}
