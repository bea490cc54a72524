// A step is one response of the scripted model: a list of actions.

import type { Fact } from '../ledger.js';
import type { ModelRequest } from './request.js';

export interface OutputItem {
  type: string;
  id: string;
  content?: { type: string; text: string; annotations?: [] }[];
  summary?: { type: string; text: string }[];
  [field: string]: unknown;
}

/** An item to stream, and what it adds to the truth. */
export interface Emission {
  item: OutputItem;
  facts: Fact[];
}

export interface ResponseShape {
  inputTokens?: number;
  refusal?: { status: number; error: object };
  hang?: true;
}

export interface Action {
  /** Gives nothing when the release has no fitting tool. */
  emit?: (request: ModelRequest) => Emission[];
  /** Codex answers it with another request. */
  isCall?: true;
  isSummary?: true;
  shape?: ResponseShape;
}

export type Step = Action[];

export const inputTokens = (count: number): Action => ({ shape: { inputTokens: count } });
export const hang = (): Action => ({ shape: { hang: true } });
export const httpError = (status: number, code: string, message: string): Action => ({
  shape: { refusal: { status, error: { message, type: 'invalid_request_error', code } } },
});
