// The value of an expression in a script, where the source alone decides it. Nothing is run.

import type { AnyNode, BinaryExpression, BinaryOperator, CallExpression, Pattern, TemplateLiteral } from 'acorn';

/** Loops and functions are followed more than once, so the work has a bound of its own. */
const MOST_STEPS = 50_000;

/** Names and their values. `undefined` is a value that only running the script would tell. */
export class Scope extends Map<string, unknown> {
  private steps = 0;

  /** False once the script has had its share of work. */
  spend(): boolean {
    return ++this.steps <= MOST_STEPS;
  }

  /** Parameters hide the names around them only while `read` runs. */
  inside<Result>(params: Pattern[], values: unknown[], read: () => Result): Result {
    const own = new Map<string, unknown>();
    for (const [at, param] of params.entries()) bind(param, values[at], this, own);
    const hidden = [...own.keys()].map((name) => [name, this.get(name)] as const);
    for (const [name, value] of own) this.set(name, value);
    const result = read();
    for (const [name, value] of hidden) this.set(name, value);
    return result;
  }
}

const KNOWN_METHODS = new Set<unknown>(['join', 'entries', 'keys', 'map']);
const ARITHMETIC: Partial<Record<BinaryOperator, (a: number, b: number) => unknown>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Doubling a constant again and again would otherwise fill the memory. */
const LONGEST_TEXT = 4_000_000;

const isPlain = (value: unknown): value is string | number => ['string', 'number'].includes(typeof value);

function joined(values: unknown[], separator = ''): string | undefined {
  if (!values.every(isPlain)) return undefined;
  const length = values.reduce<number>((sum, each) => sum + String(each).length + separator.length, 0);
  return length > LONGEST_TEXT ? undefined : values.join(separator);
}

function filled({ quasis, expressions }: TemplateLiteral, scope: Scope, form: 'raw' | 'cooked'): string | undefined {
  const values = expressions.map((expression) => constantOf(expression, scope));
  return joined(quasis.flatMap(({ value }, at) => [value[form], ...values.slice(at, at + 1)]));
}

function member(holder: unknown, key: unknown): unknown {
  const isOwn = typeof holder === 'object' && holder !== null && isPlain(key) && Object.hasOwn(holder, key);
  return isOwn ? Reflect.get(holder, key) : undefined;
}

const keyOf = (key: AnyNode, computed: boolean, scope: Scope): unknown =>
  !computed && key.type === 'Identifier' ? key.name : constantOf(key, scope);

/** For `holder.name(…)`. */
export function methodOf({ callee }: CallExpression, scope: Scope): { holder: AnyNode; name: unknown } | undefined {
  if (callee.type !== 'MemberExpression') return undefined;
  return { holder: callee.object, name: keyOf(callee.property, callee.computed, scope) };
}

/** `list.map(each => expression)`. */
function mapped(list: unknown[], callback: AnyNode | undefined, scope: Scope): unknown[] {
  return list.map((each, index) => {
    if (callback?.type !== 'ArrowFunctionExpression' || !scope.spend()) return undefined;
    return scope.inside(callback.params, [each, index], () => constantOf(callback.body, scope));
  });
}

function returned(call: CallExpression, scope: Scope): unknown {
  const method = methodOf(call, scope);
  if (!method || !KNOWN_METHODS.has(method.name)) return undefined;
  const [holder, [argument]] = [constantOf(method.holder, scope), call.arguments];
  if (Array.isArray(holder) && method.name === 'map') return mapped(holder, argument, scope);
  const first = argument && constantOf(argument, scope);
  if (Array.isArray(holder)) {
    if (method.name === 'join') return joined(holder, isPlain(first) ? `${first}` : ',');
    return method.name === 'entries' ? [...holder.entries()] : undefined;
  }
  if (!(first instanceof Object)) return undefined;
  return method.name === 'entries' ? Object.entries(first) : method.name === 'keys' ? Object.keys(first) : undefined;
}

function computed({ operator, left, right }: BinaryExpression, scope: Scope): unknown {
  const [a, b] = [constantOf(left, scope), constantOf(right, scope)];
  if (typeof a === 'number' && typeof b === 'number') return ARITHMETIC[operator]?.(a, b);
  return operator === '+' ? joined([a, b]) : undefined;
}

export function constantOf(node: AnyNode, scope: Scope): unknown {
  switch (node.type) {
    case 'Literal':
      return node.regex || node.bigint ? undefined : node.value;
    case 'Identifier':
      return scope.get(node.name);
    case 'TemplateLiteral':
      return filled(node, scope, 'cooked');
    case 'TaggedTemplateExpression':
      return node.tag.type === 'MemberExpression' && keyOf(node.tag.property, false, scope) === 'raw'
        ? filled(node.quasi, scope, 'raw')
        : undefined;
    case 'BinaryExpression':
      return computed(node, scope);
    case 'ArrayExpression':
      // A spread list of unknown length leaves the length of this one unknown.
      return node.elements.some((element) => element?.type === 'SpreadElement')
        ? undefined
        : node.elements.map((element) => element && constantOf(element, scope));
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) =>
          property.type === 'Property'
            ? [[keyOf(property.key, property.computed, scope), constantOf(property.value, scope)]]
            : Object.entries(constantOf(property.argument, scope) ?? {}),
        ),
      );
    case 'MemberExpression':
      return member(constantOf(node.object, scope), keyOf(node.property, node.computed, scope));
    case 'CallExpression':
      return returned(node, scope);
    default:
      return undefined;
  }
}

export function bind(pattern: Pattern, value: unknown, scope: Scope, names: Map<string, unknown> = scope): void {
  if (pattern.type === 'Identifier') names.set(pattern.name, value);
  else if (pattern.type === 'AssignmentPattern') bind(pattern.left, value, scope, names);
  else if (pattern.type === 'ArrayPattern')
    for (const [at, element] of pattern.elements.entries()) element && bind(element, member(value, at), scope, names);
  else if (pattern.type === 'ObjectPattern')
    for (const property of pattern.properties)
      if (property.type === 'Property')
        bind(property.value, member(value, keyOf(property.key, property.computed, scope)), scope, names);
}
