import { isObject, type Json, number, object, text, time } from '../../../storage/json.js';
import type { Entry, StoredRecord } from '../../entry.js';
import { decodeAgentMessage } from '../messages/agent-message.js';
import type { DecodeOptions } from '../messages/parts.js';
import { decodeRealtimeItem } from '../messages/speech.js';
import { decodeEvent } from './event.js';
import { decodeHeader } from './header.js';
import { decodeResponseItem } from './response-item.js';
import { decodeSettings } from './settings.js';
import { decodeUsageRecord } from './tokens.js';
import { unknown } from './unknown.js';

function decodeEnveloped(type: unknown, payload: Json, options: DecodeOptions): Entry[] {
  switch (type) {
    case 'response_item':
      return decodeResponseItem(payload, 'model', options);
    case 'event_msg':
      return decodeEvent(payload, options);
    case 'session_meta':
      return decodeHeader(payload);
    case 'turn_context':
      return [{ type: 'settings', turnId: text(payload.turn_id), settings: decodeSettings(payload) }];
    case 'compacted':
      return [{ type: 'compaction', family: 'model', summary: text(payload.message) }];
    case 'token_usage_record':
      return decodeUsageRecord(payload);
    case 'inter_agent_communication':
      return decodeAgentMessage(payload);
    case 'realtime_item':
      return decodeRealtimeItem(payload);
    // Bookkeeping, and copies of the context that the model was given.
    case 'world_state':
    case 'inter_agent_communication_metadata':
    case 'retained_context':
    case 'security_risk_score':
    case 'dynamic_tools_updated':
    case 'session_state':
      return [];
    default:
      return unknown('record', type);
  }
}

/** Before September 2025 a line was the item itself, and no events were written. */
function decodeBare(value: Json, options: DecodeOptions): Entry[] {
  if (value.record_type === 'state') return [];
  if (value.type === undefined && value.id && value.timestamp) return decodeHeader(value);
  return decodeResponseItem(value, 'sole', options);
}

/** The era is decided line by line, since any later release may append to a file. */
export function decodeRecord(value: Json, line: number, offset: number, options: DecodeOptions): StoredRecord {
  const entries = isObject(value.payload)
    ? decodeEnveloped(value.type, object(value.payload), options)
    : decodeBare(value, options);
  return { line, offset, ordinal: number(value.ordinal), at: time(value.timestamp), entries };
}
