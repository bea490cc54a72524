const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}$/;

/** When a thread or turn began, from its id. Releases before 0.50 used random ids, which do not say. */
export function timeOfId(id: string | undefined): number | undefined {
  return id && UUID_V7.test(id) ? Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16) : undefined;
}
