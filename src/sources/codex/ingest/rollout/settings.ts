import type { Settings } from '../../../../model/thread.js';
import { type Json, object, objects, text } from '../../../storage/json.js';

export function approvalName(policy: unknown): string | undefined {
  return text(policy) ?? (object(policy).granular ? 'granular' : undefined);
}

/** A permission profile is named after the older policy that it amounts to. */
export function sandboxName(policy: unknown): string | undefined {
  const { type, mode, file_system: fileSystem } = object(policy);
  if (type === 'disabled' || object(fileSystem).type === 'unrestricted') return 'danger-full-access';
  if (type !== 'managed') return text(policy) ?? text(type) ?? text(mode);
  return objects(object(fileSystem).entries).some(({ access }) => access === 'write') ? 'workspace-write' : 'read-only';
}

export function decodeSettings(context: Json): Settings<string> {
  return {
    model: text(context.model),
    effort: text(context.effort),
    approval: approvalName(context.approval_policy),
    sandbox: sandboxName(context.sandbox_policy ?? context.permission_profile),
  };
}
