import { ProblemError } from '../../protocol/problem.ts';
import { GenericUDAFEvaluator, GenericUDF, GenericUDTF, UDF } from '../../udf/index.ts';
import { defineAggregate } from './aggregate.ts';
import { runsPerRow, type Definition } from './call-site.ts';
import { defineDrill } from './drill.ts';
import { defineGeneric } from './generic.ts';
import { defineSimple } from './simple.ts';
import { defineTable } from './table.ts';
import { classSpan, type LoadedClass, type UserModule } from './user-module.ts';

export function refuseClass(owner: LoadedClass, message: string, hint?: string): never {
  const span = classSpan(owner);
  throw new ProblemError({
    title: `${owner.declared.name} cannot be a function`,
    message,
    hint,
    spans: span ? [span] : [],
  });
}

/** Finds out which contract a class follows, and checks that it keeps it. */
export function define(owner: LoadedClass): Definition {
  const { declared, annotations } = owner;
  const prototype = owner.create.prototype as Record<string, unknown>;
  const requireMethods = (...methods: string[]): void => {
    const missing = methods.find((method) => typeof prototype[method] !== 'function');
    if (missing) refuseClass(owner, `${declared.name} has no ${missing} method.`);
  };

  if (prototype instanceof GenericUDF) {
    requireMethods('initialize', 'evaluate');
    if (annotations.shortCircuit && runsPerRow(annotations)) {
      refuseClass(
        owner,
        'shortCircuit cannot go with stateful or deterministic: false.',
        'To learn which arguments a row needs, the engine calls evaluate more than once for it.',
      );
    }
    return defineGeneric(owner);
  }
  if (annotations.shortCircuit)
    refuseClass(
      owner,
      'Only a GenericUDF can short-circuit: the other contracts get every argument at once.',
    );
  if (prototype instanceof GenericUDTF) {
    requireMethods('initialize', 'process');
    return defineTable(owner);
  }
  if (prototype instanceof GenericUDAFEvaluator) {
    requireMethods(
      'init',
      'getNewAggregationBuffer',
      'iterate',
      'terminatePartial',
      'merge',
      'terminate',
    );
    return defineAggregate(owner);
  }
  if (declared.holders) {
    requireMethods('eval');
    return defineDrill([owner]);
  }
  if (prototype instanceof UDF && declared.overloads.length > 0) return defineSimple(owner);
  return refuseClass(
    owner,
    `${declared.name} follows none of the contracts.`,
    'Write "extends UDF" after its name, or GenericUDF, GenericUDTF or GenericUDAFEvaluator. Or give it @FunctionTemplate.',
  );
}

/** The functions that a module's decorators name, by their names in lower case. */
export function namedDefinitions(module: UserModule): Map<string, Definition> {
  const groups = new Map<string, LoadedClass[]>();
  for (const owner of module.classes) {
    const name = owner.annotations.name?.toLowerCase();
    if (name === undefined && owner.declared.holders)
      refuseClass(owner, '@FunctionTemplate needs a name.');
    if (name !== undefined) groups.set(name, [...(groups.get(name) ?? []), owner]);
  }

  const definitions = new Map<string, Definition>();
  for (const [name, owners] of groups) {
    const [first, second] = owners.map(define);
    if (second && !owners.every((owner) => owner.declared.holders)) {
      refuseClass(
        second.owner,
        `${first!.owner.declared.name} is already named ${name}.`,
        'Rename one of them. For overloads, put several evaluate methods in one class.',
      );
    }
    definitions.set(name, second ? defineDrill(owners) : first!);
  }
  return definitions;
}
