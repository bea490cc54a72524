// Reads the tool calls that a code-mode script spells out, following its constants, loops and own functions.

import {
  type AnyNode,
  type CallExpression,
  type ForStatement,
  type Function as FunctionNode,
  parse,
  type UpdateExpression,
} from 'acorn';
import { isTooNested } from '../../../../common/limits.js';
import { bind, constantOf, methodOf, Scope } from './constants.js';

export interface NamedCall {
  tool: string;
  /** Undefined, wholly or in a field, where it is not a constant. */
  argument: unknown;
  isConditional: boolean;
}

const MOST_CALLS = 200;
/** Of all counting loops together, so that a long one leaves work for the rest of the script. */
const MOST_ROUNDS = 300;
const BRANCHES = /^(?:If|Switch|While|ForIn|ForOf)Statement|(?:Conditional|Logical)Expression|CatchClause$/;
const LOOP_EXITS = ['BreakStatement', 'ContinueStatement'];
const EXITS = [...LOOP_EXITS, 'ReturnStatement'];
const ITERATORS = new Set<unknown>(['map', 'forEach', 'flatMap']);

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';
const isFunction = (node: AnyNode | null | undefined): node is AnyNode & FunctionNode =>
  /Function/.test(node?.type ?? '');

function exitsEndingAt(node: AnyNode): string[] {
  if (isFunction(node)) return EXITS;
  return node.type === 'SwitchStatement' ? ['BreakStatement'] : /While|^For/.test(node.type) ? LOOP_EXITS : [];
}

class ScriptReader {
  readonly calls: NamedCall[] = [];
  private readonly functions = new Map<string, FunctionNode>();
  private readonly scope = new Scope();
  /** A `break`, `continue` or `return` has been passed, so what follows in its loop or function may not run. */
  private readonly exits = new Set<string>();

  private rounds = 0;

  private get isSpent(): boolean {
    return !this.scope.spend() || this.calls.length === MOST_CALLS;
  }

  visit(node: AnyNode, isConditional: boolean): void {
    if (this.isSpent) return;
    if (node.type === 'FunctionDeclaration' && node.id) this.functions.set(node.id.name, node);
    else if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && isFunction(node.init))
      this.functions.set(node.id.name, node.init);
    else if (node.type === 'ForStatement') this.until(LOOP_EXITS, () => this.count(node, isConditional));
    else if (node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration') {
      const block = { params: node.left.declarations.map(({ id }) => id), body: node.body };
      this.visit(node.right, isConditional);
      this.until(LOOP_EXITS, () => this.repeat(block, constantOf(node.right, this.scope), isConditional));
    } else if (node.type !== 'CallExpression' || !this.followCall(node, isConditional)) {
      const children = Object.values(node).flat().filter(isNode);
      // A branch is decided by its first part, which always runs.
      const decider = node.type === 'CatchClause' ? undefined : children[0];
      this.until(exitsEndingAt(node), () => {
        for (const child of children)
          this.visit(child, isConditional || (BRANCHES.test(node.type) && child !== decider));
      });
      this.note(node, isConditional || this.exits.size > 0);
    }
  }

  private note(node: AnyNode, isConditional: boolean): void {
    const { scope } = this;
    if (EXITS.includes(node.type)) this.exits.add(node.type);
    if (node.type === 'VariableDeclarator') bind(node.id, node.init && constantOf(node.init, scope), scope);
    if (node.type === 'AssignmentExpression') bind(node.left, undefined, scope);
    if (node.type === 'UpdateExpression') this.step(node, isConditional);
    if (node.type !== 'CallExpression') return;
    const { holder, name } = methodOf(node, scope) ?? {};
    if (holder?.type !== 'Identifier' || typeof name !== 'string') return;
    if (name === 'push') this.push(holder.name, node.arguments, isConditional);
    if (holder.name !== 'tools') return;
    const argument = node.arguments[0] ? constantOf(node.arguments[0], scope) : {};
    this.calls.push({ tool: name, argument: isTooNested(argument) ? undefined : argument, isConditional });
  }

  private step({ argument, operator }: UpdateExpression, isConditional: boolean): void {
    if (argument.type !== 'Identifier') return;
    const value = this.scope.get(argument.name);
    const isKnown = typeof value === 'number' && !isConditional;
    this.scope.set(argument.name, isKnown ? value + (operator === '++' ? 1 : -1) : undefined);
  }

  private push(name: string, added: AnyNode[], isConditional: boolean): void {
    const list = this.scope.get(name);
    const isKnown = Array.isArray(list) && !isConditional && added.every(({ type }) => type !== 'SpreadElement');
    this.scope.set(name, isKnown ? [...list, ...added.map((each) => constantOf(each, this.scope))] : undefined);
  }

  /** Exits of these types reach no further than the end of what `read` reads. */
  private until(types: string[], read: () => void): void {
    const own = types.filter((type) => !this.exits.has(type));
    read();
    for (const type of own) this.exits.delete(type);
  }

  /** Follows `for (let i = 0; i < 3; i++)` for as long as its test is a constant. */
  private count({ init, test, update, body }: ForStatement, isConditional: boolean): void {
    if (init) this.visit(init, isConditional);
    while (!this.isSpent) {
      const goesOn = test && constantOf(test, this.scope);
      if (goesOn === false) return;
      const isFollowed = goesOn === true && ++this.rounds <= MOST_ROUNDS;
      if (!isFollowed && update) this.visit(update, true);
      this.until(['ContinueStatement'], () => this.visit(body, isConditional || !isFollowed));
      if (!isFollowed || !update) return;
      if (update.type === 'UpdateExpression') this.step(update, false);
      else this.visit(update, true);
    }
  }

  /** True when the call was to a function of the script's own, which has then been read. */
  private followCall(call: CallExpression, isConditional: boolean): boolean {
    const named = (node: AnyNode | undefined): FunctionNode | undefined =>
      isFunction(node) ? node : node?.type === 'Identifier' ? this.functions.get(node.name) : undefined;
    const method = methodOf(call, this.scope);
    const target = named(ITERATORS.has(method?.name) ? call.arguments[0] : call.callee);
    if (!target) return false;
    for (const input of method ? [method.holder] : call.arguments) this.visit(input, isConditional);
    if (method) this.repeat(target, constantOf(method.holder, this.scope), isConditional);
    else
      this.enter(
        target,
        call.arguments.map((each) => constantOf(each, this.scope)),
        isConditional,
      );
    return true;
  }

  private repeat(block: Block, values: unknown, isConditional: boolean): void {
    if (!Array.isArray(values)) this.enter(block, [], true);
    else for (const [index, value] of values.entries()) this.enter(block, [value, index], isConditional);
  }

  private enter(block: Block, values: unknown[], isConditional: boolean): void {
    const read = (): void => this.scope.inside(block.params, values, () => this.visit(block.body, isConditional));
    this.until('type' in block ? EXITS : ['ContinueStatement'], read);
  }
}

type Block = Pick<FunctionNode, 'params'> & { body: AnyNode };

export function callsNamedIn(source: string): NamedCall[] {
  if (!source.includes('tools')) return [];
  const reader = new ScriptReader();
  try {
    reader.visit(
      parse(source, { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true }),
      false,
    );
  } catch (error) {
    // A script that does not parse ran nothing. One that recurs without end keeps the calls found so far.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  return reader.calls;
}
